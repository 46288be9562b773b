/**
 * The public Java API: the annotations and marker interface for {@code jtl-analyze bench}, and
 * {@link Timers} for timing sections of any program.
 */
@NullMarked
package jtlanalyze.bench;

import org.jspecify.annotations.NullMarked;
