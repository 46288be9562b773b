package jtlanalyze.report.watch;

import java.time.ZoneId;
import java.util.List;
import jtlanalyze.gate.GateEvaluation;
import jtlanalyze.gate.ViolationPeriod;
import jtlanalyze.gate.WatchEvaluation;
import jtlanalyze.live.CumulativeStatistics;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.model.TimeRange;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.Table;
import jtlanalyze.output.document.TextDocumentWriter;
import jtlanalyze.output.document.TextStyle;
import jtlanalyze.report.CellFactory;
import jtlanalyze.report.MetricColumns;
import jtlanalyze.report.ReportTableFactory;
import jtlanalyze.text.TimeFormatter;

/** Renders the final output of the watch command: cumulative statistics and gate results. */
public final class WatchSummaryRenderer {
  private WatchSummaryRenderer() {}

  public static String renderStatistics(
      String title, CumulativeStatistics cumulative, AnalysisSettings settings, TextStyle style) {
    LabelTable labels = cumulative.getLabelTable();
    TimeRange timeRange = labels.total().timeRange();
    TextDocumentWriter writer = new TextDocumentWriter(style);
    writer.writeTitle(
        title,
        timeRange == null
            ? List.of()
            : List.of(
                TimeFormatter.formatRange(timeRange.startMs(), timeRange.endMs(), settings.zone()),
                TimeFormatter.formatDuration(
                    cumulative.getRuns().computeActiveDurationMs(timeRange))));
    MetricColumns columns = MetricColumns.createDefaultColumns(settings, labels.total());
    writer.writeHeading(
        "All requests",
        "times in ms, percentiles by the " + settings.percentileMethod() + " method");
    writer.writeTable(ReportTableFactory.createTotalsTable(labels, columns));
    writer.writeHeading("Labels", "");
    writer.writeTable(
        ReportTableFactory.createLabelTable(labels, columns, writer.getRowLimit(100)));
    return writer.renderText();
  }

  public static String renderGateEvaluation(
      WatchEvaluation gateEvaluation, ZoneId zone, TextStyle style) {
    TextDocumentWriter writer = new TextDocumentWriter(style);
    writer.writeStatus(gateEvaluation.status(), gateEvaluation.headline());
    if (!gateEvaluation.results().isEmpty()) {
      writer.writeTable(
          ReportTableFactory.createGateTable(
              new GateEvaluation(gateEvaluation.results(), List.of()), writer.getRowLimit(20)));
    }
    if (!gateEvaluation.violations().isEmpty()) {
      writer.writeTable(createViolationTable(gateEvaluation.violations(), zone));
    }
    return writer.renderText();
  }

  private static Table createViolationTable(List<ViolationPeriod> violationPeriods, ZoneId zone) {
    return Table.of(
        List.of(
            Table.Heading.createTextColumn("Rule"),
            Table.Heading.createTextColumn("Label"),
            Table.Heading.createNumericColumn("Violation duration"),
            Table.Heading.createNumericColumn("Start"),
            Table.Heading.createNumericColumn("Last value")),
        violationPeriods,
        Table.UNLIMITED_ROWS,
        violation ->
            List.of(
                Cell.ofText(violation.latestResult().gate().getRule()),
                CellFactory.createGateTargetCell(violation.latestResult()),
                CellFactory.createDurationCell(violation.getDurationMs()),
                Cell.ofNumber(
                    (double) violation.startMs(),
                    TimeFormatter.formatTimeOfDay(violation.startMs(), zone)),
                CellFactory.createActualValueCell(violation.latestResult())));
  }
}
