package jtlanalyze.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.TotalBreakdowns;
import jtlanalyze.baseline.BaselineWriter;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.filter.FilterTerm;
import jtlanalyze.finding.Findings;
import jtlanalyze.finding.result.Saturation;
import jtlanalyze.gate.GateEvaluation;
import jtlanalyze.gate.GateLevel;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.TimeRange;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.text.TimeFormatter;
import org.jspecify.annotations.Nullable;

/** Renders summary.json. Users store it as a baseline, so keys may be added but never changed. */
public final class JsonReportRenderer {

  private JsonReportRenderer() {}

  public static TextContent renderReport(AnalysisReport report) {
    Analysis analysis = report.analysis();
    StatisticsJsonWriter statisticsWriter = new StatisticsJsonWriter(analysis.settings());
    return JsonOutput.renderIndented(
        json -> {
          DiagnosisJsonWriter diagnosisWriter =
              new DiagnosisJsonWriter(
                  json, report.diagnosis(), analysis.settings(), statisticsWriter);
          json.writeNumberField("schema", BaselineWriter.SCHEMA_VERSION);
          json.writeStringField("title", report.title());
          JsonOutput.writeMetadata(json, analysis.settings().metadata());
          writeGateEvaluation(json, report.gateEvaluation());
          json.writeStringField(
              "percentileMethod", analysis.settings().percentileMethod().toString());
          json.writeStringField("population", analysis.settings().population().toString());
          writeTimeRange(json, analysis.getRuns().getOverallRange());
          JsonOutput.writeNumber(
              json,
              "peakThreads",
              analysis.peakThreadCount() > 0 ? analysis.peakThreadCount() : Double.NaN);
          JsonOutput.writeObject(
              json, "source", unused -> writeInputSummary(json, analysis.inputSummary()));
          JsonOutput.writeStringArray(
              json,
              "filters",
              analysis.filter().listTerms().stream().map(FilterTerm::toString).toList());
          JsonOutput.writeStringArray(
              json, "warnings", Diagnostic.formatMessages(analysis.warnings()));
          writeFindings(json, report.findings());
          statisticsWriter.writeObject(json, "total", analysis.getTotal());
          statisticsWriter.writeObject(json, "netTotal", analysis.getNetTotal());
          json.writeStringField("netTotalKind", analysis.labelTable().findNetTotalKind().getKey());
          json.writeNumberField(
              "cutOffTransactions", analysis.labelTable().truncatedTransactionCount());
          List<LabelStatistics> rows = analysis.labelTable().listViewRows();
          JsonOutput.writeObjectArray(
              json,
              "labels",
              rows,
              row ->
                  JsonOutput.writeRepeatedFields(
                      json,
                      rows.size(),
                      unused -> {
                        statisticsWriter.writeLabelFields(json, row);
                        diagnosisWriter.writeLabelFields(row);
                      }));
          JsonOutput.writeObjectArray(
              json,
              "errors",
              analysis.errors(),
              error -> {
                json.writeStringField("error", error.message());
                json.writeNumberField("count", error.count());
                diagnosisWriter.writeErrorFields(error);
              });
          writeTotalBreakdowns(json, analysis.totalBreakdowns(), statisticsWriter);
          diagnosisWriter.writeTopLevelFields();
          BaselineWriter.writeBaseline(json, analysis);
        });
  }

  /** Writes the keys "verdict", "problems" and "gates", and "warningProblems" for warning rules. */
  public static void writeGateEvaluation(JsonGenerator json, GateEvaluation gateEvaluation)
      throws IOException {
    json.writeStringField(
        "verdict",
        gateEvaluation.hasGates()
            ? gateEvaluation.getStatus().name().toLowerCase(Locale.ROOT)
            : null);
    JsonOutput.writeStringArray(
        json, "problems", Diagnostic.formatMessages(gateEvaluation.blockingIssues()));
    if (!gateEvaluation.listResults(GateLevel.WARNING).isEmpty()) {
      JsonOutput.writeStringArray(
          json, "warningProblems", Diagnostic.formatMessages(gateEvaluation.warningIssues()));
    }
    JsonOutput.writeObjectArray(
        json,
        "gates",
        gateEvaluation.results(),
        gateResult -> {
          json.writeStringField("rule", gateResult.gate().getRule());
          json.writeStringField("label", gateResult.getTargetName());
          JsonOutput.writeNumber(json, "actual", gateResult.actualValue());
          json.writeBooleanField("passed", gateResult.status() == EvaluationStatus.PASSED);
          json.writeStringField("level", gateResult.gate().getLevel().getKey());
        });
  }

  private static void writeTotalBreakdowns(
      JsonGenerator json, TotalBreakdowns breakdowns, StatisticsJsonWriter statisticsWriter)
      throws IOException {
    JsonOutput.writeObjectArray(
        json,
        "threadGroups",
        breakdowns.threadGroups().groups(),
        group -> {
          json.writeStringField("threadGroup", group.key());
          statisticsWriter.writeFields(json, group.statistics());
        });
    JsonOutput.writeObjectArray(
        json,
        "runs",
        breakdowns.runs().groups(),
        run -> {
          writeTimeRange(json, run.key());
          statisticsWriter.writeFields(json, run.statistics());
        });
  }

  private static void writeFindings(JsonGenerator json, Findings findings) throws IOException {
    JsonOutput.writeStringArray(json, "findings", findings.messages());
    Saturation saturation = findings.saturation();
    if (saturation == null) {
      json.writeNullField("saturation");
      return;
    }
    JsonOutput.writeObject(
        json,
        "saturation",
        unused -> {
          json.writeNumberField("threads", saturation.threadCount());
          JsonOutput.writeNumber(json, "throughput", saturation.throughput());
        });
  }

  private static void writeTimeRange(JsonGenerator json, @Nullable TimeRange timeRange)
      throws IOException {
    json.writeStringField(
        "start", timeRange == null ? null : TimeFormatter.formatIsoInstant(timeRange.startMs()));
    json.writeStringField(
        "end", timeRange == null ? null : TimeFormatter.formatIsoInstant(timeRange.endMs()));
  }

  private static void writeInputSummary(JsonGenerator json, InputSummary inputSummary)
      throws IOException {
    JsonOutput.writeStringArray(json, "files", inputSummary.getFileNames());
    json.writeNumberField("rows", inputSummary.getRowCount());
    json.writeNumberField("skippedRows", inputSummary.getSkippedRowCount());
  }
}
