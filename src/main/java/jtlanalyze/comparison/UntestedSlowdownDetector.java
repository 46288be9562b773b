package jtlanalyze.comparison;

import java.util.List;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.stats.Histogram;

/**
 * Finds labels that have too few samples to regress, although the candidate's minimum response time
 * is at least {@code MIN_SLOWDOWN_FACTOR} times the baseline's maximum.
 */
final class UntestedSlowdownDetector {
  /** With 5 samples per run, disjoint ranges have a p-value of 1/252. */
  private static final int MIN_SUCCESS_COUNT = 5;

  private static final double MIN_SLOWDOWN_FACTOR = 3;
  private static final double MIN_SLOWDOWN_MS = 100;

  private UntestedSlowdownDetector() {}

  static List<String> findSlowLabels(RunSnapshot baseline, RunSnapshot candidate) {
    return candidate.labels().entrySet().stream()
        .filter(
            entry ->
                isUntestedSlowdown(
                    baseline
                        .labels()
                        .getOrDefault(entry.getKey(), LabelSnapshot.EMPTY)
                        .successTimes(),
                    entry.getValue().successTimes()))
        .map(entry -> entry.getKey().name())
        .toList();
  }

  private static boolean isUntestedSlowdown(Histogram baselineTimes, Histogram candidateTimes) {
    int smallerCount = Math.min(baselineTimes.getCount(), candidateTimes.getCount());
    return smallerCount >= MIN_SUCCESS_COUNT
        && smallerCount < SignificanceTestResults.MIN_SAMPLE_COUNT
        && candidateTimes.getMin() >= MIN_SLOWDOWN_FACTOR * baselineTimes.getMax()
        && candidateTimes.getMin() - baselineTimes.getMax() >= MIN_SLOWDOWN_MS;
  }
}
