/** Renders a trend in every output format. */
@NullMarked
package jtlanalyze.report.trend;

import org.jspecify.annotations.NullMarked;
