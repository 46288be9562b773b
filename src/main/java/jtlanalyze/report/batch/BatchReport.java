package jtlanalyze.report.batch;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.gate.GateResult;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.ReportOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.DocumentWriter;
import jtlanalyze.output.format.OutputFormat;
import jtlanalyze.output.format.Report;
import jtlanalyze.output.html.PageOptions;
import jtlanalyze.report.ReportTableFactory;
import jtlanalyze.text.NumberFormatter;
import org.jspecify.annotations.Nullable;

/**
 * The aggregate report of a batch.
 *
 * @param runs sorted by start time; runs without timestamps come last
 * @param histories the trends of the tests that have enough runs
 * @param skippedFiles candidate files that are not result files
 */
public record BatchReport(
    String title,
    AnalysisSettings settings,
    List<BatchRun> runs,
    List<BatchHistory> histories,
    List<SkippedFile> skippedFiles)
    implements Report {

  /** A skipped input file. {@code reason} is a sentence that starts with the file name. */
  public record SkippedFile(String fileName, String reason) {}

  /** With a null {@code chartWriter}, trends are written as data and no chart is drawn. */
  public void writeAllFiles(
      ExecutionContext context, ReportOutput output, @Nullable ChartFileWriter chartWriter) {
    BatchPageWriter.writePage(context, this, chartWriter, output);
    output.writeText("report.txt", OutputFormat.TEXT.renderReport(this));
    output.writeText("summary.md", OutputFormat.MARKDOWN.renderReport(this));
    output.writeText("index.json", renderJson());
    output.writeText("index.csv", renderCsv());
    output.writeText("junit.xml", BatchIndexRenderer.renderJunit(this));
  }

  @Override
  public TextContent renderPage(PageOptions options) {
    return BatchPageWriter.renderPage(this, options);
  }

  @Override
  public TextContent renderJson() {
    return BatchIndexRenderer.renderJson(this);
  }

  @Override
  public TextContent renderCsv() {
    return BatchIndexRenderer.renderCsv(this);
  }

  @Override
  public TextContent renderDocument(DocumentWriter writer, boolean includeWarnings) {
    writeSummary(writer);
    writer.writeHeading("Runs", formatUnitsNote());
    writer.writeTable(
        BatchTableFactory.createRunTable(this, selectLatestRuns(writer.getRowLimit(30))));
    return TextContent.of(writer.renderText());
  }

  /** Writes the title, the status and the message lists. */
  void writeSummary(DocumentWriter writer) {
    writer.writeTitle(title, formatMetadata());
    writer.writeNote(settings.metadata().formatEntries());
    // A regression does not fail the batch, but must not be displayed as PASSED.
    boolean hasRegression =
        getStatus() == EvaluationStatus.PASSED
            && (runs.stream().anyMatch(BatchRun::hasRegressed)
                || histories.stream().anyMatch(BatchHistory::hasRegressed));
    writer.writeStatus(hasRegression ? EvaluationStatus.UNDECIDED : getStatus(), formatHeadline());
    collectMessagesByHeading()
        .forEach(
            (heading, items) -> {
              writer.writeHeading(heading, "");
              int visibleItemCount = Math.min(items.size(), writer.getRowLimit(10));
              writer.writeBulletList(items.subList(0, visibleItemCount));
              writer.writeNote(
                  visibleItemCount < items.size()
                      ? "… and "
                          + NumberFormatter.formatInteger(items.size() - visibleItemCount)
                          + " more"
                      : "");
            });
    BatchHistory.writeSection(writer, histories);
  }

  /** Returns the most severe file status, or UNDECIDED if {@code runs} is empty. */
  public EvaluationStatus getStatus() {
    return runs.stream()
        .map(run -> run.file().getStatus())
        .max(Comparator.naturalOrder())
        .orElse(EvaluationStatus.UNDECIDED);
  }

  private List<String> formatMetadata() {
    List<String> metadata =
        new ArrayList<>(List.of(NumberFormatter.formatCount(runs.size(), "result file")));
    if (getTestCount() > 1) {
      metadata.add(NumberFormatter.formatCount(getTestCount(), "test"));
    }
    return metadata;
  }

  int getTestCount() {
    return runs.stream().mapToInt(BatchRun::testNumber).max().orElse(0);
  }

  String formatUnitsNote() {
    return "net totals; times in ms, percentiles by the " + settings.percentileMethod() + " method";
  }

  /** Formats the batch status, followed by the file count per status and the regression count. */
  private String formatHeadline() {
    List<String> parts = new ArrayList<>();
    for (EvaluationStatus status : EvaluationStatus.values()) {
      long fileCount = runs.stream().filter(run -> run.file().getStatus() == status).count();
      if (fileCount > 0) {
        parts.add(
            NumberFormatter.formatInteger(fileCount)
                + switch (status) {
                  case PASSED -> " ok";
                  case FAILED -> " failed a gate";
                  case UNDECIDED -> " with an error";
                });
      }
    }
    boolean hasGates = runs.stream().anyMatch(run -> run.file().gateEvaluation().hasGates());
    long regressedTestCount = histories.stream().filter(BatchHistory::hasRegressed).count();
    long regressedRunCount = runs.stream().filter(BatchRun::hasRegressed).count();
    return switch (getStatus()) {
          case PASSED -> hasGates ? "PASSED: " : "DONE: ";
          case FAILED -> "FAILED: ";
          case UNDECIDED -> "INCOMPLETE: ";
        }
        + String.join(", ", parts)
        + (regressedRunCount > 0
            ? "; "
                + NumberFormatter.formatInteger(regressedRunCount)
                + " regressed from the run before"
            : "")
        + (regressedTestCount > 0
            ? "; "
                + NumberFormatter.formatCount(regressedTestCount, "test")
                + " worse than the reference level"
            : "");
  }

  /** Returns the non-empty message lists, keyed by section heading. */
  private Map<String, List<String>> collectMessagesByHeading() {
    List<String> errors = new ArrayList<>();
    List<String> gateFailures = new ArrayList<>();
    List<String> ruleWarnings = new ArrayList<>();
    List<String> regressions = new ArrayList<>();
    for (BatchRun run : runs) {
      BatchFileSummary file = run.file();
      errors.addAll(formatErrors(file));
      file.gateEvaluation()
          .warningIssues()
          .forEach(issue -> ruleWarnings.add(file.name() + ": " + issue.formatMessage()));
      for (GateResult gateResult : file.gateEvaluation().results()) {
        if (gateResult.status() == EvaluationStatus.FAILED) {
          (gateResult.gate().isWarning() ? ruleWarnings : gateFailures)
              .add(
                  file.name()
                      + ": "
                      + gateResult.gate().getRule()
                      + " ("
                      + ReportTableFactory.formatGateTarget(gateResult)
                      + ": "
                      + gateResult.formatActualValue()
                      + ")");
        }
      }
      BatchRun.PreviousRunComparison comparison = run.previousRunComparison();
      if (comparison != null && run.hasRegressed()) {
        regressions.add(
            file.name()
                + ", against "
                + comparison.previousRunName()
                + ": "
                + comparison.regressionDetails());
      }
    }
    Map<String, List<String>> messagesByHeading = new LinkedHashMap<>();
    messagesByHeading.put("Errors", errors);
    messagesByHeading.put("Failed gates", gateFailures);
    messagesByHeading.put("Warnings from rules", ruleWarnings);
    messagesByHeading.put("Regressions", regressions);
    messagesByHeading.put(
        "Missing data",
        runs.stream()
            .flatMap(run -> run.file().dataLosses().stream())
            .map(Diagnostic::formatMessage)
            .toList());
    messagesByHeading.put("Skipped", skippedFiles.stream().map(SkippedFile::reason).toList());
    messagesByHeading.values().removeIf(List::isEmpty);
    return messagesByHeading;
  }

  /** Returns the reasons for the "error" status of {@code file}. Each contains the file name. */
  public static List<String> formatErrors(BatchFileSummary file) {
    return file.gateEvaluation().blockingIssues().stream()
        .map(Diagnostic::formatMessage)
        .map(message -> message.contains(file.name()) ? message : file.name() + ": " + message)
        .toList();
  }

  /**
   * Returns at most {@code maxRunCount} runs: the latest timestamped runs, then those without
   * timestamps.
   */
  List<BatchRun> selectLatestRuns(int maxRunCount) {
    int timestampedRunCount = (int) runs.stream().filter(run -> run.testNumber() > 0).count();
    int firstIndex = Math.max(0, timestampedRunCount - maxRunCount);
    return runs.stream().skip(firstIndex).limit(maxRunCount).toList();
  }
}
