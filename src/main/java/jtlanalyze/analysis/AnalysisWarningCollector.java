package jtlanalyze.analysis;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.filter.IdReplacer;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.SampleField;
import jtlanalyze.quality.DataQualityIssue;
import jtlanalyze.store.FilteredSamples;

/** Collects the warnings of the input files and the {@link AnalysisWarning}s. */
final class AnalysisWarningCollector {
  private static final int MIN_MERGED_LABEL_COUNT = 20;
  private static final List<SampleField> MAIN_COLUMNS =
      List.of(
          SampleField.SUCCESS,
          SampleField.TIME_STAMP,
          SampleField.LABEL,
          SampleField.RESPONSE_MESSAGE);
  private static final List<SampleField> OPTIONAL_COLUMNS =
      List.of(
          SampleField.RESPONSE_CODE,
          SampleField.BYTES,
          SampleField.SENT_BYTES,
          SampleField.GROUP_THREADS,
          SampleField.ALL_THREADS,
          SampleField.LATENCY,
          SampleField.CONNECT);

  private AnalysisWarningCollector() {}

  static List<Diagnostic> collectWarnings(
      InputSummary inputSummary, FilteredSamples samples, LabelTable labelTable, ZoneId zone) {
    List<Diagnostic> warnings = new ArrayList<>(inputSummary.listWarnings());
    inputSummary.files().stream()
        .filter(file -> file.rowCount() == 0 && file.dataLosses().isEmpty())
        .forEach(file -> warnings.add(new DataQualityIssue.EmptyInput(file.fileName())));
    Set<SampleField> columns = inputSummary.getCommonColumns();
    MAIN_COLUMNS.stream()
        .filter(column -> !columns.contains(column))
        .forEach(column -> warnings.add(new AnalysisWarning.MissingColumn(column)));
    if (!columns.containsAll(OPTIONAL_COLUMNS)) {
      warnings.add(
          new AnalysisWarning.MissingOptionalColumns(
              OPTIONAL_COLUMNS.stream().filter(column -> !columns.contains(column)).toList()));
    }
    SampleStatistics total = labelTable.total();
    long untimestampedCount = total.getSampleCount() - total.timestampedCount();
    if (untimestampedCount > 0
        && (columns.contains(SampleField.TIME_STAMP) || total.timestampedCount() > 0)) {
      warnings.add(
          new AnalysisWarning.MissingTimestamps(untimestampedCount, total.timestampedCount() == 0));
    }
    if (samples.unpositionedFailureCount() > 0) {
      warnings.add(new DataQualityIssue.UnpositionedFailures(samples.unpositionedFailureCount()));
    }

    findLabelsWithIds(labelTable.rows()).ifPresent(warnings::add);
    if (samples.runs().getTimeRanges().size() > 1) {
      warnings.add(new AnalysisWarning.SeveralRuns(samples.runs().getTimeRanges().size()));
    }
    if (!samples.idleGaps().isEmpty()) {
      warnings.add(new AnalysisWarning.IdleGaps(samples.idleGaps(), zone));
    }
    return warnings;
  }

  /**
   * Suggests --group auto if it would remove most labels, and at least {@code
   * MIN_MERGED_LABEL_COUNT}.
   */
  private static Optional<AnalysisWarning> findLabelsWithIds(List<LabelStatistics> rows) {
    if (rows.size() <= MIN_MERGED_LABEL_COUNT) {
      return Optional.empty();
    }
    Map<LabelKey, Integer> sizesByGroup = new HashMap<>();
    rows.forEach(
        row ->
            sizesByGroup.merge(
                new LabelKey(IdReplacer.replaceIds(row.name()), row.kind()), 1, Integer::sum));
    if (rows.size() - sizesByGroup.size() < Math.max(MIN_MERGED_LABEL_COUNT, sizesByGroup.size())) {
      return Optional.empty();
    }
    LabelKey largestGroup =
        Collections.max(
                sizesByGroup.entrySet(),
                Map.Entry.<LabelKey, Integer>comparingByValue()
                    .thenComparing(Map.Entry.comparingByKey(Comparator.reverseOrder())))
            .getKey();
    return Optional.of(
        new AnalysisWarning.LabelsWithIds(rows.size(), sizesByGroup.size(), largestGroup.name()));
  }
}
