package jtlanalyze.api;

import java.util.List;
import jtlanalyze.service.ServiceResult;
import jtlanalyze.trend.Trend;
import jtlanalyze.trend.TrendChange;
import jtlanalyze.trend.TrendRow;
import org.jspecify.annotations.Nullable;

/** The steps and drift in a history. A regressed latest run is {@link Status#FAILED}. */
public final class TrendResult extends Result {
  /**
   * A change of level.
   *
   * @param runName the file of the first run of the change
   * @param isDrift false for a step between two runs
   */
  public record LevelChange(String runName, boolean isDrift, Change change) {}

  /**
   * The trend of one label.
   *
   * @param labelName null for the net total
   */
  public record Row(@Nullable String labelName, Outcome outcome, List<LevelChange> levelChanges) {}

  private final Trend trend;

  TrendResult(ServiceResult<?> result, Trend trend) {
    super(
        result,
        Status.of(trend.verdict().getStatus()),
        trend.verdict().blockingIssues(),
        trend.verdict().warnings());
    this.trend = trend;
  }

  public Row getNetTotal() {
    return createRow(trend.netTotal());
  }

  /** Returns the labels, sorted by name. */
  public List<Row> getLabels() {
    return trend.labels().stream().map(this::createRow).toList();
  }

  private Row createRow(TrendRow row) {
    return new Row(
        row.label() == null ? null : row.label().name(),
        Outcome.of(row.outcome()),
        row.listChanges().stream()
            .map(
                change ->
                    new LevelChange(
                        trend.getRunName(change.runIndex()),
                        change.type() == TrendChange.Type.DRIFT,
                        Change.of(change.levels())))
            .toList());
  }
}
