package jtlanalyze.trend;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.comparison.ComparedMetric;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.model.LabelKey;
import org.jspecify.annotations.Nullable;

/**
 * The trend of one label or the net total.
 *
 * @param label null for the net total
 * @param metrics in the order of {@link #METRICS}
 */
public record TrendRow(
    @Nullable LabelKey label, ComparisonOutcome outcome, List<MetricTrend> metrics) {
  public static final List<ComparedMetric> METRICS =
      List.of(ComparedMetric.MEDIAN, ComparedMetric.P95, ComparedMetric.P99, ComparedMetric.ERRORS);

  /**
   * Returns REGRESSED, INCONCLUSIVE or IMPROVED, in this order, if a tested metric is; else the
   * median's outcome.
   */
  static ComparisonOutcome classifyRow(List<MetricTrend> metrics) {
    return Stream.of(
            ComparisonOutcome.REGRESSED, ComparisonOutcome.INCONCLUSIVE, ComparisonOutcome.IMPROVED)
        .filter(
            outcome ->
                metrics.stream()
                    .anyMatch(metric -> metric.isTested() && metric.outcome() == outcome))
        .findFirst()
        .orElse(metrics.get(0).outcome());
  }

  public MetricTrend getMetric(ComparedMetric metric) {
    return metrics.get(METRICS.indexOf(metric));
  }

  /** Returns the first metric that has the row's outcome, or else the median. */
  public MetricTrend findDecidingMetric() {
    return metrics.stream()
        .filter(metric -> metric.isTested() && metric.outcome() == outcome)
        .findFirst()
        .orElse(metrics.get(0));
  }

  /**
   * Returns the changes in response time, then those in the error rate. Percentiles mostly change
   * together, so one represents them: the lowest that regressed, or else the lowest that changed.
   */
  public List<TrendChange> listChanges() {
    Stream<TrendChange> timeChanges =
        metrics.stream()
            .filter(
                metric ->
                    metric.series().getMetric() != ComparedMetric.ERRORS
                        && !metric.changes().isEmpty())
            .sorted(Comparator.comparing(metric -> metric.outcome() != ComparisonOutcome.REGRESSED))
            .limit(1)
            .flatMap(metric -> metric.changes().stream());
    return Stream.concat(timeChanges, getMetric(ComparedMetric.ERRORS).changes().stream()).toList();
  }
}
