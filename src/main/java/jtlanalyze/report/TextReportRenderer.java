package jtlanalyze.report;

import java.util.Arrays;
import java.util.List;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.TimeBuckets;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.TextDocumentWriter;
import jtlanalyze.output.document.TextPlotRenderer;
import jtlanalyze.output.document.TextStyle;
import jtlanalyze.text.TimeFormatter;

/** Renders the terminal report and report.txt. */
public final class TextReportRenderer {
  private TextReportRenderer() {}

  public static TextContent renderReport(
      AnalysisReport report, TextStyle style, boolean includeWarnings) {
    Analysis analysis = report.analysis();
    SampleStatistics netTotal = analysis.getNetTotal();
    ReportTableFactory tableFactory = new ReportTableFactory(analysis);
    TextDocumentWriter writer = new TextDocumentWriter(style);
    TextPlotRenderer plotRenderer = new TextPlotRenderer(style);
    String totalSubtitle = analysis.labelTable().hasDistinctNetTotal() ? "net total" : "";
    OverviewWriter.writeOverview(report, writer, includeWarnings);
    if (netTotal.hasDistribution() && netTotal.failureTimes().getCount() > 0) {
      writer.writeHeading("Successes and failures", totalSubtitle);
      writer.writeTable(tableFactory.createSuccessFailureTable());
    }
    if (netTotal.hasDistribution() && netTotal.getSampleCount() > 0) {
      writer.writeHeading("Response times", totalSubtitle);
      writer.writePreformattedLines(plotRenderer.renderHistogram(netTotal.elapsedTimes()));
    }
    OverviewWriter.writeErrors(report, writer, writer::writeWrappedTable);
    if (analysis.getPopulationTotal().timestampedCount() > 0) {
      writeThroughput(analysis, writer, plotRenderer);
    }
    if (netTotal.hasDistribution() && !analysis.requestRateLevels().isEmpty()) {
      writer.writeHeading(
          "Response time by requests ending in the same second",
          analysis.labelTable().countSubResults() > 0 ? "ms, with sub-results as in JMeter" : "ms");
      writer.writeTable(tableFactory.createRequestRateTable(style.getRowLimit(8)));
    }
    return writer.renderContent();
  }

  private static void writeThroughput(
      Analysis analysis, TextDocumentWriter writer, TextPlotRenderer plotRenderer) {
    TimeBuckets buckets = analysis.timeBuckets().roundUpToWholeSeconds();
    double[] requestRates =
        analysis
            .perSecondStatistics()
            .computeRequestRates(buckets, analysis.settings().population());
    String populationSubtitle = OverviewWriter.formatPopulationSubtitle(analysis);
    writer.writeHeading(
        "Throughput over time",
        TimeFormatter.formatDuration(buckets.getWidthMs())
            + " buckets"
            + (populationSubtitle.isEmpty() ? "" : ", " + populationSubtitle));
    writer.writePreformattedLines(List.of(plotRenderer.renderSparkline(requestRates)));
    writer.writeNote(
        "from "
            + MetricUnit.PER_SECOND.formatWithSuffix(
                Arrays.stream(requestRates).min().orElseThrow())
            + " to "
            + MetricUnit.PER_SECOND.formatWithSuffix(
                Arrays.stream(requestRates).max().orElseThrow()));
  }
}
