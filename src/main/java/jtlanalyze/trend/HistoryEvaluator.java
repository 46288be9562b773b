package jtlanalyze.trend;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import jtlanalyze.comparison.ComparedMetric;
import jtlanalyze.comparison.Tolerance;
import jtlanalyze.concurrent.ExecutionContext;

/**
 * Evaluates the series of all rows together, since they share a noise prior and a significance
 * level.
 *
 * @param sinceIndex the run at which the reference level starts; -1 for the earliest stable runs
 */
record HistoryEvaluator(
    ExecutionContext context, Tolerance tolerance, int sinceIndex, int latestIndex) {
  // Each level is divided among the rows (Bonferroni). The median is the least noisy metric.
  private static final double MEDIAN_ALPHA = 0.02;
  private static final double OTHER_METRIC_ALPHA = 0.004;

  /**
   * Each element of {@code rows}, and of the result, is in the order of {@link TrendRow#METRICS}.
   */
  List<List<MetricTrend>> evaluateRows(List<List<MetricSeries>> rows) {
    List<List<MetricTrend>> trendsByMetric =
        context.mapInParallel(
            IntStream.range(0, TrendRow.METRICS.size()).boxed().toList(),
            metricIndex -> evaluateMetric(rows.stream().map(row -> row.get(metricIndex)).toList()));
    return IntStream.range(0, rows.size())
        .mapToObj(rowIndex -> trendsByMetric.stream().map(trends -> trends.get(rowIndex)).toList())
        .toList();
  }

  private List<MetricTrend> evaluateMetric(List<MetricSeries> allSeries) {
    List<Optional<SeriesFit>> fits =
        allSeries.stream().map(series -> SeriesFit.of(series, sinceIndex, latestIndex)).toList();
    List<RunNoise> rowNoises =
        fits.stream().flatMap(Optional::stream).map(SeriesFit::noise).toList();
    RunNoise prior = RunNoise.estimatePrior(rowNoises);
    double alpha =
        allSeries.get(0).getMetric() == ComparedMetric.MEDIAN ? MEDIAN_ALPHA : OTHER_METRIC_ALPHA;
    return IntStream.range(0, fits.size())
        .mapToObj(
            i ->
                fits.get(i)
                    .map(
                        fit ->
                            new SeriesEvaluator(
                                    fit,
                                    fit.noise().combineWith(prior),
                                    alpha / rowNoises.size(),
                                    tolerance)
                                .evaluateSeries())
                    .orElseGet(() -> MetricTrend.createUntested(allSeries.get(i))))
        .toList();
  }
}
