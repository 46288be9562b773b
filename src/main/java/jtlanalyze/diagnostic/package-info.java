/** Typed warnings and issues, and the exception for errors that the user can correct. */
@NullMarked
package jtlanalyze.diagnostic;

import org.jspecify.annotations.NullMarked;
