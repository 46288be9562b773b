package jtlanalyze.trend;

import java.util.List;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.comparison.MetricChange;
import jtlanalyze.stats.Estimate;

/**
 * The trend of one metric of one row.
 *
 * @param levels the reference level as the baseline, and the current level as the candidate; NaN if
 *     {@code series} has too few points
 * @param changes in time order
 */
public record MetricTrend(
    MetricSeries series,
    ComparisonOutcome outcome,
    MetricChange levels,
    List<TrendChange> changes) {

  static MetricTrend createUntested(MetricSeries series) {
    MetricChange levels =
        new MetricChange(
            series.getMetric(),
            Double.NaN,
            Double.NaN,
            Estimate.createPointEstimate(Double.NaN),
            Double.NaN);
    return new MetricTrend(series, ComparisonOutcome.INCONCLUSIVE, levels, List.of());
  }

  boolean isTested() {
    return !Double.isNaN(levels.pValue());
  }
}
