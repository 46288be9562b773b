/** Aggregates samples into an immutable analysis result. */
@NullMarked
package jtlanalyze.analysis;

import org.jspecify.annotations.NullMarked;
