/** Renders charts with JFreeChart. Only this package requires AWT, which may be unavailable. */
@NullMarked
package jtlanalyze.chart.png;

import org.jspecify.annotations.NullMarked;
