package jtlanalyze.report.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.chart.TimeAxis;
import jtlanalyze.metric.ReadingCoverage;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.model.TimeBuckets;
import jtlanalyze.model.TimeRange;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;

/**
 * Creates charts of server metrics on the test's time axis. If there are more metrics than charts,
 * those of similar scale share one.
 */
final class ServerMetricChartFactory {
  static final int MAX_CHART_COUNT = 6;
  private static final int MAX_TITLE_NAME_LENGTH = 70;

  /** The ratio of the highest to the lowest peak in one chart. */
  private static final double MAX_SCALE_RATIO = 5;

  /** A line connects readings that are at most this many intervals apart. */
  private static final int MAX_CONNECTED_INTERVALS = 3;

  /** The metrics of one chart, and the range of their peaks. */
  private static final class ScaleGroup {
    final List<ServerMetric> metrics = new ArrayList<>();
    double minPeak = Double.POSITIVE_INFINITY;
    double maxPeak;

    /** A metric that is always 0 is readable on any scale. */
    boolean tryAdd(ServerMetric metric, double peak) {
      double newMinPeak = peak == 0 ? minPeak : Math.min(minPeak, peak);
      double newMaxPeak = Math.max(maxPeak, peak);
      if (metrics.size() == Palette.SERIES_COLOR_COUNT
          || newMaxPeak > MAX_SCALE_RATIO * newMinPeak) {
        return false;
      }
      minPeak = newMinPeak;
      maxPeak = newMaxPeak;
      return metrics.add(metric);
    }
  }

  private ServerMetricChartFactory() {}

  /** The data file of the first chart has the readings of all metrics. */
  static List<Chart> createCharts(ChartContext context) {
    List<ServerMetric> metrics = context.getDiagnosis().serverMetrics();
    List<List<ServerMetric>> groups = groupByScale(metrics);
    int renderedCount = groups.stream().mapToInt(List::size).sum();
    TimeBuckets buckets = context.getAnalysis().timeBuckets();
    List<Chart> charts = new ArrayList<>();
    for (List<ServerMetric> group : groups) {
      TimeAxis timeAxis = context.createTimeAxis(buckets);
      List<ServerMetric> exportedMetrics = charts.isEmpty() ? metrics : group;
      List<Series> series =
          IntStream.range(0, group.size())
              .mapToObj(
                  i ->
                      Series.of(
                              group.get(i).getName(),
                              Palette.getSeriesColor(i),
                              timeAxis.getBucketStartsMs(),
                              computeBucketValues(group.get(i), buckets))
                          .withLegend(
                              TextSanitizer.sanitizeName(group.get(i).getName()),
                              "Metric " + (i + 1)))
              .toList();
      int chartNumber = charts.size() + 1;
      charts.add(
          new Chart(
              chartNumber == 1 ? "server-metrics" : "server-metrics-" + chartNumber,
              group.size() == 1
                  ? "Server metric: "
                      + TextSanitizer.truncateText(series.get(0).legend(), MAX_TITLE_NAME_LENGTH)
                  : "Server metrics " + chartNumber + " of " + groups.size(),
              "A metric that plateaus while response times rise may be the bottleneck.",
              Plot.of(Plot.Style.LINES, timeAxis, Axis.createDecimalAxis(""), series)
                  .withExportedSeries(
                      ChartContext.createLazySeriesList(
                          exportedMetrics.size(), i -> createReadingSeries(exportedMetrics.get(i))))
                  .withNote(
                      renderedCount == metrics.size()
                          ? ""
                          : "The charts show "
                              + renderedCount
                              + " of "
                              + NumberFormatter.formatCount(metrics.size(), "metric")
                              + "; data/server-metrics.csv has all.")));
    }
    return charts;
  }

  /**
   * Assigns each metric, in input order, to the first chart with a compatible scale; omits it if
   * there is none.
   */
  static List<List<ServerMetric>> groupByScale(List<ServerMetric> metrics) {
    if (metrics.size() <= MAX_CHART_COUNT) {
      return metrics.stream().map(List::of).toList();
    }
    List<ScaleGroup> groups = Stream.generate(ScaleGroup::new).limit(MAX_CHART_COUNT).toList();
    for (ServerMetric metric : metrics) {
      double peak = Math.max(Math.abs(metric.computeMin()), Math.abs(metric.computeMax()));
      for (ScaleGroup group : groups) {
        if (group.tryAdd(metric, peak)) {
          break;
        }
      }
    }
    return groups.stream().map(group -> group.metrics).filter(group -> !group.isEmpty()).toList();
  }

  /** Returns the mean of each bucket. Interpolates a bucket between two regular readings. */
  static double[] computeBucketValues(ServerMetric metric, TimeBuckets buckets) {
    long maxGapMs = MAX_CONNECTED_INTERVALS * ReadingCoverage.estimateIntervalMs(metric);
    double[] values = new double[buckets.size()];
    int nextIndex = 0;
    for (int i = 0; i < values.length; i++) {
      long startMs = buckets.getStartMs(i);
      while (nextIndex < metric.getReadingCount() && metric.getEpochMs(nextIndex) < startMs) {
        nextIndex++;
      }
      values[i] =
          metric
              .sliceByTime(new TimeRange(startMs, startMs + buckets.getWidthMs() - 1))
              .computeMean();
      if (Double.isNaN(values[i]) && nextIndex > 0 && nextIndex < metric.getReadingCount()) {
        long previousMs = metric.getEpochMs(nextIndex - 1);
        long gapMs = metric.getEpochMs(nextIndex) - previousMs;
        double fraction = (double) (startMs - previousMs) / (double) gapMs;
        values[i] =
            gapMs > maxGapMs
                ? Double.NaN
                : (1 - fraction) * metric.getValue(nextIndex - 1)
                    + fraction * metric.getValue(nextIndex);
      }
    }
    return values;
  }

  private static Series createReadingSeries(ServerMetric metric) {
    return Series.of(
        metric.getName(),
        Palette.SUCCESS_COLOR,
        IntStream.range(0, metric.getReadingCount())
            .mapToDouble(i -> (double) metric.getEpochMs(i))
            .toArray(),
        metric::getValue);
  }
}
