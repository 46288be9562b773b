package jtlanalyze.report.batch;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricRegistry;
import jtlanalyze.model.TimeRange;
import jtlanalyze.output.CsvOutput;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.JunitReportRenderer;
import jtlanalyze.output.TextContent;
import jtlanalyze.report.GateTestSuiteFactory;
import jtlanalyze.report.JsonReportRenderer;
import jtlanalyze.text.TimeFormatter;

/** Renders the index of a batch in the machine-readable formats: JSON, CSV and JUnit XML. */
public final class BatchIndexRenderer {
  private BatchIndexRenderer() {}

  public static TextContent renderJson(BatchReport batch) {
    return JsonOutput.renderIndented(
        json -> {
          JsonOutput.writeMetadata(json, batch.settings().metadata());
          json.writeStringField("percentileMethod", batch.settings().percentileMethod().toString());
          JsonOutput.writeObjectArray(json, "files", batch.runs(), run -> writeRun(json, run));
          JsonOutput.writeObjectArray(
              json, "histories", batch.histories(), history -> history.writeFields(json));
          JsonOutput.writeObjectArray(
              json,
              "passedOver",
              batch.skippedFiles(),
              skippedFile -> {
                json.writeStringField("file", skippedFile.fileName());
                json.writeStringField("reason", skippedFile.reason());
              });
        });
  }

  /** Renders one row per file, with the metrics of its net total. */
  public static TextContent renderCsv(BatchReport batch) {
    List<Metric> metrics = BatchFileSummary.listMetrics(batch.settings());
    List<String> header = new ArrayList<>(List.of("file", "status", "start", "test", "trend"));
    metrics.forEach(metric -> header.add(metric.key()));
    header.add("percentileMethod");
    List<Metric> trailingMetrics = new MetricRegistry(batch.settings()).listTrailingMetrics();
    trailingMetrics.forEach(metric -> header.add(metric.key()));
    return CsvOutput.renderCsv(
        header,
        csv -> {
          for (BatchRun run : batch.runs()) {
            BatchFileSummary file = run.file();
            TimeRange timeRange = file.getTimeRange();
            BatchRun.PreviousRunComparison comparison = run.previousRunComparison();
            List<String> cells =
                new ArrayList<>(List.of(CsvOutput.escapeText(file.name()), file.getStatusKey()));
            cells.add(timeRange == null ? "" : TimeFormatter.formatIsoInstant(timeRange.startMs()));
            cells.add(run.testNumber() == 0 ? "" : Integer.toString(run.testNumber()));
            cells.add(comparison == null ? "" : comparison.outcome().getKey());
            Consumer<Metric> cellAppender =
                metric -> cells.add(CsvOutput.formatNumber(file.getNetTotalValue(metric)));
            metrics.forEach(cellAppender);
            cells.add(batch.settings().percentileMethod().toString());
            trailingMetrics.forEach(cellAppender);
            csv.writeRow(cells.toArray(String[]::new));
          }
        });
  }

  /**
   * Renders one test suite per file: its gate results or, without gates, one test case that reports
   * whether the file was analyzed.
   */
  static TextContent renderJunit(BatchReport batch) {
    return JunitReportRenderer.renderReport(
        batch.runs().stream().map(run -> createTestSuite(run.file())).toList());
  }

  private static JunitReportRenderer.TestSuite createTestSuite(BatchFileSummary file) {
    JunitReportRenderer.TestSuite ruleSuite =
        GateTestSuiteFactory.createTestSuite(file.name(), file.gateEvaluation());
    if (file.gateEvaluation().hasGates()) {
      return ruleSuite;
    }
    boolean isAnalyzed = file.gateEvaluation().blockingIssues().isEmpty();
    return new JunitReportRenderer.TestSuite(
        file.name(),
        Stream.concat(
                Stream.of(
                    new JunitReportRenderer.TestCase(
                        "Can be analyzed",
                        isAnalyzed
                            ? JunitReportRenderer.TestStatus.PASSED
                            : JunitReportRenderer.TestStatus.ERROR,
                        String.join(
                            " ",
                            Diagnostic.formatMessages(
                                isAnalyzed
                                    ? file.warnings()
                                    : file.gateEvaluation().blockingIssues())))),
                ruleSuite.testCases().stream())
            .toList());
  }

  private static void writeRun(JsonGenerator json, BatchRun run) throws IOException {
    BatchFileSummary file = run.file();
    BatchFileSummary.Totals totals = file.totals();
    TimeRange timeRange = file.getTimeRange();
    BatchRun.PreviousRunComparison comparison = run.previousRunComparison();
    json.writeStringField("file", file.name());
    json.writeStringField("status", file.getStatusKey());
    json.writeStringField("report", file.reportDirectory());
    json.writeStringField(
        "start", timeRange == null ? null : TimeFormatter.formatIsoInstant(timeRange.startMs()));
    json.writeStringField(
        "end", timeRange == null ? null : TimeFormatter.formatIsoInstant(timeRange.endMs()));
    JsonOutput.writeNumber(json, "test", run.testNumber() == 0 ? Double.NaN : run.testNumber());
    json.writeStringField("previous", comparison == null ? null : comparison.previousRunName());
    json.writeStringField("trend", comparison == null ? null : comparison.outcome().getKey());
    JsonReportRenderer.writeGateEvaluation(json, file.gateEvaluation());
    JsonOutput.writeStringArray(json, "warnings", Diagnostic.formatMessages(file.warnings()));
    json.writeFieldName("total");
    json.writeRawValue(totals == null ? "null" : totals.totalJson());
    json.writeFieldName("netTotal");
    json.writeRawValue(totals == null ? "null" : totals.netTotalJson());
  }
}
