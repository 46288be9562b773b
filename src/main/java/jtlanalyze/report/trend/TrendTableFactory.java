package jtlanalyze.report.trend;

import static java.util.stream.Collectors.joining;
import static jtlanalyze.output.document.Table.Heading.createNumericColumn;
import static jtlanalyze.output.document.Table.Heading.createTextColumn;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import jtlanalyze.comparison.ComparedMetric;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.Table;
import jtlanalyze.report.CellFactory;
import jtlanalyze.report.comparison.ComparisonTableFactory;
import jtlanalyze.text.CommonDirectory;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;
import jtlanalyze.trend.MetricTrend;
import jtlanalyze.trend.Trend;
import jtlanalyze.trend.TrendChange;
import jtlanalyze.trend.TrendRow;
import org.jspecify.annotations.Nullable;

/** Creates the tables and descriptions of a trend for the human-readable formats. */
public final class TrendTableFactory {
  private final Trend trend;
  private final List<String> runNames;

  public TrendTableFactory(Trend trend) {
    this.trend = trend;
    runNames = abbreviateNames(trend.runs().stream().map(totals -> totals.run().name()).toList());
  }

  /** Returns the names of the runs without their common directory and without summary.json. */
  List<String> getRunNames() {
    return runNames;
  }

  Table createChangeTable(int maxRowCount) {
    List<Map.Entry<TrendRow, TrendChange>> changes =
        trend.sortRowsBySeverity().stream()
            .flatMap(row -> row.listChanges().stream().map(change -> Map.entry(row, change)))
            .toList();
    return Table.of(
        List.of(
            createTextColumn("Label"),
            createTextColumn("Metric"),
            createTextColumn("Type"),
            createTextColumn("First run"),
            createNumericColumn("Level").withDropPriority(1),
            createNumericColumn("Change"),
            createNumericColumn("95% interval").withDropPriority(2)),
        changes,
        maxRowCount,
        changeEntry -> {
          TrendChange change = changeEntry.getValue();
          return List.of(
              ComparisonTableFactory.createRowNameCell(changeEntry.getKey().label()),
              Cell.ofText(change.levels().metric().getHeading()),
              Cell.ofText(change.type().getKey()),
              Cell.ofText(runNames.get(change.runIndex())),
              ComparisonTableFactory.createBaselineAndCandidateCell(change.levels()),
              ComparisonTableFactory.createChangeCell(change.levels()),
              ComparisonTableFactory.createIntervalCell(change.levels()));
        });
  }

  Table createLevelTable(int maxRowCount) {
    return Table.of(
        List.of(
            createTextColumn("Label"),
            createTextColumn("Verdict"),
            createNumericColumn("TP50"),
            createNumericColumn("Change"),
            createNumericColumn("TP95").withDropPriority(1),
            createNumericColumn("TP99").withDropPriority(3),
            createNumericColumn("Errors").withDropPriority(2)),
        trend.sortRowsBySeverity(),
        maxRowCount,
        row -> {
          List<Cell> cells = new ArrayList<>();
          cells.add(ComparisonTableFactory.createRowNameCell(row.label()));
          cells.add(ComparisonTableFactory.createOutcomeCell(row.outcome()));
          for (MetricTrend metric : row.metrics()) {
            cells.add(ComparisonTableFactory.createBaselineAndCandidateCell(metric.levels()));
            if (metric.series().getMetric() == ComparedMetric.MEDIAN) {
              cells.add(ComparisonTableFactory.createChangeCell(metric.levels()));
            }
          }
          return cells;
        });
  }

  /**
   * Creates a table of the runs, latest first. {@code linkResolver} maps a run name to a URL or
   * null.
   */
  Table createRunTable(
      int maxRowCount, ZoneId zone, Function<String, @Nullable String> linkResolver) {
    int runCount = runNames.size();
    return Table.of(
        List.of(
            createTextColumn("Run"),
            createTextColumn("Start"),
            createNumericColumn("Count").withDropPriority(3),
            createNumericColumn("Req/s").withDropPriority(2),
            createNumericColumn("TP50"),
            createNumericColumn("TP95"),
            createNumericColumn("Errors").withDropPriority(1)),
        IntStream.range(0, runCount).mapToObj(i -> runCount - 1 - i).toList(),
        maxRowCount,
        runIndex -> {
          Trend.RunTotals totals = trend.runs().get(runIndex);
          long startMs = totals.run().metadata().startMs();
          return List.of(
              Cell.ofText(runNames.get(runIndex)).withLink(linkResolver.apply(totals.run().name())),
              Cell.ofText(
                  startMs > 0
                      ? TimeFormatter.formatDateTime(startMs, zone)
                      : NumberFormatter.MISSING_VALUE),
              CellFactory.createValueCell(totals.requestCount(), Metric.COUNT.unit()),
              CellFactory.createValueCell(totals.throughput(), MetricUnit.PER_SECOND),
              CellFactory.createValueCell(totals.medianMs(), MetricUnit.MS),
              CellFactory.createValueCell(totals.p95Ms(), MetricUnit.MS),
              CellFactory.createValueCell(totals.errorPercent(), MetricUnit.PERCENT));
        });
  }

  /**
   * Returns text such as "TP50 98 ms → 137 ms, +39.8% (+34.0% to +45.9%); step at night-12.jtl".
   */
  public String describeRow(TrendRow row) {
    MetricTrend metric = row.findDecidingMetric();
    return ComparisonTableFactory.describeChange(metric.levels())
        + metric.changes().stream()
            .map(
                change ->
                    "; "
                        + change.type().getKey()
                        + (change.type() == TrendChange.Type.STEP ? " at " : " from ")
                        + runNames.get(change.runIndex()))
            .collect(joining());
  }

  public static String formatRowName(TrendRow row) {
    return ComparisonTableFactory.createRowNameCell(row.label()).formatWithMarker();
  }

  private static List<String> abbreviateNames(List<String> names) {
    List<String> paths =
        names.stream().map(name -> name.replaceFirst("(?<=.)[/\\\\]summary\\.json$", "")).toList();
    int prefixLength = CommonDirectory.findCommonDirectory(paths).length();
    return paths.stream().map(path -> path.substring(prefixLength)).toList();
  }
}
