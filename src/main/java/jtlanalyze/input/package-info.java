/** Input sources, read options and per-file read state, shared by all formats. */
@NullMarked
package jtlanalyze.input;

import org.jspecify.annotations.NullMarked;
