package jtlanalyze.gate;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.quality.MalformedRowLimit;
import jtlanalyze.text.NumberFormatter;

/**
 * The results of all gates for one test. Warnings are among the results, but never affect the
 * status.
 *
 * @param results empty if there are no rules
 * @param blockingIssues the reasons why the status is UNDECIDED
 * @param warningIssues the other reasons why a warning rule could not be evaluated
 */
public record GateEvaluation(
    List<GateResult> results, List<Diagnostic> blockingIssues, List<Diagnostic> warningIssues) {
  public static final GateEvaluation NONE = new GateEvaluation(List.of(), List.of());

  public GateEvaluation(List<GateResult> results, List<Diagnostic> blockingIssues) {
    this(results, blockingIssues, List.of());
  }

  /** Evaluates {@code gates} on a test without server metrics. */
  public static GateEvaluation of(
      List<Gate> gates, Analysis analysis, MalformedRowLimit malformedRowLimit) {
    return new TransactionCoverageChecker(analysis.labelTable(), analysis.filter())
        .checkEvaluation(
            of(
                gates,
                analysis.labelTable(),
                analysis.dataQuality().findBlockingIssues(malformedRowLimit)));
  }

  static GateEvaluation of(
      List<Gate> gates, LabelTable labels, List<? extends Diagnostic> dataQualityIssues) {
    return new GateEvaluator(labels, ServerMetricEvaluator.EMPTY, null)
        .evaluateGates(gates, dataQualityIssues);
  }

  /** Whether there is a verdict, which requires a rule that is not a warning. */
  public boolean hasGates() {
    return results.stream().anyMatch(result -> !result.gate().isWarning());
  }

  public boolean hasResults() {
    return !results.isEmpty();
  }

  public List<GateResult> listResults(GateLevel level) {
    return results.stream().filter(result -> result.gate().getLevel() == level).toList();
  }

  public List<Diagnostic> listAllIssues() {
    return Stream.concat(blockingIssues.stream(), warningIssues.stream()).toList();
  }

  /** Returns the most severe status of the results that are not warnings. */
  public EvaluationStatus getStatus() {
    return listResults(GateLevel.ERROR).stream()
        .map(GateResult::status)
        .max(Comparator.naturalOrder())
        .orElse(EvaluationStatus.PASSED);
  }

  /** Returns a one-line summary with the status and the numbers of failed results and warnings. */
  public String formatHeadline() {
    if (!hasGates()) {
      return countWarnings() == 0
          ? "No warnings"
          : "WARNING: "
              + NumberFormatter.formatInteger(countWarnings())
              + " of "
              + NumberFormatter.formatCount(results.size(), "warning check")
              + " did not pass";
    }
    List<GateResult> checks = listResults(GateLevel.ERROR);
    long failedCount =
        checks.stream().filter(result -> result.status() == EvaluationStatus.FAILED).count();
    String checkCountText = NumberFormatter.formatCount(checks.size(), "check");
    return switch (getStatus()) {
          case PASSED ->
              "PASSED: "
                  + (checks.size() == 1 ? "the check passed" : "all " + checkCountText + " passed");
          case FAILED ->
              "FAILED: "
                  + NumberFormatter.formatInteger(failedCount)
                  + " of "
                  + checkCountText
                  + " failed";
          case UNDECIDED -> "NO VERDICT: not every check could be evaluated";
        }
        + formatWarningSuffix();
  }

  /** Formats the number of warnings for the end of a headline; empty if there are none. */
  String formatWarningSuffix() {
    return countWarnings() == 0
        ? ""
        : "; " + NumberFormatter.formatCount(countWarnings(), "warning");
  }

  private long countWarnings() {
    return listResults(GateLevel.WARNING).stream()
        .filter(result -> result.status() != EvaluationStatus.PASSED)
        .count();
  }
}
