/** Reads server metrics: PerfMon and other JMeter plugins, Prometheus, sadf and CSV exports. */
@NullMarked
package jtlanalyze.input.metrics;

import org.jspecify.annotations.NullMarked;
