package jtlanalyze.report.chart;

/**
 * A range of thread counts with a sufficient duration to be measured.
 *
 * @param threadCount the mean over {@code durationSeconds}
 * @param durationSeconds excludes stalls
 * @param isPlateau whether the thread count was constant, as opposed to a ramp
 */
record ThreadLevel(
    int minThreadCount,
    int maxThreadCount,
    long threadCount,
    long durationSeconds,
    long successCount,
    boolean isPlateau) {
  double computeSuccessThroughput() {
    return (double) successCount / (double) durationSeconds;
  }
}
