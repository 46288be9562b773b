package jtlanalyze.report.watch;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jtlanalyze.live.CumulativeStatistics;
import jtlanalyze.live.Interval;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.Population;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.LabelKey;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.Table;
import jtlanalyze.output.document.TextDocumentWriter;
import jtlanalyze.output.document.TextStyle;
import jtlanalyze.report.CellFactory;
import jtlanalyze.report.MetricColumns;
import jtlanalyze.stats.Percentile;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;

/**
 * Renders the terminal view of a running test: the latest interval by label, and the totals of
 * recent intervals.
 */
public final class LiveTableRenderer {
  private static final int MAX_LABEL_ROWS = 12;
  private static final int MAX_HISTORY_ROWS = 30;
  private static final String CUMULATIVE_PREFIX = "Σ ";
  private static final List<Metric> PRIMARY_METRICS =
      List.of(Metric.THROUGHPUT, Metric.FAILURES, Metric.COUNT, Metric.ERROR_PERCENT);

  private final String title;
  private final AnalysisSettings settings;
  private final TextStyle style;
  private final MetricColumns intervalColumns;
  private final MetricColumns cumulativeColumns;
  private final Deque<List<Cell>> historyRows = new ArrayDeque<>();
  private long lateSampleCount;

  public LiveTableRenderer(String title, AnalysisSettings settings, TextStyle style) {
    this.title = title;
    this.settings = settings;
    this.style = style;
    intervalColumns =
        MetricColumns.of(
            IntervalTextRenderer.listMetricsWithPercentiles(
                settings,
                Metric.THROUGHPUT,
                IntervalTextRenderer.SUCCESS_COUNT,
                Metric.FAILURES,
                Metric.MEAN,
                Metric.MAX),
            metric -> computeDropPriority(metric, settings, 0));
    cumulativeColumns =
        MetricColumns.of(
            IntervalTextRenderer.listMetricsWithPercentiles(
                settings, Metric.COUNT, Metric.ERROR_PERCENT, Metric.MEAN, Metric.MAX),
            metric -> computeDropPriority(metric, settings, 1 + settings.percentiles().size()));
  }

  /** Records {@code interval}. Must be called for every interval, including those not rendered. */
  public void addInterval(Interval interval) {
    lateSampleCount += interval.getLateSampleCount();
    historyRows.addFirst(
        intervalColumns.createCells(
            IntervalTextRenderer.selectTotal(interval, settings.population()),
            Cell.ofText(IntervalTextRenderer.formatStartTime(interval, settings.zone())),
            Cell.ofNumber(
                (double) interval.threadCount(),
                IntervalTextRenderer.formatThreadCount(interval))));
    if (historyRows.size() > MAX_HISTORY_ROWS) {
      historyRows.removeLast();
    }
  }

  /** Renders the sections in descending priority, because a small terminal truncates the end. */
  public String renderScreen(
      Interval interval, CumulativeStatistics cumulative, List<String> messages) {
    TextDocumentWriter writer = new TextDocumentWriter(style);
    List<String> metadata = new ArrayList<>();
    metadata.add(TimeFormatter.formatDateTime(interval.startMs(), settings.zone()));
    metadata.add(TimeFormatter.formatDuration(interval.durationMs()) + " intervals");
    if (interval.threadCount() > 0) {
      metadata.add(NumberFormatter.formatCount(interval.threadCount(), "thread"));
    }
    if (lateSampleCount > 0) {
      metadata.add(NumberFormatter.formatInteger(lateSampleCount) + " late");
    }
    metadata.add("Ctrl-C to exit");
    writer.writeTitle(title, metadata);
    writer.writeBulletList(messages);
    writer.writeHeading(
        interval.labelTable().total().getSampleCount() == 0
            ? "No samples in this interval"
            : "This interval",
        CUMULATIVE_PREFIX + "cumulative; ms, " + settings.percentileMethod() + " percentiles");
    writer.writeTable(createLabelTable(interval, cumulative.getLabelTable()));
    writer.writeHeading(
        settings.population() == Population.NET ? "Net total" : "Total", "latest first");
    writer.writeTable(
        new Table(
            intervalColumns.createHeadings(
                Table.Heading.createTextColumn("Time"),
                Table.Heading.createNumericColumn("Threads")),
            List.copyOf(historyRows),
            0));
    return writer.renderText();
  }

  /**
   * Returns the drop priority of {@code metric}. {@code PRIMARY_METRICS} and the first percentile
   * are dropped last; the last percentile is dropped first.
   */
  private static int computeDropPriority(
      Metric metric, AnalysisSettings settings, int priorityOffset) {
    Percentile percentile = metric.percentile();
    int percentileIndex = percentile == null ? -1 : settings.percentiles().indexOf(percentile);
    boolean isPrimary = percentileIndex == 0 || PRIMARY_METRICS.contains(metric);
    return isPrimary ? 1 : 2 + Math.max(0, percentileIndex) + priorityOffset;
  }

  private Table createLabelTable(Interval interval, LabelTable cumulativeLabels) {
    LabelTable intervalLabels = interval.labelTable();
    Map<LabelKey, SampleStatistics> intervalStatisticsByLabel = new HashMap<>();
    intervalLabels
        .rows()
        .forEach(
            row ->
                intervalStatisticsByLabel.put(
                    new LabelKey(row.name(), row.kind()), row.statistics()));
    List<List<Cell>> rows = new ArrayList<>();
    if (cumulativeLabels.hasDistinctNetTotal()) {
      rows.add(
          createCells(
              Cell.ofText("Net total"), intervalLabels.netTotal(), cumulativeLabels.netTotal()));
    }
    rows.add(createCells(Cell.ofText("Total"), intervalLabels.total(), cumulativeLabels.total()));
    int[] visibleRowIndexes = cumulativeLabels.findTopRowIndexes(MAX_LABEL_ROWS);
    for (int rowIndex : visibleRowIndexes) {
      LabelStatistics row = cumulativeLabels.rows().get(rowIndex);
      SampleStatistics intervalStatistics =
          intervalStatisticsByLabel.getOrDefault(
              new LabelKey(row.name(), row.kind()), interval.createEmptyStatistics());
      rows.add(
          createCells(
              CellFactory.createLabelCell(row.name(), row.kind()),
              intervalStatistics,
              row.statistics()));
    }
    List<Table.Heading> headings =
        intervalColumns.createHeadings(Table.Heading.createTextColumn("Label"));
    for (Table.Heading heading : cumulativeColumns.createHeadings()) {
      headings.add(
          Table.Heading.createNumericColumn(CUMULATIVE_PREFIX + heading.text())
              .withDropPriority(heading.dropPriority()));
    }
    return new Table(headings, rows, cumulativeLabels.rows().size() - visibleRowIndexes.length);
  }

  private List<Cell> createCells(
      Cell nameCell, SampleStatistics intervalStatistics, SampleStatistics cumulativeStatistics) {
    return cumulativeColumns.createCells(
        cumulativeStatistics,
        intervalColumns.createCells(intervalStatistics, nameCell).toArray(Cell[]::new));
  }
}
