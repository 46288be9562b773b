package jtlanalyze.baseline;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.OptionalAggregation;
import jtlanalyze.analysis.TimeBlocks;
import jtlanalyze.filter.FilterTerm;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TimeRange;
import jtlanalyze.quality.DataQualityAssessment;

/**
 * The baseline or the candidate of a comparison.
 *
 * @param filters the filters applied to the run
 * @param labels the labels that have at least one sample
 */
public record RunSnapshot(
    String name,
    RunMetadata metadata,
    List<FilterTerm> filters,
    LabelSnapshot netTotal,
    SortedMap<LabelKey, LabelSnapshot> labels) {

  /**
   * Properties of the whole run.
   *
   * @param startMs 0 if unknown, as is {@code peakThreadCount}
   * @param hasPercentiles false if the run has statistical batches, of which only means are known
   */
  public record RunMetadata(
      long startMs,
      long activeMs,
      int peakThreadCount,
      boolean hasOutcomes,
      boolean hasPercentiles,
      int runCount,
      long rowCount,
      long skippedRowCount,
      DataQualityAssessment dataQuality) {}

  /** Requires an {@code analysis} computed with {@link OptionalAggregation#BASELINE}. */
  public static RunSnapshot of(String name, Analysis analysis) {
    RunSnapshot snapshot = createWithoutLabels(name, analysis);
    for (LabelKind kind : LabelKind.values()) {
      streamLabelSnapshots(analysis, kind)
          .forEach(
              entry -> snapshot.labels.put(new LabelKey(entry.getKey(), kind), entry.getValue()));
    }
    return snapshot;
  }

  /** Returns the snapshots of the labels of {@code kind} by name, each created on demand. */
  static Stream<Map.Entry<String, LabelSnapshot>> streamLabelSnapshots(
      Analysis analysis, LabelKind kind) {
    TimeBlocks blocks = requireNonNull(analysis.timeBlocks());
    List<LabelStatistics> rows = analysis.labelTable().rows();
    return IntStream.range(0, rows.size())
        .filter(i -> rows.get(i).kind() == kind && rows.get(i).statistics().getSampleCount() > 0)
        .mapToObj(
            i ->
                Map.entry(
                    rows.get(i).name(),
                    LabelSnapshot.of(rows.get(i).statistics(), blocks.labelBlocks().get(i))));
  }

  static RunSnapshot createWithoutLabels(String name, Analysis analysis) {
    TimeBlocks blocks = requireNonNull(analysis.timeBlocks());
    TimeRange timeRange = analysis.getRuns().getOverallRange();
    int runCount = analysis.getRuns().getTimeRanges().size();

    return new RunSnapshot(
        name,
        new RunMetadata(
            timeRange == null ? 0 : timeRange.startMs(),
            timeRange == null ? 0 : analysis.getRuns().computeActiveDurationMs(timeRange),
            analysis.peakThreadCount(),
            analysis.hasColumn(SampleField.SUCCESS),
            analysis.hasColumn(SampleField.ELAPSED),
            runCount,
            analysis.inputSummary().getRowCount(),
            analysis.inputSummary().getSkippedRowCount(),
            analysis.dataQuality()),
        analysis.filter().listTerms(),
        LabelSnapshot.of(analysis.getNetTotal(), blocks.netTotalBlocks()),
        new TreeMap<>());
  }

  public LabelKind findNetTotalKind() {
    return findNetTotalKind(labels.keySet());
  }

  /**
   * Returns the kind of the labels that the net total covers: transactions if there is no request.
   */
  public static LabelKind findNetTotalKind(Collection<LabelKey> labels) {
    return labels.stream().anyMatch(label -> label.kind() == LabelKind.REQUEST)
        ? LabelKind.REQUEST
        : LabelKind.TRANSACTION;
  }
}
