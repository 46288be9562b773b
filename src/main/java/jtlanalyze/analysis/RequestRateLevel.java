package jtlanalyze.analysis;

import jtlanalyze.stats.Histogram;

/**
 * A point of JMeter's Response Time Vs Request graph: the samples of all seconds in which the same
 * number of requests ended, counting both successes and failures.
 *
 * @param requestsPerSecond the number of requests that ended in each of those seconds
 * @param secondCount the number of seconds with that request count
 */
public record RequestRateLevel(
    int requestsPerSecond, int secondCount, Histogram successes, Histogram failures) {}
