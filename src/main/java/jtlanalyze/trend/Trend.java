package jtlanalyze.trend;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.comparison.OutcomeCounts;
import jtlanalyze.comparison.Tolerance;
import jtlanalyze.comparison.Verdict;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;

/**
 * The steps and drift in a history of runs, and whether its latest run regressed.
 *
 * @param runs in time order; each run index refers to this list
 * @param sinceIndex the run at which the reference level starts; -1 for the earliest stable runs
 * @param labels sorted by name
 */
public record Trend(
    List<RunTotals> runs,
    int sinceIndex,
    List<TrendDiagnostic> skippedRuns,
    Tolerance tolerance,
    TrendRow netTotal,
    List<TrendRow> labels,
    OutcomeCounts outcomeCounts,
    Verdict verdict) {
  /** The number of runs from which the noise between them can be estimated. */
  public static final int MIN_RUN_COUNT = SeriesFit.MIN_POINT_COUNT;

  /** A run with the metrics of its net total, which are NaN if a filter invalidated it. */
  public record RunTotals(
      TrendRun run,
      double requestCount,
      double throughput,
      double medianMs,
      double p95Ms,
      double errorPercent) {
    static RunTotals of(TrendRun run, RunSnapshot snapshot) {
      LabelSnapshot netTotal = snapshot.netTotal();
      double requestCount =
          netTotal.getSampleCount() == 0 ? Double.NaN : (double) netTotal.getSampleCount();
      ToDoubleFunction<Percentile> percentileFunction =
          percentile ->
              snapshot.metadata().hasPercentiles()
                  ? PercentileMethod.EXACT.computePercentile(netTotal.successTimes(), percentile)
                  : Double.NaN;
      return new RunTotals(
          run,
          requestCount,
          netTotal.computeThroughput(),
          percentileFunction.applyAsDouble(Percentile.P50),
          percentileFunction.applyAsDouble(Percentile.P95),
          snapshot.metadata().hasOutcomes()
              ? 100 * (double) netTotal.getFailureCount() / requestCount
              : Double.NaN);
    }
  }

  public String getRunName(int runIndex) {
    return runs.get(runIndex).run().name();
  }

  /** Returns the net total, then the labels sorted by outcome and by whether they ever changed. */
  public List<TrendRow> sortRowsBySeverity() {
    Comparator<TrendRow> order =
        Comparator.comparing(TrendRow::outcome).thenComparing(row -> row.listChanges().isEmpty());
    return Stream.concat(Stream.of(netTotal), labels.stream().sorted(order)).toList();
  }
}
