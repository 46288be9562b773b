package jtlanalyze.finding.detector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import jtlanalyze.analysis.PerSecondStatistics;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.Stall;
import jtlanalyze.model.TimeRange;

/** Detects seconds in which almost no request completed although requests were pending. */
final class StallDetector implements FindingDetector {
  private static final int MIN_STALL_SECONDS = 2;
  private static final int LOOKBACK_SECONDS = 5;

  /** Below this rate, in requests per second, a second without requests can occur randomly. */
  private static final int MIN_REQUEST_RATE = 5;

  /** A second is idle if the median rate is at least this multiple of its request count. */
  private static final long IDLE_RATE_DIVISOR = 10;

  /** The number of seconds after a gap in which the delayed requests complete. */
  private static final int RECOVERY_SECONDS = 2;

  /** Minimum ratio of the request rate before a gap to the median rate. */
  private static final double MIN_PRECEDING_RATE_FRACTION = 0.5;

  private static final double MIN_RESPONSE_TIME_FACTOR = 2;
  private static final double MIN_BLOCKED_THREAD_FRACTION = 0.25;

  @Override
  public List<Stall> detectFindings(DetectorInput input, List<Finding> earlierFindings) {
    if (!input.hasTimeSeries()) {
      return List.of();
    }
    PerSecondStatistics perSecondStatistics = input.perSecondStatistics();
    int[] requestCounts = perSecondStatistics.netRequestCounts();
    int medianRate =
        Arrays.stream(requestCounts).sorted().skip(requestCounts.length / 2).findFirst().orElse(0);
    List<TimeRange> stalls = new ArrayList<>();
    for (int i = 0, lastActiveIndex = -1;
        i < requestCounts.length && medianRate >= MIN_REQUEST_RATE;
        i++) {
      if (requestCounts[i] * IDLE_RATE_DIVISOR > medianRate) {
        if (lastActiveIndex >= LOOKBACK_SECONDS
            && isStall(perSecondStatistics, lastActiveIndex, i, medianRate)) {
          stalls.add(
              new TimeRange(
                  perSecondStatistics.epochSeconds()[lastActiveIndex] * 1000 + 1000,
                  perSecondStatistics.epochSeconds()[i] * 1000));
        }
        lastActiveIndex = i;
      }
    }
    return stalls.stream()
        .max(Comparator.comparingLong(TimeRange::getDurationMs))
        .map(longestRange -> List.of(new Stall(longestRange, stalls.size(), medianRate)))
        .orElse(List.of());
  }

  /** Distinguishes a stall from a pause in the test plan, which no slow responses follow. */
  private static boolean isStall(
      PerSecondStatistics perSecondStatistics,
      int lastActiveIndex,
      int nextActiveIndex,
      int medianRate) {
    long gapSeconds =
        perSecondStatistics.epochSeconds()[nextActiveIndex]
            - perSecondStatistics.epochSeconds()[lastActiveIndex]
            - 1;
    if (gapSeconds < MIN_STALL_SECONDS) {
      return false;
    }
    int fromIndex = lastActiveIndex - LOOKBACK_SECONDS;
    int toIndex = Math.min(perSecondStatistics.size(), nextActiveIndex + RECOVERY_SECONDS);
    double requestCountBefore =
        Arrays.stream(perSecondStatistics.netRequestCounts(), fromIndex, lastActiveIndex)
            .asLongStream()
            .sum();
    double meanBeforeMs =
        Arrays.stream(perSecondStatistics.netElapsedSumsMs(), fromIndex, lastActiveIndex).sum()
            / Math.max(1, requestCountBefore);
    double requestCountAfter =
        Arrays.stream(perSecondStatistics.netRequestCounts(), lastActiveIndex + 1, toIndex)
            .asLongStream()
            .sum();
    double totalElapsedAfterMs =
        Arrays.stream(perSecondStatistics.netElapsedSumsMs(), lastActiveIndex + 1, toIndex).sum();
    long secondsBefore =
        perSecondStatistics.epochSeconds()[lastActiveIndex]
            - perSecondStatistics.epochSeconds()[fromIndex];
    // A stall blocks a large fraction of the threads; one slow request or new connections do not.
    double minBlockedThreads =
        Math.max(
            1,
            MIN_BLOCKED_THREAD_FRACTION
                * Math.min(perSecondStatistics.threadCounts()[lastActiveIndex], medianRate));
    return requestCountBefore >= MIN_PRECEDING_RATE_FRACTION * medianRate * (double) secondsBefore
        && totalElapsedAfterMs >= MIN_RESPONSE_TIME_FACTOR * meanBeforeMs * requestCountAfter
        && totalElapsedAfterMs - meanBeforeMs * requestCountAfter
            >= minBlockedThreads * (double) gapSeconds * 1000;
  }
}
