package jtlanalyze.trend;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.comparison.ComparedMetric;
import jtlanalyze.comparison.LabelMix;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.model.LabelKey;

/**
 * Collects the series of the net total and of the latest run's labels, loading snapshots in chunks.
 */
final class SeriesCollector {
  private final RunSnapshot latestSnapshot;
  private final LabelMix latestMix;
  private final List<MetricSeries> netTotalSeries = createRowSeries();
  private final SortedMap<LabelKey, List<MetricSeries>> seriesByLabel = new TreeMap<>();
  private final List<Trend.RunTotals> runs = new ArrayList<>();
  private final List<TrendDiagnostic> skippedRuns = new ArrayList<>();

  SeriesCollector(RunSnapshot latestSnapshot) {
    this.latestSnapshot = latestSnapshot;
    latestMix = LabelMix.of(latestSnapshot);
    latestSnapshot.labels().keySet().forEach(label -> seriesByLabel.put(label, createRowSeries()));
  }

  static List<MetricSeries> createRowSeries() {
    return TrendRow.METRICS.stream().map(MetricSeries::new).toList();
  }

  /** Adds {@code newRuns}, which are in time order and end with the latest. */
  void addRuns(ExecutionContext context, List<TrendRun> newRuns) {
    int chunkSize = 2 * context.getThreadCount();
    for (int startIndex = 0; startIndex < newRuns.size(); startIndex += chunkSize) {
      List<TrendRun> chunk =
          newRuns.subList(startIndex, Math.min(newRuns.size(), startIndex + chunkSize));
      List<RunSnapshot> snapshots =
          context.mapInParallel(chunk, run -> run.snapshotSupplier().get());
      for (int i = 0; i < chunk.size(); i++) {
        addRun(chunk.get(i), snapshots.get(i));
      }
    }
  }

  /** Returns the series of the labels in order, then those of the net total. */
  List<List<MetricSeries>> listRows() {
    return Stream.concat(seriesByLabel.values().stream(), Stream.of(netTotalSeries)).toList();
  }

  List<Trend.RunTotals> getRuns() {
    return runs;
  }

  List<TrendDiagnostic> getSkippedRuns() {
    return skippedRuns;
  }

  private void addRun(TrendRun run, RunSnapshot snapshot) {
    if (!latestSnapshot.labels().isEmpty()
        && Collections.disjoint(latestSnapshot.labels().keySet(), snapshot.labels().keySet())) {
      skippedRuns.add(new TrendDiagnostic.OtherTest(run.name()));
      return;
    }
    boolean hasOutcomes = snapshot.metadata().hasOutcomes();
    addPoints(
        netTotalSeries,
        snapshot.netTotal(),
        !latestMix.differsFrom(LabelMix.of(snapshot)),
        hasOutcomes);
    snapshot
        .labels()
        .forEach(
            (label, labelSnapshot) ->
                addPoints(
                    seriesByLabel.getOrDefault(label, List.of()),
                    labelSnapshot,
                    true,
                    hasOutcomes));
    runs.add(Trend.RunTotals.of(run, snapshot));
  }

  private void addPoints(
      List<MetricSeries> rowSeries,
      LabelSnapshot snapshot,
      boolean includeTimes,
      boolean includeErrors) {
    for (MetricSeries series : rowSeries) {
      if (series.getMetric() == ComparedMetric.ERRORS ? includeErrors : includeTimes) {
        series.addRun(runs.size(), snapshot);
      }
    }
  }
}
