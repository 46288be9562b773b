package jtlanalyze.bench;

import java.util.List;

/**
 * The statistics of one section over its completed executions. If {@code count} is 0, the mean, the
 * percentiles and the maximum are NaN.
 *
 * @param path the section names from the outermost ancestor to this section
 */
public record Timing(
    List<String> path,
    long count,
    double totalMicros,
    double meanMicros,
    double p50Micros,
    double p90Micros,
    double p99Micros,
    double maxMicros) {}
