package jtlanalyze.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.chart.Chart;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.html.HtmlDocumentWriter;
import jtlanalyze.output.html.PageData;
import jtlanalyze.output.html.PageOptions;
import jtlanalyze.report.chart.ChartContext;
import jtlanalyze.report.chart.ChartKind;
import jtlanalyze.report.chart.ThreadOverlayFactory;

/** Writes the HTML page of a single test. */
public final class HtmlReportWriter {
  private static final int MAX_ERROR_ROW_COUNT = 200;
  private static final String TIMELINE_HEADING = "Timeline";

  /** The sections at the top of the page, in order. */
  private static final List<String> LEADING_HEADINGS =
      List.of("Findings", "Warnings", TIMELINE_HEADING);

  /** The charts that follow the findings; the others follow the tables. */
  private static final Set<String> TIMELINE_CHART_NAMES =
      Set.of(ChartKind.PERCENTILES_OVER_TIME.toString(), ChartKind.TOTAL_PER_SECOND.toString());

  private HtmlReportWriter() {}

  /** Renders {@code report}, whose analysis must include the chart data, as one file. */
  static TextContent renderPage(AnalysisReport report, PageOptions options) {
    ChartContext chartContext = report.createChartContext();
    List<Chart> charts =
        Arrays.stream(ChartKind.values())
            .filter(kind -> options.chartNames().contains(kind.toString()))
            .flatMap(kind -> kind.createCharts(chartContext).stream())
            .toList();
    return TextContent.of(
        createPage(report, chartContext, charts, options.chartWriter()).renderText());
  }

  static HtmlDocumentWriter createPage(
      AnalysisReport report,
      ChartContext chartContext,
      List<Chart> charts,
      ChartFileWriter chartWriter) {
    Analysis analysis = report.analysis();
    ReportTableFactory tables = new ReportTableFactory(analysis);
    HtmlDocumentWriter page = new HtmlDocumentWriter();
    OverviewWriter.writeTitleAndGates(report, page);
    BatchRegression.writeBanner(report, page);
    if (!report.gateEvaluation().hasGates()) {
      page.writeMissingStatus(
          "No gates were set. For a verdict, add one, such as --gate 'p95<500ms'.");
    }
    page.writeMetricTiles(formatSummaryMetrics(analysis));
    OverviewWriter.writeSummary(report, page, true);
    DiagnosisWriter diagnosisWriter = new DiagnosisWriter(analysis, report.diagnosis(), page, true);
    diagnosisWriter.writeLoadSections();
    page.writeHeading("Labels", "");
    page.writeNote(chartContext.formatLabelLimitNote());
    page.writeTable("label-table", tables.createLabelTable(page.getRowLimit(0)), List.of());
    OverviewWriter.writeThreadGroups(analysis, page);
    if (!analysis.errors().isEmpty()) {
      page.writeHeading("Errors", OverviewWriter.formatPopulationSubtitle(analysis));
      page.writeTable(
          new ErrorTableFactory(analysis, report.diagnosis()).createTable(MAX_ERROR_ROW_COUNT));
      page.writeHeading(
          "Successes and failures", analysis.labelTable().hasDistinctNetTotal() ? "net total" : "");
      page.writeTable(tables.createSuccessFailureTable());
    }
    Predicate<Chart> isInTimeline = chart -> TIMELINE_CHART_NAMES.contains(chart.name());
    writeChartSection(
        page, TIMELINE_HEADING, charts.stream().filter(isInTimeline).toList(), chartWriter);
    writeChartSection(
        page, "Charts", charts.stream().filter(isInTimeline.negate()).toList(), chartWriter);
    diagnosisWriter.writeDetailSections();
    page.writeHeading("Files", "");
    List<String> linkedFileNames =
        new ArrayList<>(
            List.of(
                "report.txt", "summary.json", "summary.md", "statistics.csv", "statistics.json"));
    if (report.gateEvaluation().hasResults()) {
      linkedFileNames.add("junit.xml");
    }
    page.writeFileLinks(linkedFileNames);
    page.moveSectionsToTop(LEADING_HEADINGS);
    new LabelDetailsWriter(analysis, report.diagnosis(), chartContext, page.getRowLimit(0))
        .writeTo(page.getData());
    addZoomData(page.getData(), chartContext, charts);
    return page;
  }

  private static void writeChartSection(
      HtmlDocumentWriter page, String heading, List<Chart> charts, ChartFileWriter chartWriter) {
    if (!charts.isEmpty()) {
      page.writeHeading(heading, "");
      page.writeCharts(charts, chartWriter);
    }
  }

  /** Adds the thread overlay, and the narrower buckets of it and of {@code charts}. */
  private static void addZoomData(PageData data, ChartContext chartContext, List<Chart> charts) {
    List<Chart> threadCharts = ThreadOverlayFactory.createChart(chartContext).stream().toList();
    threadCharts.forEach(data::setThreadChart);
    List<Chart> detailCharts =
        new ArrayList<>(
            chartContext.createDetailCharts(
                threadCharts, (name, context) -> ThreadOverlayFactory.createChart(context)));
    detailCharts.addAll(
        chartContext.createDetailCharts(
            charts,
            (name, context) ->
                ChartKind.findByName(name).flatMap(kind -> kind.createChart(context))));
    data.setDetailCharts(detailCharts);
  }

  private static Map<String, String> formatSummaryMetrics(Analysis analysis) {
    SampleStatistics netTotal = analysis.getNetTotal();
    Map<String, Metric> metricsByCaption = new LinkedHashMap<>();
    metricsByCaption.put(
        analysis.labelTable().hasDistinctNetTotal() ? "Requests (net)" : "Requests", Metric.COUNT);
    metricsByCaption.put("Errors", Metric.ERROR_PERCENT);
    metricsByCaption.put("Throughput", Metric.THROUGHPUT);
    Metric.createPercentileMetrics(analysis.settings())
        .forEach(metric -> metricsByCaption.put(metric.heading(), metric));
    metricsByCaption.put("Apdex", Metric.createApdexMetric(analysis.settings().apdexThresholds()));
    Map<String, String> valuesByCaption = new LinkedHashMap<>();
    metricsByCaption.forEach(
        (caption, metric) -> {
          if (!Double.isNaN(metric.computeValue(netTotal))) {
            valuesByCaption.put(
                caption, metric.unit().formatWithSuffix(metric.computeValue(netTotal)));
          }
        });
    return valuesByCaption;
  }
}
