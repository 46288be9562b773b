package jtlanalyze.report.comparison;

import java.time.ZoneId;
import java.util.List;
import jtlanalyze.chart.Chart;
import jtlanalyze.comparison.ComparedRow;
import jtlanalyze.comparison.Comparison;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.model.ReportMetadata;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.ReportOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.DocumentWriter;
import jtlanalyze.output.document.Table;
import jtlanalyze.output.format.Report;
import jtlanalyze.output.html.HtmlDocumentWriter;
import jtlanalyze.output.html.PageOptions;

/** The report of a comparison between a baseline and a candidate. */
public record ComparisonReport(
    String title, Comparison comparison, ZoneId zone, ReportMetadata metadata) implements Report {
  public void writeAllFiles(
      ExecutionContext context,
      ReportOutput output,
      ChartFileWriter chartWriter,
      ReportContent content) {
    HtmlDocumentWriter page = createPage(chartWriter, content);
    chartWriter.writeCharts(context, page.listCharts(), output);
    page.writeFiles(output);
    content.writeFiles(
        this, "comparison", ComparisonDataRenderer.renderJunit(title, comparison), output);
  }

  @Override
  public TextContent renderJson() {
    return ComparisonDataRenderer.renderJson(comparison, metadata);
  }

  @Override
  public TextContent renderCsv() {
    return ComparisonDataRenderer.renderCsv(comparison);
  }

  @Override
  public TextContent renderDocument(DocumentWriter writer, boolean includeWarnings) {
    writeSummary(writer, includeWarnings);
    writeTables(writer);
    return TextContent.of(writer.renderText());
  }

  @Override
  public TextContent renderPage(PageOptions options) {
    return TextContent.of(
        createPage(options.chartWriter(), new ReportContent(options.hasCharts(), true))
            .renderText());
  }

  private HtmlDocumentWriter createPage(ChartFileWriter chartWriter, ReportContent content) {
    ComparisonChartFactory chartFactory =
        new ComparisonChartFactory(comparison, ComparisonTableFactory::formatRowName);
    List<Chart> changeCharts = content.hasCharts() ? chartFactory.createChangeCharts() : List.of();
    List<Chart> percentileCharts =
        content.hasCharts() ? chartFactory.createPercentileCharts() : List.of();

    HtmlDocumentWriter page = new HtmlDocumentWriter();
    writeSummary(page, true);
    if (!changeCharts.isEmpty()) {
      page.writeHeading("Changes", "");
      page.writeCharts(changeCharts, chartWriter);
    }
    writeTables(page);
    if (!percentileCharts.isEmpty()) {
      page.writeHeading("Percentiles", "the net total, and the first labels of the table");
      page.writeCharts(percentileCharts, chartWriter);
    }
    page.writeHeading("Files", "");
    page.writeFileLinks(content.listFileNames("comparison"));
    return page;
  }

  private void writeSummary(DocumentWriter writer, boolean includeWarnings) {
    writer.writeTitle(title, List.of("Tolerance: " + comparison.tolerance().formatLimits()));
    writer.writeNote(metadata.formatEntries());
    writer.writeBulletList(describeInputs());
    VerdictRenderer.writeStatus(writer, comparison.verdict(), comparison.countOutcomes());
    List<ComparedRow> rows = comparison.sortRowsBySeverity();
    for (ComparisonOutcome outcome :
        List.of(ComparisonOutcome.REGRESSED, ComparisonOutcome.IMPROVED)) {
      Table changeTable =
          ComparisonTableFactory.createSignificantChangeTable(
              rows, outcome, writer.getRowLimit(20));
      if (!changeTable.rows().isEmpty()) {
        writer.writeHeading(
            outcome == ComparisonOutcome.REGRESSED ? "Worse" : "Better",
            "beyond noise and the tolerance");
        writer.writeTable(changeTable);
      }
    }
    if (includeWarnings) {
      VerdictRenderer.writeWarnings(writer, comparison.verdict());
    }
  }

  private void writeTables(DocumentWriter writer) {
    List<ComparedRow> rows = comparison.sortRowsBySeverity();
    writer.writeHeading("Net total", "times of successes");
    writer.writeTable(ComparisonTableFactory.createMetricTable(comparison.netTotal()));
    writer.writeHeading("Labels", "baseline → candidate; " + ComparisonTableFactory.UNITS_NOTE);
    writer.writeTable(
        ComparisonTableFactory.createOverviewTable(
            rows.subList(1, rows.size()), writer.getRowLimit(30)));
  }

  private List<String> describeInputs() {
    return List.of(
        "Baseline: " + ComparisonTableFactory.describeRun(comparison.baseline(), zone),
        "Candidate: " + ComparisonTableFactory.describeRun(comparison.candidate(), zone));
  }
}
