/** Converts selected samples to JTL rows or to a time series. */
@NullMarked
package jtlanalyze.export;

import org.jspecify.annotations.NullMarked;
