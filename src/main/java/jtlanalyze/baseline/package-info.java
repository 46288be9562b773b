/** The snapshot of a run that summary.json stores for later comparisons. */
@NullMarked
package jtlanalyze.baseline;

import org.jspecify.annotations.NullMarked;
