/** The histogram, the percentile methods and the statistical tests. */
@NullMarked
package jtlanalyze.stats;

import org.jspecify.annotations.NullMarked;
