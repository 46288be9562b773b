package jtlanalyze.report.comparison;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.comparison.NoVerdictReason;
import jtlanalyze.comparison.OutcomeCounts;
import jtlanalyze.comparison.Tolerance;
import jtlanalyze.comparison.Verdict;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.model.LabelKey;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.JunitReportRenderer;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.DocumentWriter;
import org.jspecify.annotations.Nullable;

/** Renders the {@link Verdict} of a comparison or a trend, consistently in all formats. */
public final class VerdictRenderer {
  private VerdictRenderer() {}

  /** Writes the keys "verdict", "tolerance", "reasons", "problems" and "warnings". */
  public static void writeJsonFields(JsonGenerator json, Verdict verdict, Tolerance tolerance)
      throws IOException {
    json.writeStringField(
        "verdict", verdict.blockingIssues().isEmpty() ? verdict.outcome().getKey() : null);
    JsonOutput.writeObject(
        json,
        "tolerance",
        unused -> {
          JsonOutput.writeNumber(json, "percent", tolerance.relativePercent());
          JsonOutput.writeNumber(json, "ms", tolerance.absoluteMs());
          JsonOutput.writeNumber(json, "errorPoints", tolerance.errorRatePoints());
        });
    JsonOutput.writeStringArray(
        json,
        "reasons",
        verdict.listBlockingReasons().stream().map(NoVerdictReason::getKey).toList());
    JsonOutput.writeStringArray(
        json, "problems", Diagnostic.formatMessages(verdict.blockingIssues()));
    JsonOutput.writeStringArray(json, "warnings", Diagnostic.formatMessages(verdict.warnings()));
  }

  /** Renders {@code rowCases} or, without a verdict, one error named {@code errorCaseName}. */
  public static TextContent renderJunit(
      String title,
      Verdict verdict,
      String errorCaseName,
      Stream<JunitReportRenderer.TestCase> rowCases) {
    List<JunitReportRenderer.TestCase> testCases =
        verdict.blockingIssues().isEmpty()
            ? rowCases.toList()
            : List.of(
                new JunitReportRenderer.TestCase(
                    errorCaseName,
                    JunitReportRenderer.TestStatus.ERROR,
                    "No verdict: "
                        + String.join(" ", Diagnostic.formatMessages(verdict.blockingIssues()))));
    return JunitReportRenderer.renderReport(
        List.of(new JunitReportRenderer.TestSuite(title, testCases)));
  }

  public static JunitReportRenderer.TestCase createTestCase(
      String rowName, ComparisonOutcome outcome, String details) {
    return new JunitReportRenderer.TestCase(
        rowName,
        switch (outcome) {
          case REGRESSED -> JunitReportRenderer.TestStatus.FAILED;
          case IMPROVED, UNCHANGED -> JunitReportRenderer.TestStatus.PASSED;
          case INCONCLUSIVE, ADDED, REMOVED -> JunitReportRenderer.TestStatus.SKIPPED;
        },
        outcome.getKey() + ": " + details);
  }

  public static void writeStatus(DocumentWriter writer, Verdict verdict, OutcomeCounts counts) {
    writer.writeStatus(verdict.getStatus(), counts.formatHeadline(verdict));
    if (!verdict.blockingIssues().isEmpty()) {
      writer.writeBulletList(Diagnostic.formatMessages(verdict.blockingIssues()));
    }
  }

  public static void writeWarnings(DocumentWriter writer, Verdict verdict) {
    if (!verdict.warnings().isEmpty()) {
      writer.writeHeading("Warnings", "");
      writer.writeBulletList(Diagnostic.formatMessages(verdict.warnings()));
    }
  }

  /** Writes the keys "label" and "kind", unless {@code label} is null, and "verdict". */
  public static void writeRowIdentity(
      JsonGenerator json, @Nullable LabelKey label, ComparisonOutcome outcome) throws IOException {
    if (label != null) {
      json.writeStringField("label", label.name());
      json.writeStringField("kind", label.kind().getKey());
    }
    json.writeStringField("verdict", outcome.getKey());
  }
}
