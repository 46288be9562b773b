package jtlanalyze.report.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.Metric;
import jtlanalyze.report.chart.DistributionPlotFactory;
import jtlanalyze.text.TimeFormatter;

/**
 * Creates charts of the net total's percentiles, error rate and throughput across the runs of one
 * test. Runs are evenly spaced on the x-axis.
 */
public final class TrendChartFactory {
  /** Above this marker count, marker labels are omitted because they would overlap. */
  private static final int MAX_LABELED_MARKER_COUNT = 3;

  /** The name and link, start time, regression flag and metric values of one run. */
  public record RunMetrics(
      Series.PointLabel label,
      long startMs,
      boolean regressed,
      ToDoubleFunction<Metric> metricLookup) {}

  private final List<RunMetrics> runs;
  private final AnalysisSettings settings;

  /** The {@code runs} must be sorted by start time. */
  public TrendChartFactory(List<RunMetrics> runs, AnalysisSettings settings) {
    this.runs = runs;
    this.settings = settings;
  }

  /** Appends {@code testNumber} to chart names and titles; pass 0 if there is only one test. */
  public List<Chart> createCharts(int testNumber) {
    return Stream.of(
            createTrendChart(
                "percentiles",
                "Percentiles",
                testNumber,
                DistributionPlotFactory.RESPONSE_TIME_AXIS,
                Metric.createPercentileMetrics(settings)),
            createTrendChart(
                "errors",
                "Errors",
                testNumber,
                Axis.createDecimalAxis("Failed requests (%)"),
                List.of(Metric.ERROR_PERCENT)),
            createTrendChart(
                "throughput",
                "Throughput",
                testNumber,
                Axis.createDecimalAxis("Requests per second"),
                List.of(Metric.THROUGHPUT)))
        .filter(chart -> !chart.plot().isEmpty())
        .toList();
  }

  private Chart createTrendChart(
      String name, String title, int testNumber, Axis yAxis, List<Metric> metrics) {
    double[] runPositions = IntStream.range(0, runs.size()).asDoubleStream().toArray();
    double[] startTimesMs = runs.stream().mapToDouble(run -> (double) run.startMs).toArray();
    List<Series> renderedSeries = new ArrayList<>();
    List<Series> exportedSeries = new ArrayList<>();
    for (Metric metric : metrics) {
      double[] values =
          runs.stream().mapToDouble(run -> run.metricLookup.applyAsDouble(metric)).toArray();
      String seriesName =
          metrics.size() == 1 && metric.percentile() == null ? title : metric.heading();
      renderedSeries.add(
          Series.of(seriesName, Palette.getSeriesColor(renderedSeries.size()), runPositions, values)
              .withPointLabels(runs.stream().map(RunMetrics::label).toList()));
      exportedSeries.add(Series.of(seriesName, Palette.NEUTRAL_COLOR, startTimesMs, values));
    }
    Plot plot =
        Plot.of(Plot.Style.LINES, createStartTimeAxis(), yAxis, renderedSeries)
            .withExportedSeries(exportedSeries);
    int[] regressedRunIndexes =
        IntStream.range(0, runs.size()).filter(i -> runs.get(i).regressed).toArray();
    for (int runIndex : regressedRunIndexes) {
      String markerText = regressedRunIndexes.length <= MAX_LABELED_MARKER_COUNT ? "regressed" : "";
      plot = plot.withMarker(new Plot.Marker(runIndex, markerText, Palette.FAILURE_COLOR));
    }
    return new Chart(
        "trend-" + name + (testNumber == 0 ? "" : "-" + testNumber),
        title + " across runs" + (testNumber == 0 ? "" : " of test " + testNumber),
        "The net total of each run. A red line marks a run that regressed from the one before, in total or in a label.",
        plot);
  }

  private Axis createStartTimeAxis() {
    List<String> startTimeTexts =
        runs.stream()
            .map(run -> TimeFormatter.formatDateTime(run.startMs, settings.zone()))
            .toList();
    String firstDate = startTimeTexts.get(0).substring(0, "yyyy-MM-dd".length());
    boolean isSingleDay = startTimeTexts.get(startTimeTexts.size() - 1).startsWith(firstDate);
    return Axis.createCategoryAxis(
        "Start of run"
            + (isSingleDay ? " on " + firstDate : "")
            + " ("
            + TimeFormatter.formatZoneOffset(runs.get(0).startMs, settings.zone())
            + ")",
        startTimeTexts.stream()
            .map(
                text ->
                    isSingleDay
                        ? text.substring(firstDate.length() + 1)
                        : text.replaceFirst(":\\d\\d$", ""))
            .toList());
  }
}
