package jtlanalyze.report;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.OptionalAggregation;
import jtlanalyze.chart.Chart;
import jtlanalyze.concurrent.AsyncJob;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.JunitReportRenderer;
import jtlanalyze.output.ReportOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.format.OutputFormat;
import jtlanalyze.report.chart.ChartContext;
import jtlanalyze.report.chart.ChartKind;
import jtlanalyze.report.chart.LoadPlotFactory;

/** Writes all report files of a test. Reusable across tests and thread-safe. */
public record FullReportWriter(
    ExecutionContext context, Set<ChartKind> chartKinds, ChartFileWriter chartWriter) {

  /** Writes {@code report}, whose analysis must include every {@link OptionalAggregation}. */
  public void writeReport(AnalysisReport report, ReportOutput output) {
    // With many labels these are the longest jobs, so they start first.
    List<AsyncJob<String>> fileJobs =
        List.of(
            startFileJob("summary.json", () -> OutputFormat.JSON.renderReport(report), output),
            startFileJob("report.txt", () -> OutputFormat.TEXT.renderReport(report), output),
            startFileJob("statistics.csv", () -> OutputFormat.CSV.renderReport(report), output),
            startFileJob(
                "statistics.json",
                () -> JmeterStatisticsRenderer.renderStatistics(report),
                output));
    ChartContext chartContext = report.createChartContext();
    List<Chart> charts =
        context
            .mapInParallel(List.copyOf(chartKinds), kind -> kind.createCharts(chartContext))
            .stream()
            .flatMap(List::stream)
            .toList();
    List<AsyncJob<Chart>> renderJobs =
        charts.stream()
            .map(chart -> startTimedJob(chart.name(), () -> writeChart(chart, output)))
            .toList();
    writeSmallFiles(report, output);
    // The HTML page depends on whether PNG rendering works, which the first job determines.
    renderJobs.stream().findFirst().ifPresent(AsyncJob::awaitResult);
    context
        .getProfiler()
        .runSection(
            "index.html",
            () ->
                HtmlReportWriter.createPage(report, chartContext, charts, chartWriter)
                    .writeFiles(output));
    AsyncJob.runPendingJobs(fileJobs);
    AsyncJob.awaitResults(renderJobs);
    AsyncJob.awaitResults(fileJobs);
  }

  private static void writeSmallFiles(AnalysisReport report, ReportOutput output) {
    Analysis analysis = report.analysis();
    output.writeText("summary.md", OutputFormat.MARKDOWN.renderReport(report));
    DiagnosisWriter.writeDataFiles(analysis, report.diagnosis(), output);
    if (!analysis.requestRateLevels().isEmpty()) {
      ChartFileWriter.writeSeriesCsv(
          "requests-per-interval",
          LoadPlotFactory.createRequestCountSeries(analysis.perSecondStatistics()),
          output);
    }
    if (report.gateEvaluation().hasResults()) {
      output.writeText(
          "junit.xml",
          JunitReportRenderer.renderReport(
              List.of(
                  GateTestSuiteFactory.createTestSuite(report.title(), report.gateEvaluation()))));
    }
  }

  private AsyncJob<String> startFileJob(
      String fileName, Supplier<TextContent> contentSupplier, ReportOutput output) {
    return startTimedJob(
        fileName,
        () -> {
          output.writeText(fileName, contentSupplier.get());
          return fileName;
        });
  }

  private <T> AsyncJob<T> startTimedJob(String sectionName, Supplier<T> task) {
    return context.startJob(context.getProfiler().wrapInSection(sectionName, task));
  }

  private Chart writeChart(Chart chart, ReportOutput output) {
    chartWriter.writeChart(chart, output);
    return chart;
  }

  /** Loads the graphics classes and the font in the background while the input is being read. */
  public void preloadChartRenderer() {
    if (!chartKinds.isEmpty()) {
      chartWriter.preloadRenderer(context);
    }
  }
}
