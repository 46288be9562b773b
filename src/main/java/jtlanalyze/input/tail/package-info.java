/** Reads a file or pipe while it is being written. */
@NullMarked
package jtlanalyze.input.tail;

import org.jspecify.annotations.NullMarked;
