package jtlanalyze.report;

import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.gate.GateEvaluation;
import jtlanalyze.gate.GateResult;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.output.JunitReportRenderer.TestCase;
import jtlanalyze.output.JunitReportRenderer.TestStatus;
import jtlanalyze.output.JunitReportRenderer.TestSuite;

/** Converts gate results to JUnit test cases. */
public final class GateTestSuiteFactory {
  private GateTestSuiteFactory() {}

  /** Creates a suite with one test case per rule and label. */
  public static TestSuite createTestSuite(String name, GateEvaluation gateEvaluation) {
    String errorMessage =
        String.join(" ", Diagnostic.formatMessages(gateEvaluation.blockingIssues()));
    String warningMessage =
        String.join(" ", Diagnostic.formatMessages(gateEvaluation.listAllIssues()));
    return new TestSuite(
        name,
        gateEvaluation.results().stream()
            .map(
                gateResult ->
                    createTestCase(
                        gateResult, gateResult.gate().isWarning() ? warningMessage : errorMessage))
            .toList());
  }

  private static TestCase createTestCase(GateResult gateResult, String errorMessage) {
    String rule = gateResult.gate().getRule();
    String target = ReportTableFactory.formatGateTarget(gateResult);
    String name = rule + " (" + target + ")";
    String resultMessage =
        target
            + ": "
            + gateResult.gate().getMetric().heading()
            + " is "
            + gateResult.formatActualValue()
            + "; the rule is "
            + rule;
    if (gateResult.gate().isWarning()) {
      // JUnit has no warning status. A skipped test is visible, and fails no build.
      return new TestCase(
          "Warning: " + name,
          gateResult.status() == EvaluationStatus.PASSED ? TestStatus.PASSED : TestStatus.SKIPPED,
          gateResult.status() == EvaluationStatus.UNDECIDED
              ? "Not evaluated: " + errorMessage
              : resultMessage);
    }
    return switch (gateResult.status()) {
      case PASSED -> new TestCase(name, TestStatus.PASSED, resultMessage);
      case FAILED -> new TestCase(name, TestStatus.FAILED, resultMessage);
      case UNDECIDED -> new TestCase(name, TestStatus.ERROR, "No verdict: " + errorMessage);
    };
  }
}
