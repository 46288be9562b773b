/** The plots of a single test's report. */
@NullMarked
package jtlanalyze.report.chart;

import org.jspecify.annotations.NullMarked;
