package jtlanalyze.metric;

import jtlanalyze.model.LabelKind;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the label table that a report lists, and their order.
 *
 * @param sortMetric null for name order
 * @param kind null for every kind
 */
public record LabelView(@Nullable Metric sortMetric, @Nullable LabelKind kind) {
  public static final LabelView DEFAULT = new LabelView(null, null);

  boolean includesRow(LabelStatistics row) {
    return kind == null || row.kind() == kind;
  }
}
