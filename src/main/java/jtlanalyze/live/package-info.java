/** Aggregates a running or replayed test by interval. */
@NullMarked
package jtlanalyze.live;

import org.jspecify.annotations.NullMarked;
