package jtlanalyze.report.trend;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jtlanalyze.chart.Chart;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.model.ReportMetadata;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.ReportOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.DocumentWriter;
import jtlanalyze.output.document.Table;
import jtlanalyze.output.format.Report;
import jtlanalyze.output.html.HtmlDocumentWriter;
import jtlanalyze.output.html.PageOptions;
import jtlanalyze.report.comparison.ComparisonTableFactory;
import jtlanalyze.report.comparison.ReportContent;
import jtlanalyze.report.comparison.VerdictRenderer;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.trend.Trend;

/**
 * The report of a trend.
 *
 * @param linksByRunName the URL of each run's report or file, relative to the page
 */
public record TrendReport(
    String title,
    Trend trend,
    ZoneId zone,
    ReportMetadata reportMetadata,
    Map<String, String> linksByRunName)
    implements Report {
  public void writeAllFiles(
      ExecutionContext context,
      ReportOutput output,
      ChartFileWriter chartWriter,
      ReportContent content) {
    HtmlDocumentWriter page = createPage(chartWriter, content);
    chartWriter.writeCharts(context, page.listCharts(), output);
    page.writeFiles(output);
    content.writeFiles(this, "trend", TrendDataRenderer.renderJunit(title, trend), output);
  }

  @Override
  public TextContent renderPage(PageOptions options) {
    return TextContent.of(
        createPage(options.chartWriter(), new ReportContent(options.hasCharts(), true))
            .renderText());
  }

  private HtmlDocumentWriter createPage(ChartFileWriter chartWriter, ReportContent content) {
    TrendTableFactory tableFactory = new TrendTableFactory(trend);
    List<Chart> charts =
        content.hasCharts()
            ? new HistoryChartFactory(trend, tableFactory.getRunNames(), linksByRunName)
                .createCharts()
            : List.of();
    HtmlDocumentWriter page = new HtmlDocumentWriter();
    writeSummary(page, tableFactory, true);
    if (!charts.isEmpty()) {
      page.writeHeading(
          "Charts",
          trend.labels().size() < HistoryChartFactory.MAX_CHARTED_ROWS
              ? ""
              : "the first " + HistoryChartFactory.MAX_CHARTED_ROWS + " rows of the table");
      page.writeCharts(charts, chartWriter);
    }
    writeRuns(page, tableFactory, linksByRunName);
    page.writeHeading("Files", "");
    page.writeFileLinks(content.listFileNames("trend"));
    return page;
  }

  @Override
  public TextContent renderJson() {
    return TrendDataRenderer.renderJson(trend, reportMetadata);
  }

  @Override
  public TextContent renderCsv() {
    return TrendDataRenderer.renderCsv(trend);
  }

  @Override
  public TextContent renderDocument(DocumentWriter writer, boolean includeWarnings) {
    TrendTableFactory tableFactory = new TrendTableFactory(trend);
    writeSummary(writer, tableFactory, includeWarnings);
    writeRuns(writer, tableFactory, Map.of());
    return TextContent.of(writer.renderText());
  }

  private void writeSummary(
      DocumentWriter writer, TrendTableFactory tableFactory, boolean includeWarnings) {
    List<String> runNames = tableFactory.getRunNames();
    List<String> metadata = new ArrayList<>();
    metadata.add(NumberFormatter.formatCount(runNames.size(), "run"));
    metadata.add("latest: " + runNames.get(runNames.size() - 1));
    if (trend.sinceIndex() >= 0) {
      metadata.add("since " + runNames.get(trend.sinceIndex()));
    }
    trend
        .runs()
        .get(runNames.size() - 1)
        .run()
        .filters()
        .forEach(filter -> metadata.add(filter.toString()));
    metadata.add("tolerance: " + trend.tolerance().formatLimits());
    writer.writeTitle(title, metadata);
    writer.writeNote(reportMetadata.formatEntries());
    VerdictRenderer.writeStatus(writer, trend.verdict(), trend.outcomeCounts());
    Table changeTable = tableFactory.createChangeTable(writer.getRowLimit(20));
    if (!changeTable.rows().isEmpty()) {
      writer.writeHeading("Changes", "beyond the noise between runs and the tolerance");
      writer.writeTable(changeTable);
    }
    if (includeWarnings) {
      VerdictRenderer.writeWarnings(writer, trend.verdict());
    }
    writer.writeHeading(
        "Labels", "reference → current level; " + ComparisonTableFactory.UNITS_NOTE);
    writer.writeTable(tableFactory.createLevelTable(writer.getRowLimit(30)));
  }

  private void writeRuns(
      DocumentWriter writer, TrendTableFactory tableFactory, Map<String, String> links) {
    writer.writeHeading("Runs", "latest first; net totals");
    writer.writeTable(tableFactory.createRunTable(writer.getRowLimit(10), zone, links::get));
    if (!trend.skippedRuns().isEmpty()) {
      writer.writeHeading("Skipped", "");
      List<String> messages = Diagnostic.formatMessages(trend.skippedRuns());
      int visibleCount = Math.min(messages.size(), writer.getRowLimit(10));
      writer.writeBulletList(messages.subList(0, visibleCount));
      writer.writeNote(
          visibleCount < messages.size()
              ? "… and " + NumberFormatter.formatInteger(messages.size() - visibleCount) + " more"
              : "");
    }
  }
}
