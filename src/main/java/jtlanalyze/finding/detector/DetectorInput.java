package jtlanalyze.finding.detector;

import java.util.Comparator;
import java.util.List;
import jtlanalyze.analysis.PerSecondStatistics;
import jtlanalyze.finding.result.TopFailingLabel;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Metric;
import jtlanalyze.model.TestRuns;
import org.jspecify.annotations.Nullable;

/**
 * The statistics that detectors read.
 *
 * @param windows empty unless the test is a single run of at least {@code MIN_DURATION_MS}
 */
public record DetectorInput(
    LabelTable labelTable,
    PerSecondStatistics perSecondStatistics,
    List<LoadWindow> windows,
    boolean isSingleRun,
    boolean hasThreadCounts,
    DiagnosisInput diagnosis) {
  private static final long MIN_DURATION_MS = 20_000;

  public static DetectorInput of(
      LabelTable labelTable,
      TestRuns runs,
      PerSecondStatistics perSecondStatistics,
      boolean hasThreadCounts,
      DiagnosisInput diagnosis) {
    boolean isSingleRun = runs.getTimeRanges().size() == 1;
    List<LoadWindow> windows =
        isSingleRun && runs.getTimeRanges().get(0).getDurationMs() >= MIN_DURATION_MS
            ? LoadWindow.createWindows(
                runs, perSecondStatistics, labelTable.netTotal().getSampleCount())
            : List.of();
    return new DetectorInput(
        labelTable, perSecondStatistics, windows, isSingleRun, hasThreadCounts, diagnosis);
  }

  boolean hasTimeSeries() {
    return !windows.isEmpty();
  }

  /** Returns the net total's error percentage; NaN if the input has no success column. */
  double computeErrorPercent() {
    return Metric.ERROR_PERCENT.computeValue(labelTable.netTotal());
  }

  /** Returns null if no label is in the net total. */
  @Nullable TopFailingLabel findTopFailingLabel() {
    return labelTable.listNetTotalRows().stream()
        .max(Comparator.comparingInt(row -> row.statistics().failureTimes().getCount()))
        .map(
            row ->
                new TopFailingLabel(
                    row.name(),
                    row.statistics().failureTimes().getCount(),
                    labelTable.netTotal().failureTimes().getCount()))
        .orElse(null);
  }
}
