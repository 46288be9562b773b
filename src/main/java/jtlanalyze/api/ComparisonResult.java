package jtlanalyze.api;

import java.util.List;
import jtlanalyze.comparison.ComparedRow;
import jtlanalyze.comparison.Comparison;
import jtlanalyze.service.ServiceResult;
import org.jspecify.annotations.Nullable;

/** The comparison of a run with a baseline. A regression is {@link Status#FAILED}. */
public final class ComparisonResult extends Result {
  /**
   * The comparison of one label.
   *
   * @param labelName null for the net total
   * @param changes the metrics that caused a REGRESSED or IMPROVED {@code outcome}
   */
  public record Row(@Nullable String labelName, Outcome outcome, List<Change> changes) {}

  private final Comparison comparison;

  ComparisonResult(ServiceResult<?> result, Comparison comparison) {
    super(
        result,
        Status.of(comparison.verdict().getStatus()),
        comparison.verdict().blockingIssues(),
        comparison.verdict().warnings());
    this.comparison = comparison;
  }

  public Row getNetTotal() {
    return createRow(comparison.netTotal());
  }

  /** Returns the labels of both runs, sorted by name. */
  public List<Row> getLabels() {
    return comparison.labels().stream().map(ComparisonResult::createRow).toList();
  }

  private static Row createRow(ComparedRow row) {
    return new Row(
        row.label() == null ? null : row.label().name(),
        Outcome.of(row.outcome()),
        row.findCausingChanges().stream().map(Change::of).toList());
  }
}
