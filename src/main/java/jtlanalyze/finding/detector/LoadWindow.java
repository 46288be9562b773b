package jtlanalyze.finding.detector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import jtlanalyze.analysis.PerSecondStatistics;
import jtlanalyze.finding.result.LoadLevel;
import jtlanalyze.model.TestRuns;
import jtlanalyze.model.TimeBuckets;
import jtlanalyze.model.TimeRange;

/**
 * Net statistics for a short time range of a run.
 *
 * @param meanThreadCount 0 if unknown
 * @param meanMs the mean response time of the successful samples; NaN if there are none
 */
public record LoadWindow(
    long startMs,
    long endMs,
    double meanThreadCount,
    long requestCount,
    long failureCount,
    double meanMs) {
  private static final int MAX_WINDOW_COUNT = 600;
  private static final int MIN_REQUESTS_PER_WINDOW = 10;

  /** Full load is at least this fraction of the maximum thread count. */
  private static final double FULL_LOAD_FRACTION = 0.9;

  /** The ramp-down follows the last window with this fraction of the maximum thread count. */
  private static final double RAMP_DOWN_FRACTION = 0.97;

  private static final int WARMUP_PERCENT = 10;

  /** Returns the completed requests per second, successful or not. */
  double computeRequestRate() {
    return requestCount * 1000.0 / (double) (endMs - startMs);
  }

  /** Returns the successful requests per second, the measure of capacity. */
  public double computeSuccessThroughput() {
    return (requestCount - failureCount) * 1000.0 / (double) (endMs - startMs);
  }

  /** Returns NaN if {@code requestCount} is 0. */
  double computeErrorPercent() {
    return 100.0 * failureCount / requestCount;
  }

  /**
   * Creates windows that average at least {@code MIN_REQUESTS_PER_WINDOW} requests. Omits windows
   * that a run covers only partly.
   */
  public static List<LoadWindow> createWindows(
      TestRuns runs, PerSecondStatistics perSecondStatistics, int netRequestCount) {
    int maxWindowCount = Math.min(MAX_WINDOW_COUNT, netRequestCount / MIN_REQUESTS_PER_WINDOW);
    TimeBuckets buckets = TimeBuckets.of(runs, 0).limitBucketCount(maxWindowCount);
    List<LoadWindow> windows = new ArrayList<>();
    double meanThreadCount = 0;
    for (int bucketIndex = 0, secondIndex = 0; bucketIndex < buckets.size(); bucketIndex++) {
      TimeRange timeRange =
          new TimeRange(
              buckets.getStartMs(bucketIndex),
              buckets.getStartMs(bucketIndex) + buckets.getWidthMs());
      int startIndex = secondIndex;
      while (secondIndex < perSecondStatistics.size()
          && perSecondStatistics.epochSeconds()[secondIndex] * 1000 < timeRange.endMs()) {
        secondIndex++;
      }
      meanThreadCount =
          Arrays.stream(perSecondStatistics.threadCounts(), startIndex, secondIndex)
              .average()
              .orElse(meanThreadCount);
      long requestCount = sumRange(perSecondStatistics.netRequestCounts(), startIndex, secondIndex);
      long failureCount = sumRange(perSecondStatistics.netFailureCounts(), startIndex, secondIndex);
      double totalSuccessMs =
          (double)
              Arrays.stream(perSecondStatistics.netSuccessElapsedSumsMs(), startIndex, secondIndex)
                  .sum();
      if (runs.computeActiveDurationMs(timeRange) == buckets.getWidthMs()) {
        windows.add(
            new LoadWindow(
                timeRange.startMs(),
                timeRange.endMs(),
                meanThreadCount,
                requestCount,
                failureCount,
                totalSuccessMs / (double) (requestCount - failureCount)));
      }
    }
    return windows;
  }

  /** Returns the longest sequence with full load; empty if thread counts are unknown. */
  static List<LoadWindow> findFullLoadWindows(List<LoadWindow> windows) {
    double maxThreadCount = findMaxThreadCount(windows);
    return findLongestSequence(
        windows,
        window ->
            maxThreadCount > 0 && window.meanThreadCount >= FULL_LOAD_FRACTION * maxThreadCount);
  }

  /** Returns the longest sequence of consecutive windows that match {@code predicate}. */
  static List<LoadWindow> findLongestSequence(
      List<LoadWindow> windows, Predicate<LoadWindow> predicate) {
    List<LoadWindow> longestSequence = List.of();
    for (int i = 0, startIndex = 0; i < windows.size(); i++) {
      if (!predicate.test(windows.get(i))) {
        startIndex = i + 1;
      } else if (i + 1 - startIndex > longestSequence.size()) {
        longestSequence = windows.subList(startIndex, i + 1);
      }
    }
    return longestSequence;
  }

  /** Removes the ramp-down at the end of a test, where threads exit and the queue drains. */
  public static List<LoadWindow> excludeRampDown(List<LoadWindow> windows) {
    double maxThreadCount = findMaxThreadCount(windows);
    int endIndex = windows.size();
    while (endIndex > 0
        && windows.get(endIndex - 1).meanThreadCount() < RAMP_DOWN_FRACTION * maxThreadCount) {
      endIndex--;
    }
    return windows.subList(0, endIndex).stream()
        .filter(window -> window.meanThreadCount() > 0)
        .toList();
  }

  /** Removes the warmup: caches and queues still fill after the last thread has started. */
  static List<LoadWindow> excludeWarmup(List<LoadWindow> fullLoadWindows) {
    return fullLoadWindows.subList(
        fullLoadWindows.size() * WARMUP_PERCENT / 100, fullLoadWindows.size());
  }

  /**
   * Returns the median of the finite values, which is robust to outliers; NaN if there are none.
   */
  static double computeMedian(
      List<LoadWindow> windows, ToDoubleFunction<LoadWindow> valueFunction) {
    double[] sortedValues =
        windows.stream().mapToDouble(valueFunction).filter(Double::isFinite).sorted().toArray();
    return sortedValues.length == 0 ? Double.NaN : sortedValues[sortedValues.length / 2];
  }

  static int computeMedianThreadCount(List<LoadWindow> windows) {
    return (int) Math.round(computeMedian(windows, LoadWindow::meanThreadCount));
  }

  static LoadLevel computeLoadLevel(List<LoadWindow> windows) {
    return new LoadLevel(
        computeMedianThreadCount(windows),
        computeMedian(windows, LoadWindow::meanMs),
        computeMedian(windows, LoadWindow::computeSuccessThroughput),
        computeMedian(windows, LoadWindow::computeErrorPercent));
  }

  static double findMaxThreadCount(List<LoadWindow> windows) {
    return windows.stream().mapToDouble(LoadWindow::meanThreadCount).max().orElse(0);
  }

  static TimeRange getTimeRange(List<LoadWindow> windows) {
    return new TimeRange(windows.get(0).startMs, windows.get(windows.size() - 1).endMs);
  }

  private static long sumRange(int[] counts, int fromIndex, int toIndex) {
    return Arrays.stream(counts, fromIndex, toIndex).asLongStream().sum();
  }
}
