/** Parses gate rules and evaluates them. */
@NullMarked
package jtlanalyze.gate;

import org.jspecify.annotations.NullMarked;
