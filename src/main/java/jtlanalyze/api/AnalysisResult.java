package jtlanalyze.api;

import java.util.List;
import java.util.Optional;
import jtlanalyze.model.LabelKind;
import jtlanalyze.report.AnalysisReport;
import jtlanalyze.service.ServiceResult;
import org.jspecify.annotations.Nullable;

/** The statistics, findings and gate results of one test. */
public final class AnalysisResult extends Result {
  /**
   * A row of the label table. A transaction and a request can have the same {@code name}.
   *
   * @param isSubResult true for a redirect or an embedded resource
   */
  public record Label(
      String name, boolean isTransaction, boolean isSubResult, Statistics statistics) {}

  /**
   * The result of one rule on one label, server metric or the net total.
   *
   * @param targetName null for the net total, or if the rule matched nothing
   * @param isWarning true if the check does not affect the verdict
   */
  public record Check(
      String rule,
      @Nullable String targetName,
      double actualValue,
      Status status,
      boolean isWarning) {}

  /**
   * The highest acceptable load step.
   *
   * @param successThroughput successful requests per second
   * @param isLimitReached false if no higher load was tested
   */
  public record Capacity(int threadCount, double successThroughput, boolean isLimitReached) {}

  private final AnalysisReport report;

  AnalysisResult(ServiceResult<AnalysisReport> result) {
    super(
        result,
        result.report().gateEvaluation().hasGates()
            ? Status.of(result.report().gateEvaluation().getStatus())
            : Status.NO_GATES,
        result.report().gateEvaluation().blockingIssues(),
        result.report().analysis().warnings());
    report = result.report();
  }

  /** Returns the statistics of all requests, without transactions and sub-results. */
  public Statistics getNetTotal() {
    return new Statistics(report.analysis().getNetTotal());
  }

  /** Returns the labels, sorted by name. */
  public List<Label> getLabels() {
    return report.analysis().labelTable().rows().stream()
        .map(
            row ->
                new Label(
                    row.name(),
                    row.kind() == LabelKind.TRANSACTION,
                    row.kind() == LabelKind.SUB_RESULT,
                    new Statistics(row.statistics())))
        .toList();
  }

  public List<Check> getChecks() {
    return report.gateEvaluation().results().stream()
        .map(
            result ->
                new Check(
                    result.gate().getRule(),
                    result.getTargetName(),
                    result.actualValue(),
                    Status.of(result.status()),
                    result.gate().isWarning()))
        .toList();
  }

  /** Returns the capacity; empty if the test has one load step, or none is acceptable. */
  public Optional<Capacity> findCapacity() {
    return Optional.ofNullable(report.diagnosis().capacity())
        .map(
            capacity ->
                new Capacity(
                    capacity.step().period().threadCount(),
                    capacity.step().computeSuccessThroughput(),
                    capacity.isLimitReached()));
  }

  /** Returns the messages of the findings. */
  public List<String> getFindings() {
    return report.findings().messages();
  }
}
