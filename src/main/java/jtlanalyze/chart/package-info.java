/** Charts as plain data, independent of what they plot and how they are rendered. */
@NullMarked
package jtlanalyze.chart;

import org.jspecify.annotations.NullMarked;
