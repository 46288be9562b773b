package jtlanalyze.report;

import static jtlanalyze.output.document.Table.Heading.createNumericColumn;
import static jtlanalyze.output.document.Table.Heading.createTextColumn;
import static jtlanalyze.report.CellFactory.createLabelCell;
import static jtlanalyze.report.CellFactory.createNameCell;
import static jtlanalyze.report.CellFactory.createValueCell;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.diagnosis.Diagnosis;
import jtlanalyze.diagnosis.load.Capacity;
import jtlanalyze.diagnosis.load.LoadPeriod;
import jtlanalyze.diagnosis.load.LoadStep;
import jtlanalyze.diagnosis.load.SloResult;
import jtlanalyze.diagnosis.timing.PhaseTimes;
import jtlanalyze.metric.Breakdown;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.Table;
import jtlanalyze.report.chart.LabelPhases;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;

/** Creates the tables of a {@link Diagnosis}, with at most {@code maxRowCount} rows each. */
record DiagnosisTableFactory(Analysis analysis, Diagnosis diagnosis) {
  private static final int MAX_STEP_METRIC_COUNT = 6;

  Table createStepTable(int maxRowCount) {
    List<Metric> metrics =
        new ArrayList<>(List.of(Metric.SUCCESS_THROUGHPUT, Metric.ERROR_PERCENT, Metric.MEAN));
    metrics.addAll(Metric.createPercentileMetrics(analysis.settings()));
    MetricColumns columns =
        MetricColumns.of(
            metrics,
            metric ->
                metric.key().equals(Metric.MEAN.key()) ? 4 : metric.percentile() == null ? 0 : 1);
    List<ServerMetric> serverMetrics =
        diagnosis.serverMetrics().stream().limit(MAX_STEP_METRIC_COUNT).toList();
    boolean isRateDriven =
        diagnosis.loadSteps().stream().anyMatch(step -> step.period().isRateDriven());
    List<Table.Heading> headings =
        columns.createHeadings(
            createNumericColumn(isRateDriven ? "Arrivals/s" : "Threads"),
            createNumericColumn("Start").withDropPriority(5),
            createNumericColumn("Duration").withDropPriority(6));
    serverMetrics.forEach(
        metric ->
            headings.add(
                createNumericColumn(TextSanitizer.truncateText(metric.getName(), 24))
                    .withDropPriority(2)));
    headings.add(createTextColumn("Result"));
    return Table.of(
        headings,
        diagnosis.loadSteps(),
        maxRowCount,
        step -> {
          LoadPeriod period = step.period();
          List<Cell> cells =
              new ArrayList<>(
                  columns.createCells(
                      step.statistics(),
                      createValueCell(
                          period.getLoad(),
                          isRateDriven ? MetricUnit.PER_SECOND : MetricUnit.COUNT),
                      CellFactory.createTimeCell(analysis, period.startMs()),
                      CellFactory.createDurationCell(period.getDurationMs())));
          serverMetrics.forEach(
              metric ->
                  cells.add(
                      createReadingCell(metric.sliceByTime(period.toTimeRange()).computeMean())));
          cells.add(createStepResultCell(step));
          return cells;
        });
  }

  /**
   * If there are more than {@code maxRowCount} groups, retains those with the most elapsed time.
   */
  Table createBreakdownTable(String columnName, Breakdown<String> breakdown, int maxRowCount) {
    MetricColumns columns =
        MetricColumns.createDefaultColumns(analysis.settings(), analysis.getNetTotal());
    List<Breakdown.Group<String>> groups =
        breakdown.size() <= maxRowCount
            ? breakdown.groups()
            : breakdown.groups().stream()
                .sorted(
                    Comparator.comparingLong(group -> -group.statistics().elapsedTimes().getSum()))
                .toList();
    return Table.of(
        columns.createHeadings(createTextColumn(columnName)),
        groups,
        maxRowCount,
        group -> columns.createCells(group.statistics(), createNameCell(group.key())));
  }

  Table createSlowestTable(int maxRowCount) {
    return Table.of(
        Stream.concat(
                Stream.of(
                    createNumericColumn("Elapsed"),
                    createNumericColumn("Start"),
                    createTextColumn("Label"),
                    createTextColumn("Code").withDropPriority(1),
                    createTextColumn("Thread").withDropPriority(2),
                    createTextColumn("Position")),
                diagnosis.options().shownColumns().stream().map(Table.Heading::createTextColumn))
            .toList(),
        diagnosis.slowestSamples(),
        maxRowCount,
        sample ->
            Stream.concat(
                    Stream.of(
                        createValueCell((double) sample.elapsedMs(), MetricUnit.MS),
                        CellFactory.createTimeCell(analysis, sample.startMs()),
                        createLabelCell(sample.label().name(), sample.label().kind()),
                        Cell.ofText(sample.responseCode() + (sample.isSuccess() ? "" : " (failed)"))
                            .withSeverity(sample.isSuccess() ? null : Cell.Severity.ERROR),
                        Cell.ofText(sample.threadName()),
                        Cell.ofText(CellFactory.formatPosition(analysis, sample))),
                    sample.valuesByColumn().values().stream().map(Cell::ofText))
                .toList());
  }

  /** Lists the labels whose phases match {@code predicate}, slowest first. */
  Table createPhaseTable(Predicate<PhaseTimes> predicate, int maxRowCount) {
    return Table.of(
        List.of(
            createTextColumn("Label"),
            createNumericColumn("Connect"),
            createNumericColumn("Server"),
            createNumericColumn("Download"),
            createNumericColumn("Total")),
        LabelPhases.listSlowestFirst(diagnosis.phaseTimes(), predicate),
        maxRowCount,
        entry ->
            List.of(
                createLabelCell(entry.label().name(), entry.label().kind()),
                createValueCell(entry.phases().connectMs(), MetricUnit.MS),
                createValueCell(entry.phases().serverMs(), MetricUnit.MS),
                createValueCell(entry.phases().downloadMs(), MetricUnit.MS),
                createValueCell(entry.totalMs(), MetricUnit.MS)));
  }

  Table createServerMetricTable(int maxRowCount) {
    return Table.of(
        List.of(
            createTextColumn("Metric"),
            createNumericColumn("Readings").withDropPriority(2),
            createNumericColumn("Min").withDropPriority(1),
            createNumericColumn("Mean"),
            createNumericColumn("Max")),
        diagnosis.serverMetrics(),
        maxRowCount,
        metric ->
            List.of(
                createNameCell(metric.getName()),
                CellFactory.createCountCell(metric.getReadingCount()),
                createReadingCell(metric.computeMin()),
                createReadingCell(metric.computeMean()),
                createReadingCell(metric.computeMax())));
  }

  /** Each percentile has two columns: measured, and corrected for coordinated omission. */
  Table createTargetRateTable(int maxRowCount) {
    List<Table.Heading> headings =
        new ArrayList<>(
            List.of(
                createTextColumn("Label"),
                createNumericColumn("Target"),
                createNumericColumn("Achieved"),
                createNumericColumn("Shortfall")));
    List<Percentile> percentiles = analysis.settings().percentiles();
    for (Percentile percentile : percentiles) {
      headings.add(createNumericColumn(percentile.getHeading()).withDropPriority(2));
      headings.add(createNumericColumn(percentile.getHeading() + " corr.").withDropPriority(1));
    }
    return Table.of(
        headings,
        diagnosis.targetRates(),
        maxRowCount,
        result -> {
          LabelKey label = result.label();
          List<Cell> cells =
              new ArrayList<>(
                  List.of(
                      label == null
                          ? Cell.ofText("Net total")
                          : createLabelCell(label.name(), label.kind()),
                      createValueCell(result.targetPerSecond(), MetricUnit.PER_SECOND),
                      createValueCell(result.achievedPerSecond(), MetricUnit.PER_SECOND),
                      createValueCell(result.computeShortfallPercent(), MetricUnit.PERCENT)));
          for (Percentile percentile : percentiles) {
            cells.add(
                createValueCell(
                    Metric.createPercentileMetric(percentile, PercentileMethod.EXACT)
                        .computeValue(result.statistics()),
                    MetricUnit.MS));
            cells.add(
                createValueCell(result.computeCorrectedPercentile(percentile), MetricUnit.MS));
          }
          return cells;
        });
  }

  private Cell createStepResultCell(LoadStep step) {
    Capacity capacity = diagnosis.capacity();
    if (capacity != null && capacity.step().period().startMs() == step.period().startMs()) {
      return Cell.ofText(capacity.isLimitReached() ? "capacity" : "highest load");
    }
    return step.sloResults().stream()
        .map(SloResult::gateResult)
        .filter(result -> result.status() != EvaluationStatus.PASSED)
        .findFirst()
        .map(
            result ->
                Cell.ofText("fails " + result.gate().getRule()).withSeverity(Cell.Severity.ERROR))
        .orElse(Cell.ofText(step.sloResults().isEmpty() ? "" : "meets SLO"));
  }

  private static Cell createReadingCell(double value) {
    return Cell.ofNumber(value, NumberFormatter.formatSignificant(value));
  }
}
