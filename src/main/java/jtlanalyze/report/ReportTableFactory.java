package jtlanalyze.report;

import static jtlanalyze.output.document.Table.Heading.createNumericColumn;
import static jtlanalyze.output.document.Table.Heading.createTextColumn;
import static jtlanalyze.report.CellFactory.createCountCell;
import static jtlanalyze.report.CellFactory.createLabelCell;
import static jtlanalyze.report.CellFactory.createNameCell;
import static jtlanalyze.report.CellFactory.createOrdinalCell;
import static jtlanalyze.report.CellFactory.createValueCell;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.RequestRateLevel;
import jtlanalyze.gate.GateEvaluation;
import jtlanalyze.gate.GateResult;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.TimeRange;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.Table;
import jtlanalyze.stats.Histogram;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;

/**
 * Creates the tables of a report. Methods with a {@code maxRowCount} parameter retain the
 * highest-priority rows.
 */
public final class ReportTableFactory {

  private final Analysis analysis;
  private final MetricColumns columns;

  public ReportTableFactory(Analysis analysis) {
    this.analysis = analysis;
    columns =
        MetricColumns.createDefaultColumns(
            analysis.settings(), analysis.labelTable().getLargerTotal());
  }

  /** Creates the gate result table, with undecided and failed results first, then warnings. */
  public static Table createGateTable(GateEvaluation gateEvaluation, int maxRowCount) {
    List<GateResult> resultsBySeverity =
        gateEvaluation.results().stream()
            .sorted(
                Comparator.comparing(
                        (GateResult result) -> result.status() == EvaluationStatus.PASSED)
                    .thenComparing(result -> result.gate().getLevel())
                    .thenComparing(GateResult::status, Comparator.reverseOrder()))
            .toList();
    return Table.of(
        List.of(
            createTextColumn("Result"),
            createTextColumn("Rule"),
            createTextColumn("Label"),
            createNumericColumn("Actual")),
        resultsBySeverity,
        maxRowCount,
        gateResult ->
            List.of(
                CellFactory.createGateStatusCell(gateResult),
                Cell.ofText(gateResult.gate().getRule()),
                CellFactory.createGateTargetCell(gateResult),
                CellFactory.createActualValueCell(gateResult)));
  }

  /** Formats the label or total that {@code gateResult} applies to. */
  public static String formatGateTarget(GateResult gateResult) {
    return CellFactory.createGateTargetCell(gateResult).formatWithMarker();
  }

  public Table createTotalsTable() {
    return createTotalsTable(analysis.labelTable(), columns);
  }

  public static Table createTotalsTable(LabelTable labels, MetricColumns columns) {
    List<List<Cell>> rows = new ArrayList<>();
    if (labels.hasDistinctNetTotal()) {
      rows.add(columns.createCells(labels.netTotal(), Cell.ofText("Net total")));
    }
    if (labels.total().getSampleCount() > 0 || rows.isEmpty()) {
      rows.add(columns.createCells(labels.total(), Cell.ofText("Total")));
    }
    return new Table(columns.createHeadings(createTextColumn("")), rows, 0);
  }

  /** Creates the label table. Rows are numbered in label name order. */
  public Table createLabelTable(int maxRowCount) {
    return createLabelTable(analysis.labelTable(), columns, maxRowCount);
  }

  public static Table createLabelTable(LabelTable labels, MetricColumns columns, int maxRowCount) {
    List<LabelStatistics> rows = labels.rows();
    List<Integer> rowIndexes = labels.sortRowIndexes(labels.findTopRowIndexes(maxRowCount));
    List<Table.Heading> headings =
        columns.createHeadings(
            createNumericColumn("#").withDropPriority(8), createTextColumn("Label"));
    // The metric of the sort order gets a column if it has none.
    List<Metric> extraMetrics =
        Stream.ofNullable(labels.view().sortMetric())
            .filter(
                metric ->
                    headings.stream().noneMatch(heading -> heading.text().equals(metric.heading())))
            .toList();
    extraMetrics.forEach(metric -> headings.add(createNumericColumn(metric.heading())));
    return Table.of(
            headings,
            rowIndexes,
            Table.UNLIMITED_ROWS,
            rowIndex -> {
              LabelStatistics row = rows.get(rowIndex);
              List<Cell> cells =
                  columns.createRowCells(
                      row.name(),
                      row.statistics(),
                      createOrdinalCell(rowIndex + 1),
                      createLabelCell(row.name(), row.kind()));
              extraMetrics.forEach(
                  metric ->
                      cells.add(
                          createValueCell(labels.computeValue(metric, rowIndex), metric.unit())));
              return cells;
            })
        .withOmittedRowCount(labels.countViewRows() - rowIndexes.size());
  }

  public Table createSuccessFailureTable() {
    AnalysisSettings settings = analysis.settings();
    return new Table(
        MetricColumns.createResponseTimeColumns(settings, metric -> metric)
            .createHeadings(createTextColumn("")),
        List.of(
            MetricColumns.createResponseTimeColumns(settings, Metric::restrictToSuccesses)
                .createCells(analysis.getNetTotal(), Cell.ofText("Successes")),
            MetricColumns.createResponseTimeColumns(settings, Metric::restrictToFailures)
                .createCells(analysis.getNetTotal(), Cell.ofText("Failures"))),
        0);
  }

  public Table createRunTable(int maxRowCount) {
    List<TimeRange> timeRanges = analysis.getRuns().getTimeRanges();

    return Table.of(
        columns.createHeadings(
            createNumericColumn("Run"),
            createNumericColumn("Start"),
            createNumericColumn("Duration").withDropPriority(3)),
        IntStream.range(0, timeRanges.size()).boxed().toList(),
        maxRowCount,
        runIndex ->
            columns.createCells(
                analysis.populationBreakdowns().runs().groups().get(runIndex).statistics(),
                createOrdinalCell(runIndex + 1),
                createStartCell(timeRanges.get(runIndex).startMs()),
                CellFactory.createDurationCell(timeRanges.get(runIndex).getDurationMs())));
  }

  private Cell createStartCell(long startMs) {
    return Cell.ofNumber(
        (double) startMs, TimeFormatter.formatDateTime(startMs, analysis.settings().zone()));
  }

  public Table createThreadGroupTable(int maxRowCount) {
    return Table.of(
        columns.createHeadings(createTextColumn("Thread group")),
        analysis.populationBreakdowns().threadGroups().groups(),
        maxRowCount,
        group -> columns.createCells(group.statistics(), createNameCell(group.key())));
  }

  /**
   * Creates the request rate table. Adjacent levels are merged if there are more than {@code
   * maxRowCount}.
   */
  public Table createRequestRateTable(int maxRowCount) {
    List<RequestRateLevel> levels = analysis.requestRateLevels();
    int groupCount = Math.min(maxRowCount, levels.size());
    List<List<Cell>> rows = new ArrayList<>();
    for (long groupIndex = 0; groupIndex < groupCount; groupIndex++) {
      rows.add(
          createMergedLevelCells(
              levels.subList(
                  (int) (groupIndex * levels.size() / groupCount),
                  (int) ((groupIndex + 1) * levels.size() / groupCount))));
    }
    String countHeading = analysis.getTotal().hasOutcomes() ? "Successes" : "Samples";
    return new Table(
        List.of(
            createNumericColumn("Req/s"),
            createNumericColumn("Seconds").withDropPriority(1),
            createNumericColumn(countHeading),
            createNumericColumn("Median"),
            createNumericColumn("Failures"),
            createNumericColumn("Median")),
        rows,
        0);
  }

  private List<Cell> createMergedLevelCells(List<RequestRateLevel> levels) {
    Histogram successes =
        Histogram.merge(levels.stream().map(RequestRateLevel::successes).toList());
    Histogram failures = Histogram.merge(levels.stream().map(RequestRateLevel::failures).toList());
    String upperBoundSuffix =
        levels.size() == 1
            ? ""
            : "–"
                + NumberFormatter.formatInteger(levels.get(levels.size() - 1).requestsPerSecond());
    long lowerBound = levels.get(0).requestsPerSecond();
    return List.of(
        Cell.ofNumber(
            (double) lowerBound, NumberFormatter.formatInteger(lowerBound) + upperBoundSuffix),
        createCountCell(levels.stream().mapToLong(RequestRateLevel::secondCount).sum()),
        createCountCell(successes.getCount()),
        createValueCell(successes.getMedian(), MetricUnit.MS),
        analysis.getTotal().hasOutcomes()
            ? createCountCell(failures.getCount())
            : Cell.ofText(NumberFormatter.MISSING_VALUE),
        createValueCell(failures.getMedian(), MetricUnit.MS));
  }
}
