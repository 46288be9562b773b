package jtlanalyze.gate;

import static java.util.Objects.requireNonNull;

import java.util.List;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.metric.Phase;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.LabelKey;
import org.jspecify.annotations.Nullable;

/** A pass condition on one metric: {@code [SCOPE: ]METRIC OP VALUE}. */
public final class Gate {
  private final String rule;

  /** Null for the net total. */
  private final @Nullable GateScope scope;

  private final Metric metric;
  private final RelationalOperator operator;
  private final double threshold;
  private final boolean isServerMetricRule;
  private final GateLevel level;

  Gate(
      String rule,
      @Nullable GateScope scope,
      Metric metric,
      RelationalOperator operator,
      double threshold,
      boolean isServerMetricRule,
      GateLevel level) {
    this.rule = rule;
    this.scope = scope;
    this.metric = metric;
    this.operator = operator;
    this.threshold = threshold;
    this.isServerMetricRule = isServerMetricRule;
    this.level = level;
  }

  /** Returns the rule text as entered, with secrets masked. */
  public String getRule() {
    return rule;
  }

  /** Returns the metric. For a rule on a server metric, its unit does not apply. */
  public Metric getMetric() {
    return metric;
  }

  public double getThreshold() {
    return threshold;
  }

  public GateLevel getLevel() {
    return level;
  }

  public boolean isWarning() {
    return level == GateLevel.WARNING;
  }

  /** Whether the scope names server metrics, which a threshold without a time unit indicates. */
  public boolean isServerMetricRule() {
    return isServerMetricRule;
  }

  public Gate withLevel(GateLevel newLevel) {
    return new Gate(rule, scope, metric, operator, threshold, isServerMetricRule, newLevel);
  }

  public boolean isSatisfiedBy(double value) {
    return operator.isSatisfied(value, threshold);
  }

  public boolean isNetTotalScope() {
    return scope == null;
  }

  /** Evaluates each row in {@code scope}. Returns an empty list if no label is in scope. */
  public List<GateResult> evaluateRows(LabelTable table) {
    if (isServerMetricRule) {
      return List.of();
    }
    if (scope == null) {
      return List.of(evaluateRow(null, table));
    }
    List<LabelKey> labels =
        scope.selectRows(table.rows()).stream()
            .map(row -> new LabelKey(row.name(), row.kind()))
            .toList();
    // A pattern skips the samplers that never measure latency, but not those that only failed.
    List<LabelKey> measuredLabels =
        labels.stream()
            .filter(
                label ->
                    !isLatencyUnmeasured(label, table)
                        || table.getStatistics(label).successTimes().getCount() == 0)
            .toList();
    return (measuredLabels.isEmpty() ? labels : measuredLabels)
        .stream().map(label -> evaluateRow(label, table)).toList();
  }

  /** Describes why {@link #evaluateRows} returned no results, with the most similar label. */
  public GateIssue describeEmptyScope(LabelTable table) {
    return getScope()
        .describeEmptyScope(rule, table.rows().stream().map(LabelStatistics::name).toList(), false);
  }

  /**
   * Like {@link #evaluateRows}, but a net total with 0 requests is UNDECIDED instead of error-free.
   */
  List<GateResult> evaluateNonEmptyRows(LabelTable table) {
    return scope == null && table.netTotal().getSampleCount() == 0
        ? List.of(GateResult.createUndecided(this))
        : evaluateRows(table);
  }

  /** Requires a scope other than the net total. */
  GateScope getScope() {
    return requireNonNull(scope);
  }

  /** Whether the metric distinguishes successes from failures. */
  boolean requiresOutcomes() {
    return metric.subset() == Metric.Subset.SUCCESSES
        || (metric.unit() != MetricUnit.MS
            && !metric.equals(Metric.THROUGHPUT)
            && !metric.equals(Metric.COUNT));
  }

  EvaluationStatus evaluateValue(double value) {
    if (Double.isNaN(value)) {
      return EvaluationStatus.UNDECIDED;
    }
    return isSatisfiedBy(value) ? EvaluationStatus.PASSED : EvaluationStatus.FAILED;
  }

  /**
   * Whether the rule is on latency, and the samples of {@code label} have a nonzero elapsed time
   * but a latency of 0.
   */
  boolean isLatencyUnmeasured(@Nullable LabelKey label, LabelTable table) {
    LabelTable latencies = metric.phase() == Phase.LATENCY ? table.selectTable(metric) : null;
    return latencies != null
        && latencies.getStatistics(label).elapsedTimes().getSum() == 0
        && table.getStatistics(label).elapsedTimes().getMean() >= 1;
  }

  private GateResult evaluateRow(@Nullable LabelKey label, LabelTable table) {
    LabelTable metricTable = table.selectTable(metric);
    double value =
        metricTable == null || isLatencyUnmeasured(label, table)
            ? Double.NaN
            : metric.computeValue(
                label == null ? null : label.name(), metricTable.getStatistics(label));
    return new GateResult(this, label, null, value, evaluateValue(value));
  }
}
