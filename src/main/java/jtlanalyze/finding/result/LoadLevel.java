package jtlanalyze.finding.result;

/**
 * The medians over the time windows of one load level.
 *
 * @param meanMs the mean response time of the successful requests; NaN if there are none
 * @param successThroughput successful net requests per second
 */
public record LoadLevel(
    int threadCount, double meanMs, double successThroughput, double errorPercent) {}
