package jtlanalyze.report.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import jtlanalyze.analysis.PerSecondStatistics;
import jtlanalyze.model.TestRuns;

/** Finds the {@link ThreadLevel}s of a test from the duration of each thread count. */
final class ThreadLevelFinder {
  static final int MAX_LEVEL_COUNT = 60;
  static final int MIN_LEVEL_SECONDS = 5;

  private static final int MIN_STALL_SECONDS = 5;

  /** A gap between responses that occurs this often is the pacing of the test plan. */
  private static final int MIN_PACING_GAP_COUNT = 5;

  private static final int MIN_STALL_TO_PACING_RATIO = 3;

  /** The ramp-down follows the last second with this fraction of the maximum thread count. */
  private static final double RAMP_DOWN_FRACTION = 0.97;

  /** The totals of the seconds at one thread count. */
  private record ThreadCountTotals(int threadCount, long durationSeconds, long successCount) {
    ThreadCountTotals addTotals(ThreadCountTotals other) {
      return new ThreadCountTotals(
          threadCount, durationSeconds + other.durationSeconds, successCount + other.successCount);
    }
  }

  private final SortedMap<Integer, ThreadCountTotals> totalsByThreadCount = new TreeMap<>();
  private long stallSeconds;

  ThreadLevelFinder(TestRuns runs, PerSecondStatistics perSecondStatistics) {
    long[] epochSeconds = perSecondStatistics.epochSeconds();
    // The last element of each run has a duration of 0, since the run covers it only partly.
    long[] durationsSeconds = new long[epochSeconds.length];
    for (int i = 0; i + 1 < epochSeconds.length; i++) {
      boolean isSameRun =
          runs.findRunIndex(epochSeconds[i] * 1000 + 999)
              == runs.findRunIndex(epochSeconds[i + 1] * 1000 + 999);
      durationsSeconds[i] = isSameRun ? epochSeconds[i + 1] - epochSeconds[i] : 0;
    }
    long maxGapSeconds = computeMaxGapSeconds(durationsSeconds);
    int endIndex =
        runs.getTimeRanges().size() == 1
            ? findRampDownIndex(perSecondStatistics.threadCounts())
            : epochSeconds.length;
    for (int i = 0; i < endIndex; i++) {
      int threadCount = perSecondStatistics.threadCounts()[i];
      long durationSeconds = durationsSeconds[i] > maxGapSeconds ? 1 : durationsSeconds[i];
      stallSeconds += durationsSeconds[i] - durationSeconds;
      if (threadCount > 0 && durationSeconds > 0) {
        totalsByThreadCount.merge(
            threadCount,
            new ThreadCountTotals(
                threadCount,
                durationSeconds,
                perSecondStatistics.netRequestCounts()[i]
                    - perSecondStatistics.netFailureCounts()[i]),
            ThreadCountTotals::addTotals);
      }
    }
  }

  /** Returns the time without any response, which no level includes. */
  long getStallMs() {
    return stallSeconds * 1000;
  }

  /**
   * Returns at most {@code MAX_LEVEL_COUNT} levels in ascending order; none for a very short test.
   */
  List<ThreadLevel> findLevels() {
    for (long minSeconds = MIN_LEVEL_SECONDS; ; minSeconds *= 2) {
      List<ThreadLevel> levels = findLevels(minSeconds);
      if (levels.size() <= MAX_LEVEL_COUNT) {
        return levels;
      }
    }
  }

  /** Pools the thread counts between plateaus, and omits a remainder under {@code minSeconds}. */
  private List<ThreadLevel> findLevels(long minSeconds) {
    List<ThreadLevel> levels = new ArrayList<>();
    List<ThreadCountTotals> pendingTotals = new ArrayList<>();
    long pendingSeconds = 0;
    for (ThreadCountTotals totals : totalsByThreadCount.values()) {
      if (totals.durationSeconds >= minSeconds) {
        pendingTotals.clear();
      }
      pendingTotals.add(totals);
      pendingSeconds += totals.durationSeconds;
      if (pendingSeconds >= minSeconds) {
        levels.add(mergeTotals(pendingTotals));
        pendingTotals.clear();
        pendingSeconds = 0;
      }
    }
    return levels;
  }

  private static ThreadLevel mergeTotals(List<ThreadCountTotals> totalsList) {
    ThreadCountTotals mergedTotals =
        totalsList.stream().reduce(ThreadCountTotals::addTotals).orElseThrow();
    double threadSeconds =
        totalsList.stream()
            .mapToDouble(totals -> (double) totals.threadCount * (double) totals.durationSeconds)
            .sum();
    return new ThreadLevel(
        totalsList.get(0).threadCount,
        totalsList.get(totalsList.size() - 1).threadCount,
        Math.round(threadSeconds / (double) mergedTotals.durationSeconds),
        mergedTotals.durationSeconds,
        mergedTotals.successCount,
        totalsList.size() == 1);
  }

  /** Returns the longest time between two seconds with responses that is not a stall. */
  private static long computeMaxGapSeconds(long[] durationsSeconds) {
    long[] sortedDurations = Arrays.stream(durationsSeconds).sorted().toArray();
    return sortedDurations.length < MIN_PACING_GAP_COUNT
        ? Long.MAX_VALUE
        : Math.max(
            MIN_STALL_SECONDS,
            MIN_STALL_TO_PACING_RATIO
                * sortedDurations[sortedDurations.length - MIN_PACING_GAP_COUNT]);
  }

  private static int findRampDownIndex(int[] threadCounts) {
    int maxThreadCount = Arrays.stream(threadCounts).max().orElse(0);
    int endIndex = threadCounts.length;
    while (endIndex > 0 && threadCounts[endIndex - 1] < RAMP_DOWN_FRACTION * maxThreadCount) {
      endIndex--;
    }
    return endIndex;
  }
}
