package jtlanalyze.gate;

import java.util.List;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.model.EvaluationStatus;

/**
 * The gate evaluation at the end of watch mode.
 *
 * @param results the results for the whole test; only warnings if gates were evaluated per interval
 * @param violations the longest violation of each gate that failed in any interval
 * @param blockingIssues the reasons why a gate could not be evaluated
 * @param warningIssues the reasons why a warning rule could not be evaluated
 */
public record WatchEvaluation(
    EvaluationStatus status,
    String headline,
    List<GateResult> results,
    List<ViolationPeriod> violations,
    List<Diagnostic> blockingIssues,
    List<Diagnostic> warningIssues) {}
