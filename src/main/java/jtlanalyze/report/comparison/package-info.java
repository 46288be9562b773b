/** The content of a comparison report. */
@NullMarked
package jtlanalyze.report.comparison;

import org.jspecify.annotations.NullMarked;
