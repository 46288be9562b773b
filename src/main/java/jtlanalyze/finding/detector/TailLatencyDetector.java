package jtlanalyze.finding.detector;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.diagnosis.attribution.RequestPhase;
import jtlanalyze.diagnosis.timing.PhaseTimes;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.TailLatency;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;
import org.jspecify.annotations.Nullable;

/** Detects up to {@code MAX_LABEL_COUNT} labels that dominate the requests above TP99. */
final class TailLatencyDetector implements FindingDetector {
  private static final int MIN_TAIL_SAMPLE_COUNT = 10;
  private static final int MAX_LABEL_COUNT = 3;
  private static final int MIN_LABEL_PERCENT_OF_TAIL = 10;
  private static final int MIN_PHASE_PERCENT = 50;
  private static final int MIN_COMBINED_PERCENT_OF_TAIL = 50;

  /** Minimum ratio of a label's fraction of the tail to its fraction of all requests. */
  private static final double MIN_OVERREPRESENTATION_FACTOR = 2;

  // Without an earlier anomaly, TP99 must reach both this value and this multiple of the median.
  private static final double LONG_TAIL_MIN_MS = 100;
  private static final double LONG_TAIL_MIN_FACTOR = 10;

  private record LabelCounts(String name, long tailCount, long sampleCount) {}

  @Override
  public List<TailLatency> detectFindings(DetectorInput input, List<Finding> earlierFindings) {
    if (!input.labelTable().netTotal().hasDistribution()) {
      return List.of();
    }
    Histogram netTimes = input.labelTable().netTotal().elapsedTimes();
    long p99Ms = (long) PercentileMethod.EXACT.computePercentile(netTimes, Percentile.P99);
    boolean hasLongTail =
        p99Ms >= Math.max(LONG_TAIL_MIN_MS, LONG_TAIL_MIN_FACTOR * netTimes.getMedian());
    long tailCount = countAbove(netTimes, p99Ms);
    if (tailCount < MIN_TAIL_SAMPLE_COUNT
        || (earlierFindings.stream().noneMatch(Finding::isAnomaly) && !hasLongTail)) {
      return List.of();
    }
    List<LabelCounts> labels =
        input.labelTable().listNetTotalRows().stream()
            .map(
                row ->
                    new LabelCounts(
                        row.name(),
                        countAbove(row.statistics().elapsedTimes(), p99Ms),
                        row.statistics().getSampleCount()))
            .filter(label -> label.tailCount * 100 >= MIN_LABEL_PERCENT_OF_TAIL * tailCount)
            .filter(
                label ->
                    (double) label.tailCount / tailCount
                        >= MIN_OVERREPRESENTATION_FACTOR * label.sampleCount / netTimes.getCount())
            .sorted(Comparator.comparingLong(label -> -label.tailCount))
            .limit(MAX_LABEL_COUNT)
            .toList();
    double percentOfTail =
        100.0 * labels.stream().mapToDouble(LabelCounts::tailCount).sum() / tailCount;
    double percentOfRequests =
        100.0 * labels.stream().mapToDouble(LabelCounts::sampleCount).sum() / netTimes.getCount();
    return percentOfTail < MIN_COMBINED_PERCENT_OF_TAIL
        ? List.of()
        : List.of(
            new TailLatency(
                labels.stream().map(LabelCounts::name).toList(),
                p99Ms,
                percentOfTail,
                percentOfRequests,
                labels.size() == 1 ? findPhaseShare(input, labels.get(0).name) : null));
  }

  /** Omits the server phase, which is the longest one of most labels. */
  private static TailLatency.@Nullable PhaseShare findPhaseShare(
      DetectorInput input, String labelName) {
    PhaseTimes times =
        input.diagnosis().phaseTimes().get(new LabelKey(labelName, LabelKind.REQUEST));
    if (times == null) {
      return null;
    }
    double totalMs = times.connectMs() + times.serverMs() + times.downloadMs();
    return Stream.of(RequestPhase.CONNECT, RequestPhase.DOWNLOAD)
        .map(phase -> new TailLatency.PhaseShare(phase, 100 * phase.getMeanMs(times) / totalMs))
        .filter(share -> share.percent() > MIN_PHASE_PERCENT)
        .findFirst()
        .orElse(null);
  }

  private static int countAbove(Histogram responseTimes, long thresholdMs) {
    return responseTimes.getCount() - responseTimes.getCumulativeCount(thresholdMs);
  }
}
