package jtlanalyze.report.batch;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.comparison.Verdict;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.DocumentWriter;
import jtlanalyze.output.document.Table;
import jtlanalyze.report.trend.TrendTableFactory;
import jtlanalyze.trend.Trend;
import org.jspecify.annotations.Nullable;

/**
 * The summary that a batch retains of the trend of one test.
 *
 * @param reportDirectory relative to the batch's output directory; null if there is no report
 * @param regressions describes the first few regressed rows
 */
public record BatchHistory(
    int testNumber,
    @Nullable String reportDirectory,
    Verdict verdict,
    String headline,
    List<String> regressions) {
  private static final int MAX_LISTED_REGRESSIONS = 3;

  public static BatchHistory of(int testNumber, @Nullable String reportDirectory, Trend trend) {
    TrendTableFactory tableFactory = new TrendTableFactory(trend);
    return new BatchHistory(
        testNumber,
        reportDirectory,
        trend.verdict(),
        trend.outcomeCounts().formatHeadline(trend.verdict()),
        trend.sortRowsBySeverity().stream()
            .filter(row -> row.outcome() == ComparisonOutcome.REGRESSED)
            .limit(MAX_LISTED_REGRESSIONS)
            .map(row -> TrendTableFactory.formatRowName(row) + ": " + tableFactory.describeRow(row))
            .toList());
  }

  /** Writes a table that links each test's trend report, and the regressions. */
  static void writeSection(DocumentWriter writer, List<BatchHistory> histories) {
    if (histories.isEmpty()) {
      return;
    }
    writer.writeHeading("History", "the latest run against the earliest stable runs");
    writer.writeTable(
        Table.of(
            List.of(
                Table.Heading.createTextColumn("Test"), Table.Heading.createTextColumn("Verdict")),
            histories,
            Table.UNLIMITED_ROWS,
            history ->
                List.of(
                    Cell.ofText("Test " + history.testNumber)
                        .withLink(
                            history.reportDirectory == null
                                ? null
                                : history.reportDirectory + "/index.html"),
                    Cell.ofText(history.headline)
                        .withSeverity(history.hasRegressed() ? Cell.Severity.ERROR : null))));
    List<String> regressions =
        histories.stream().flatMap(history -> history.regressions.stream()).toList();
    if (!regressions.isEmpty()) {
      writer.writeBulletList(regressions);
    }
  }

  void writeFields(JsonGenerator json) throws IOException {
    json.writeNumberField("test", testNumber);
    json.writeStringField("report", reportDirectory);
    json.writeStringField(
        "verdict", verdict.blockingIssues().isEmpty() ? verdict.outcome().getKey() : null);
    JsonOutput.writeStringArray(
        json, "problems", Diagnostic.formatMessages(verdict.blockingIssues()));
    JsonOutput.writeStringArray(json, "regressions", regressions);
  }

  boolean hasRegressed() {
    return verdict.outcome() == ComparisonOutcome.REGRESSED;
  }
}
