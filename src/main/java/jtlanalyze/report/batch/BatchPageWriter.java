package jtlanalyze.report.batch;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.Series;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.model.TimeRange;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.ReportOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.html.HtmlDocumentWriter;
import jtlanalyze.output.html.PageOptions;
import org.jspecify.annotations.Nullable;

/** Writes the index.html and the trend charts of a batch. */
final class BatchPageWriter {
  /** With more distinct tests than this, the runs are unlikely to be repetitions. */
  private static final int MAX_CHARTED_TESTS = 20;

  private BatchPageWriter() {}

  static void writePage(
      ExecutionContext context,
      BatchReport batch,
      @Nullable ChartFileWriter chartWriter,
      ReportOutput output) {
    List<Chart> charts = createTrendCharts(batch);
    if (chartWriter == null) {
      for (Chart chart : charts) {
        ChartFileWriter.writeSeriesCsv(chart.name(), chart.plot().exportedSeries(), output);
      }
    } else {
      chartWriter.writeCharts(context, charts, output);
    }
    createPage(batch, charts, chartWriter).writeFiles(output);
  }

  static TextContent renderPage(BatchReport batch, PageOptions options) {
    ChartFileWriter chartWriter = options.hasCharts() ? options.chartWriter() : null;
    return TextContent.of(createPage(batch, createTrendCharts(batch), chartWriter).renderText());
  }

  private static HtmlDocumentWriter createPage(
      BatchReport batch, List<Chart> charts, @Nullable ChartFileWriter chartWriter) {
    HtmlDocumentWriter page = new HtmlDocumentWriter();
    batch.writeSummary(page);
    page.writeHeading("Trends", "");
    if (charts.isEmpty()) {
      page.writeNote("A trend needs two runs with timestamps that share most of their labels.");
    } else if (chartWriter == null) {
      page.writeFileLinks(charts.stream().map(chart -> "data/" + chart.name() + ".csv").toList());
    } else {
      page.writeCharts(charts, chartWriter);
    }
    page.writeHeading("Runs", batch.formatUnitsNote());
    List<BatchRun> visibleRuns = batch.selectLatestRuns(page.getRowLimit(0));
    page.writeTable(
        "run-table",
        BatchTableFactory.createRunTable(batch, visibleRuns),
        visibleRuns.stream().map(run -> requireNonNullElse(formatReportLink(run), "")).toList());
    page.writeHeading("Files", "");
    page.writeFileLinks(
        List.of("report.txt", "summary.md", "index.json", "index.csv", "junit.xml"));
    return page;
  }

  private static @Nullable String formatReportLink(BatchRun run) {
    String reportDirectory = run.file().reportDirectory();
    return reportDirectory == null ? null : reportDirectory + "/index.html";
  }

  private static List<Chart> createTrendCharts(BatchReport batch) {
    Map<Integer, List<TrendChartFactory.RunMetrics>> runsByTestNumber = new TreeMap<>();
    for (BatchRun run : batch.runs()) {
      TimeRange timeRange = run.file().getTimeRange();
      if (timeRange != null) {
        runsByTestNumber
            .computeIfAbsent(run.testNumber(), unused -> new ArrayList<>())
            .add(
                new TrendChartFactory.RunMetrics(
                    new Series.PointLabel(run.file().name(), formatReportLink(run)),
                    timeRange.startMs(),
                    run.hasRegressed(),
                    run.file()::getNetTotalValue));
      }
    }
    return runsByTestNumber.entrySet().stream()
        .filter(testEntry -> testEntry.getValue().size() > 1)
        .sorted(Comparator.comparingInt(testEntry -> -testEntry.getValue().size()))
        .limit(MAX_CHARTED_TESTS)
        .flatMap(
            testEntry ->
                new TrendChartFactory(testEntry.getValue(), batch.settings())
                    .createCharts(runsByTestNumber.size() > 1 ? testEntry.getKey() : 0).stream())
        .toList();
  }
}
