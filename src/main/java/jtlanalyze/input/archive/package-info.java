/** Traversal of directories, archives and compressed streams. */
@NullMarked
package jtlanalyze.input.archive;

import org.jspecify.annotations.NullMarked;
