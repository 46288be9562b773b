package jtlanalyze.comparison;

import java.util.List;
import java.util.Map;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.model.LabelKey;
import org.jspecify.annotations.Nullable;

/**
 * The comparison result for one label or the net total.
 *
 * @param label null for the net total
 * @param changes in the order of {@link ComparedMetric}
 * @param outcomes the outcome of each evaluated metric
 */
public record ComparedRow(
    @Nullable LabelKey label,
    LabelSnapshot baseline,
    LabelSnapshot candidate,
    List<MetricChange> changes,
    Map<ComparedMetric, ComparisonOutcome> outcomes,
    ComparisonOutcome outcome) {

  public MetricChange getChange(ComparedMetric metric) {
    return changes.get(metric.ordinal());
  }

  /** Returns the changes that caused a REGRESSED or IMPROVED outcome; otherwise an empty list. */
  public List<MetricChange> findCausingChanges() {
    boolean hasChanged =
        outcome == ComparisonOutcome.REGRESSED || outcome == ComparisonOutcome.IMPROVED;
    return changes.stream()
        .filter(change -> hasChanged && outcomes.get(change.metric()) == outcome)
        .toList();
  }
}
