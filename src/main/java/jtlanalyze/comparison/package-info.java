/** Significance tests between a baseline and a candidate. */
@NullMarked
package jtlanalyze.comparison;

import org.jspecify.annotations.NullMarked;
