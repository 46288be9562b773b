package jtlanalyze.report.trend;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.comparison.ComparedMetric;
import jtlanalyze.report.chart.DistributionPlotFactory;
import jtlanalyze.report.comparison.ComparisonTableFactory;
import jtlanalyze.trend.MetricTrend;
import jtlanalyze.trend.Trend;
import jtlanalyze.trend.TrendChange;
import jtlanalyze.trend.TrendRow;

/** Creates the charts of a trend. The runs are evenly spaced on the x-axis, which names them. */
final class HistoryChartFactory {
  /** Limits the time to draw the images and to load the page. */
  static final int MAX_CHARTED_ROWS = 200;

  /** Above this marker count, marker texts are omitted because they would overlap. */
  private static final int MAX_LABELED_MARKER_COUNT = 3;

  private final Trend trend;
  private final Axis runAxis;
  private final double[] runPositions;
  private final List<Series.PointLabel> pointLabels;

  HistoryChartFactory(Trend trend, List<String> runNames, Map<String, String> linksByRunName) {
    pointLabels =
        IntStream.range(0, runNames.size())
            .mapToObj(
                i ->
                    new Series.PointLabel(
                        runNames.get(i), linksByRunName.get(trend.runs().get(i).run().name())))
            .toList();
    this.trend = trend;
    runAxis = Axis.createCategoryAxis("Run", runNames);
    runPositions = IntStream.range(0, runNames.size()).asDoubleStream().toArray();
  }

  /**
   * Creates a chart of each row's response times, and one of the error rate for the net total and
   * where it changed.
   */
  List<Chart> createCharts() {
    List<Chart> charts = new ArrayList<>();
    List<TrendRow> rows =
        trend.sortRowsBySeverity().stream()
            .filter(
                row ->
                    row.metrics().stream().anyMatch(metric -> metric.series().getPointCount() > 0))
            .limit(MAX_CHARTED_ROWS)
            .toList();
    for (int rowIndex = 0; rowIndex < rows.size(); rowIndex++) {
      TrendRow row = rows.get(rowIndex);
      String nameSuffix = row.label() == null ? "total" : Integer.toString(rowIndex);
      String rowName = TrendTableFactory.formatRowName(row);
      List<TrendChange> timeChanges =
          row.listChanges().stream()
              .filter(change -> change.levels().metric() != ComparedMetric.ERRORS)
              .toList();
      Set<ComparedMetric> timeMetrics = EnumSet.of(ComparedMetric.MEDIAN, ComparedMetric.P95);
      timeChanges.forEach(change -> timeMetrics.add(change.levels().metric()));
      charts.add(
          new Chart(
              "times-" + nameSuffix,
              rowName + ": " + row.outcome().getKey(),
              "Percentiles of the successes. Dashed lines are the reference levels.",
              createPlot(
                  DistributionPlotFactory.RESPONSE_TIME_AXIS,
                  timeMetrics.stream().map(row::getMetric).toList(),
                  timeChanges)));
      MetricTrend errors = row.getMetric(ComparedMetric.ERRORS);
      if (row.label() == null || !errors.changes().isEmpty()) {
        charts.add(
            new Chart(
                "errors-" + nameSuffix,
                rowName + ", error rate: " + errors.outcome().getKey(),
                "The dashed line is the reference level.",
                createPlot(
                    Axis.createDecimalAxis("Failed requests (%)"),
                    List.of(errors),
                    errors.changes())));
      }
    }
    return charts.stream().filter(chart -> !chart.plot().isEmpty()).toList();
  }

  private Plot createPlot(Axis yAxis, List<MetricTrend> metrics, List<TrendChange> changes) {
    List<Series> allSeries = new ArrayList<>();
    for (int i = 0; i < metrics.size(); i++) {
      MetricTrend metric = metrics.get(i);
      String name = metric.series().getMetric().getHeading();
      int color = Palette.getSeriesColor(i);
      allSeries.add(
          Series.of(name, color, runPositions, metric.series().toValuesByRun(runPositions.length))
              .withPointLabels(pointLabels));
      allSeries.add(
          Series.of(
                  name + " reference",
                  color,
                  runPositions,
                  runIndex ->
                      runIndex < trend.sinceIndex() ? Double.NaN : metric.levels().baseline())
              .withStyle(color, 1));
    }
    Plot plot =
        Plot.of(
            Plot.Style.LINES,
            runAxis,
            yAxis,
            allSeries.stream().filter(Series::hasPoints).toList());
    for (TrendChange change : changes) {
      String text =
          change.type().getKey()
              + " "
              + ComparisonTableFactory.createChangeCell(change.levels()).text();
      plot =
          plot.withMarker(
              new Plot.Marker(
                  change.runIndex(),
                  changes.size() <= MAX_LABELED_MARKER_COUNT ? text : "",
                  change.levels().difference().value() > 0
                      ? Palette.FAILURE_COLOR
                      : Palette.IMPROVEMENT_COLOR));
    }
    return plot;
  }
}
