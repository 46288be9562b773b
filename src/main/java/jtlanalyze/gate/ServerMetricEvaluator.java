package jtlanalyze.gate;

import java.util.List;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.ReadingCoverage;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.model.TimeRange;
import jtlanalyze.stats.Percentile;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates rules on server metrics.
 *
 * @param metrics includes those without a reading during the test, so that no rule skips them
 */
public record ServerMetricEvaluator(List<ServerMetric> metrics) {
  public static final ServerMetricEvaluator EMPTY = new ServerMetricEvaluator(List.of());

  /** A rule is UNDECIDED if the readings cover a smaller fraction of the time range. */
  private static final double MIN_COVERED_FRACTION = 0.9;

  /**
   * Evaluates {@code gate} on the readings within {@code range} of each metric in its scope.
   * Returns an empty list if no metric is in scope.
   */
  public List<GateResult> evaluateMetrics(Gate gate, @Nullable TimeRange range) {
    return gate.getScope().selectServerMetrics(metrics).stream()
        .map(
            metric -> {
              double value =
                  range == null
                      ? Double.NaN
                      : computeValue(gate.getMetric(), metric.sliceByTime(range));
              return new GateResult(
                  gate,
                  null,
                  metric.getName(),
                  value,
                  computeCoverage(metric, range) < MIN_COVERED_FRACTION
                      ? EvaluationStatus.UNDECIDED
                      : gate.evaluateValue(value));
            })
        .toList();
  }

  /** Returns why {@link #evaluateMetrics} has no results or an undecided one; null if neither. */
  public @Nullable GateIssue findIssue(Gate gate, @Nullable TimeRange range) {
    List<ServerMetric> selectedMetrics = gate.getScope().selectServerMetrics(metrics);
    if (selectedMetrics.isEmpty()) {
      return metrics.isEmpty()
          ? new GateIssue.NoServerMetrics(gate.getRule())
          : gate.getScope()
              .describeEmptyScope(
                  gate.getRule(), metrics.stream().map(ServerMetric::getName).toList(), true);
    }
    return selectedMetrics.stream()
        .filter(metric -> computeCoverage(metric, range) < MIN_COVERED_FRACTION)
        .findFirst()
        .map(
            metric ->
                new GateIssue.IncompleteReadings(
                    gate.getRule(),
                    metric.getName(),
                    computeCoverage(metric, range),
                    MIN_COVERED_FRACTION))
        .orElse(null);
  }

  /**
   * Rejects a rule such as 'Login: p95<500', which only the data distinguishes from one on a server
   * metric. Accepts any warning, which must not change the exit status.
   */
  public void validateTimeUnits(List<Gate> gates, LabelTable labels) {
    for (Gate gate : gates) {
      if (gate.isServerMetricRule()
          && !gate.isWarning()
          && gate.getScope().selectServerMetrics(metrics).isEmpty()
          && !gate.getScope().selectRows(labels.rows()).isEmpty()) {
        throw GateParser.createMissingUnitException(gate.getRule(), "");
      }
    }
  }

  private static double computeCoverage(ServerMetric metric, @Nullable TimeRange range) {
    return range == null ? 0 : ReadingCoverage.computeCoveredFraction(metric, range);
  }

  private static double computeValue(Metric statistic, ServerMetric readings) {
    Percentile percentile = statistic.percentile();
    if (percentile != null) {
      return readings.computePercentile(percentile);
    }
    if (statistic.equals(Metric.MEAN)) {
      return readings.computeMean();
    }
    return statistic.equals(Metric.MIN) ? readings.computeMin() : readings.computeMax();
  }
}
