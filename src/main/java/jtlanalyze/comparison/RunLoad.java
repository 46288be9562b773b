package jtlanalyze.comparison;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.comparison.LoadDifference.Measure;
import jtlanalyze.model.LabelKind;
import jtlanalyze.stats.Histogram;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The load that a run applied. An unknown value is 0 or NaN, and never differs.
 *
 * @param throughput requests per second
 * @param peakToMeanRatio the maximum throughput of a time block, divided by {@code throughput}
 * @param idleGapMs the longest sequence of time blocks in which no request started
 * @param typicalMeanMs the mean response time of the successes, without extreme outliers
 */
record RunLoad(
    double peakThreadCount,
    double throughput,
    double durationMs,
    double peakToMeanRatio,
    double idleGapMs,
    double typicalMeanMs) {
  private static final double MAX_THREAD_COUNT_RATIO = 1.1;
  private static final double MAX_THROUGHPUT_RATIO = 1.2;
  private static final double MAX_DURATION_RATIO = 2;

  /** Two of the 20 time blocks, minus a margin for rounding. */
  private static final double MAX_IDLE_FRACTION = 0.09;

  /** With fewer requests, random variation alone leaves time blocks empty. */
  private static final int MIN_IDLE_GAP_REQUEST_COUNT = 200;

  /**
   * Response times above this multiple of the median are excluded from {@code typicalMeanMs}: the
   * few samples of a stall increase the mean in proportion to the throughput loss, but change no
   * compared percentile.
   */
  private static final int OUTLIER_FACTOR = 10;

  static RunLoad of(RunSnapshot run) {
    LabelKind netTotalKind = run.findNetTotalKind();
    List<LabelSnapshot> labels =
        run.labels().entrySet().stream()
            .filter(labelEntry -> labelEntry.getKey().kind() == netTotalKind)
            .map(Map.Entry::getValue)
            .toList();
    LabelSnapshot netTotal = run.netTotal();
    // A summary from which a filter removed labels has no net total.
    long durationMs =
        Math.max(
            netTotal.activeMs(),
            labels.stream().mapToLong(LabelSnapshot::activeMs).max().orElse(0));
    long requestCount = labels.stream().mapToLong(LabelSnapshot::timestampedCount).sum();
    double[] blockCounts = netTotal.blocks().getSampleCounts();
    boolean hasTimeBlocks =
        netTotal.blocks().isPartitionedByTime() && requestCount >= MIN_IDLE_GAP_REQUEST_COUNT;
    return new RunLoad(
        run.metadata().peakThreadCount(),
        durationMs > 0 ? 1000.0 * (double) requestCount / (double) durationMs : Double.NaN,
        (double) durationMs,
        hasTimeBlocks
            ? StatUtils.max(blockCounts) * blockCounts.length / (double) netTotal.getSampleCount()
            : 1,
        hasTimeBlocks ? computeIdleFraction(blockCounts) * (double) durationMs : Double.NaN,
        computeTypicalMeanMs(labels, netTotal));
  }

  /** Returns the differences beyond the margins, in either direction and regardless of cause. */
  List<LoadDifference> findDifferences(RunLoad candidate) {
    List<LoadDifference> differences = new ArrayList<>();
    if (exceedsRatio(peakThreadCount, candidate.peakThreadCount, MAX_THREAD_COUNT_RATIO)) {
      differences.add(
          new LoadDifference(Measure.THREADS, peakThreadCount, candidate.peakThreadCount));
    }
    if (exceedsRatio(throughput, candidate.throughput, MAX_THROUGHPUT_RATIO)) {
      differences.add(new LoadDifference(Measure.THROUGHPUT, throughput, candidate.throughput));
    }
    if (exceedsRatio(durationMs, candidate.durationMs, MAX_DURATION_RATIO)) {
      differences.add(new LoadDifference(Measure.DURATION, durationMs, candidate.durationMs));
    }
    if (idleGapMs == 0 && candidate.idleGapMs > MAX_IDLE_FRACTION * candidate.durationMs) {
      differences.add(new LoadDifference(Measure.IDLE_GAP, idleGapMs, candidate.idleGapMs));
    }
    return differences;
  }

  /** Returns the differences that invalidate a comparison of {@code candidate} with this run. */
  Optional<EvidenceIssue> findMismatch(RunLoad candidate) {
    List<LoadDifference> mismatches =
        findDifferences(candidate).stream()
            .filter(difference -> isMismatch(difference.measure(), candidate))
            .toList();
    return mismatches.isEmpty()
        ? Optional.empty()
        : Optional.of(new EvidenceIssue.LoadMismatch(mismatches));
  }

  private boolean isMismatch(Measure measure, RunLoad candidate) {
    return switch (measure) {
      case THREADS -> !isOpenModelThreadChange(candidate);
      case THROUGHPUT ->
          candidate.throughput * MAX_THROUGHPUT_RATIO * Math.max(1, estimateCycleRatio(candidate))
              < throughput;
      // A test with a fixed loop count ends sooner if the system is faster.
      case DURATION ->
          candidate.durationMs * MAX_DURATION_RATIO
              < durationMs * Math.min(1, estimateCycleRatio(candidate));
      case IDLE_GAP -> true;
    };
  }

  /** At a fixed arrival rate, the thread count follows the response time (Little's law). */
  private boolean isOpenModelThreadChange(RunLoad candidate) {
    double timeRatio = candidate.typicalMeanMs / typicalMeanMs;
    double threadRatio = candidate.peakThreadCount / peakThreadCount;
    return !exceedsRatio(throughput, candidate.throughput, MAX_THROUGHPUT_RATIO)
        && exceedsRatio(timeRatio, 1, MAX_THREAD_COUNT_RATIO)
        && threadRatio * MAX_THREAD_COUNT_RATIO >= Math.min(1, timeRatio)
        && threadRatio <= Math.max(1, timeRatio) * MAX_THREAD_COUNT_RATIO;
  }

  /**
   * Estimates the factor by which the response times of {@code candidate} change a thread's time
   * per request, which includes think time. Without a thread count, assumes no think time.
   */
  private double estimateCycleRatio(RunLoad candidate) {
    double cycleMs =
        Math.max(typicalMeanMs, 1000 * peakThreadCount / (throughput * peakToMeanRatio));
    double ratio = 1 + (candidate.typicalMeanMs - typicalMeanMs) / cycleMs;
    return Double.isFinite(ratio) ? ratio : 1;
  }

  private static double computeTypicalMeanMs(List<LabelSnapshot> labels, LabelSnapshot netTotal) {
    double sumMs = 0;
    long sampleCount = 0;
    for (LabelSnapshot label : labels) {
      Histogram successTimes = label.successTimes();
      boolean shouldUseLabelMedian =
          successTimes.getCount() >= SignificanceTestResults.MIN_SAMPLE_COUNT
              || netTotal.successTimes().getCount() == 0;
      double maxMs =
          OUTLIER_FACTOR
              * Math.max(
                  1, (shouldUseLabelMedian ? successTimes : netTotal.successTimes()).getMedian());
      for (int i = 0;
          i < successTimes.getDistinctCount() && successTimes.getValueAt(i) <= maxMs;
          i++) {
        sumMs += (double) successTimes.getValueAt(i) * successTimes.getCountAt(i);
        sampleCount += successTimes.getCountAt(i);
      }
    }
    return sumMs / (double) sampleCount;
  }

  private static double computeIdleFraction(double[] blockCounts) {
    int emptyCount = 0;
    int maxEmptyCount = 0;
    for (double blockCount : blockCounts) {
      emptyCount = blockCount > 0 ? 0 : emptyCount + 1;
      maxEmptyCount = Math.max(maxEmptyCount, emptyCount);
    }
    return (double) maxEmptyCount / blockCounts.length;
  }

  private static boolean exceedsRatio(double left, double right, double maxRatio) {
    return Math.min(left, right) > 0 && Math.max(left, right) > maxRatio * Math.min(left, right);
  }
}
