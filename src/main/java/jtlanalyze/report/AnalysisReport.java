package jtlanalyze.report;

import java.util.ArrayList;
import java.util.List;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.ChartAggregates;
import jtlanalyze.diagnosis.Diagnosis;
import jtlanalyze.filter.FilterTerm;
import jtlanalyze.finding.Findings;
import jtlanalyze.gate.GateEvaluation;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.LabelView;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.TimeRange;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.DocumentWriter;
import jtlanalyze.output.document.TextStyle;
import jtlanalyze.output.format.Report;
import jtlanalyze.output.html.PageOptions;
import jtlanalyze.report.chart.ChartContext;
import jtlanalyze.stats.Percentile;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;

/**
 * The report data of one test, shared by all output formats.
 *
 * @param jmeterPercentiles the three percentiles written as pct1 to pct3 in statistics.json
 */
public record AnalysisReport(
    String title,
    Analysis analysis,
    Diagnosis diagnosis,
    GateEvaluation gateEvaluation,
    List<Percentile> jmeterPercentiles,
    Findings findings)
    implements Report {
  public static final List<Percentile> DEFAULT_JMETER_PERCENTILES =
      List.of(Percentile.P90, Percentile.P95, Percentile.P99);

  @Override
  public TextContent renderDocument(DocumentWriter writer, boolean includeWarnings) {
    OverviewWriter.writeOverview(this, writer, includeWarnings);
    OverviewWriter.writeErrors(this, writer, writer::writeTable);
    return TextContent.of(writer.renderText());
  }

  @Override
  public TextContent renderText(TextStyle style, boolean includeWarnings) {
    return TextReportRenderer.renderReport(this, style, includeWarnings);
  }

  @Override
  public TextContent renderPage(PageOptions options) {
    return HtmlReportWriter.renderPage(this, options);
  }

  ChartContext createChartContext() {
    return new ChartContext(analysis, diagnosis, findings.saturation());
  }

  @Override
  public TextContent renderJson() {
    return JsonReportRenderer.renderReport(this);
  }

  @Override
  public TextContent renderGitlabReport() {
    return GitlabReportRenderer.renderReport(analysis);
  }

  @Override
  public TextContent renderCsv() {
    return CsvReportRenderer.renderReport(analysis);
  }

  /** Formats the row count, time range, duration, label count and peak thread count. */
  public List<String> formatMetadata() {
    List<String> metadata = new ArrayList<>();
    InputSummary inputSummary = analysis.inputSummary();
    String fileCountSuffix =
        inputSummary.files().size() > 1
            ? " from " + NumberFormatter.formatCount(inputSummary.files().size(), "file")
            : "";
    String skippedRowsSuffix =
        inputSummary.getSkippedRowCount() > 0
            ? " ("
                + NumberFormatter.formatInteger(inputSummary.getSkippedRowCount())
                + " more skipped)"
            : "";
    metadata.add(
        NumberFormatter.formatCount(inputSummary.getRowCount(), "row")
            + fileCountSuffix
            + skippedRowsSuffix);
    TimeRange timeRange = analysis.getRuns().getOverallRange();
    if (timeRange != null) {
      metadata.add(
          TimeFormatter.formatRange(
              timeRange.startMs(), timeRange.endMs(), analysis.settings().zone()));
      metadata.add(
          TimeFormatter.formatDuration(analysis.getRuns().computeActiveDurationMs(timeRange)));
    }
    metadata.add(NumberFormatter.formatCount(analysis.labelTable().rows().size(), "label"));
    if (analysis.peakThreadCount() > 0) {
      metadata.add("up to " + NumberFormatter.formatCount(analysis.peakThreadCount(), "thread"));
    }
    return metadata;
  }

  /** Formats the active filters with secrets masked; returns an empty string if there are none. */
  public String formatFilters() {
    return FilterTerm.formatTerms(analysis.filter().listTerms());
  }

  /**
   * Describes the difference between the total and the net total; returns an empty string if they
   * are equal.
   */
  public String formatTotalsNote() {
    LabelTable labels = analysis.labelTable();
    String totalOnlySamples = formatTotalOnlySamples(labels);
    if (labels.isNetTotalOverTransactions()) {
      return "There are no requests, so the net total counts transactions."
          + (totalOnlySamples.isEmpty()
              ? ""
              : " Total is JMeter's, and counts " + totalOnlySamples + ".");
    }
    return totalOnlySamples.isEmpty()
        ? ""
        : "Net total counts each request once. Total is JMeter's, and adds "
            + totalOnlySamples
            + ".";
  }

  private static String formatTotalOnlySamples(LabelTable labels) {
    long subResultCount = labels.countSubResults();
    List<String> countTexts = new ArrayList<>();
    if (subResultCount > 0) {
      countTexts.add(NumberFormatter.formatCount(subResultCount, "sub-result"));
    }
    if (labels.truncatedTransactionCount() > 0) {
      countTexts.add(
          NumberFormatter.formatCount(labels.truncatedTransactionCount(), "transaction")
              + " truncated by the end of the test");
    }
    return String.join(" and ", countTexts);
  }

  /** Returns an empty string unless the series filter hides a label. */
  String formatSeriesFilterNote() {
    LabelTable labels = analysis.labelTable();
    int displayedRowCount = labels.countDisplayedRows();
    return displayedRowCount == labels.rows().size()
        ? ""
        : "series_filter displays "
            + NumberFormatter.formatInteger(displayedRowCount)
            + " of "
            + NumberFormatter.formatCount(labels.rows().size(), "label")
            + ". Totals, gates and "
            + (labels.rows().size() > ChartAggregates.MAX_LABEL_COUNT ? "statistics" : "data")
            + " files cover all.";
  }

  /** Returns an empty string if the label table lists all labels in name order. */
  String formatLabelViewNote() {
    LabelView view = analysis.labelTable().view();
    return view.kind() == null && view.sortMetric() == null
        ? ""
        : "The label table lists "
            + (view.kind() == null ? "all labels" : "only " + view.kind().getKey() + "s")
            + (view.sortMetric() == null ? "" : ", sorted by " + view.sortMetric().heading())
            + ".";
  }

  public String formatUnitsNote() {
    return "times in ms"
        + (analysis.getNetTotal().hasDistribution()
            ? ", percentiles by the " + analysis.settings().percentileMethod() + " method"
            : "");
  }
}
