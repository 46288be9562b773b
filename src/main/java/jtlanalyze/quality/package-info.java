/** Decides whether results are complete enough to evaluate. */
@NullMarked
package jtlanalyze.quality;

import org.jspecify.annotations.NullMarked;
