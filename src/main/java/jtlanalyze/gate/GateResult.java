package jtlanalyze.gate;

import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.LabelKey;
import jtlanalyze.text.NumberFormatter;
import org.jspecify.annotations.Nullable;

/**
 * The result of evaluating one gate on one row or server metric.
 *
 * @param label null for the net total or a server metric, or if the gate's scope matched no label
 * @param serverMetricName null unless the gate was evaluated on a server metric
 * @param actualValue NaN if the metric is undefined for the row
 */
public record GateResult(
    Gate gate,
    @Nullable LabelKey label,
    @Nullable String serverMetricName,
    double actualValue,
    EvaluationStatus status) {
  public GateResult(
      Gate gate, @Nullable LabelKey label, double actualValue, EvaluationStatus status) {
    this(gate, label, null, actualValue, status);
  }

  /** Creates the result of a gate that has no row or server metric to evaluate. */
  public static GateResult createUndecided(Gate gate) {
    return new GateResult(gate, null, Double.NaN, EvaluationStatus.UNDECIDED);
  }

  /** Returns the name of the label or server metric; null if there is neither. */
  public @Nullable String getTargetName() {
    return label == null ? serverMetricName : label.name();
  }

  /** Formats {@code actualValue} with its unit and enough digits to compare it to a threshold. */
  public String formatActualValue() {
    return gate.isServerMetricRule() && !Double.isNaN(actualValue)
        ? NumberFormatter.formatPlain(actualValue, Math.abs(actualValue) < 1 ? 6 : 3)
        : gate.getMetric().unit().formatPreciseWithSuffix(actualValue);
  }

  GateResult toUndecided() {
    return new GateResult(gate, label, serverMetricName, actualValue, EvaluationStatus.UNDECIDED);
  }
}
