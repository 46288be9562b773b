package jtlanalyze.report.chart;

import com.carrotsearch.hppc.DoubleArrayList;
import com.carrotsearch.hppc.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.analysis.BucketHistograms;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.PercentileCurve;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.chart.TimeAxis;
import jtlanalyze.metric.ApdexThresholds;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.TimeBuckets;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;
import jtlanalyze.text.NumberFormatter;

/** Creates plots of the response time distribution. */
public final class DistributionPlotFactory {
  public static final Axis RESPONSE_TIME_AXIS = Axis.createDecimalAxis("Response time (ms)");

  private static final int MAX_BIN_COUNT = 80;
  private static final int MAX_HEAT_MAP_COLUMNS = 200;
  private static final double[] HEAT_MAP_BOUND_MANTISSAS = {1, 1.5, 2, 3, 4.5, 7};

  private DistributionPlotFactory() {}

  static Plot createPercentilePlot(ChartContext context) {
    LabelSelection labels = context.getSeriesLabels();

    PercentileMethod method = context.getAnalysis().settings().percentileMethod();
    PercentileCurve curve = new PercentileCurve(90);
    return labels
        .createPlot(
            Plot.Style.LINES,
            Axis.createPercentileAxis(),
            RESPONSE_TIME_AXIS,
            labelIndex ->
                curve.createSeries(
                    labels.getSeriesName(labelIndex),
                    Palette.SUCCESS_COLOR,
                    labels.mergeLabelHistograms(labelIndex),
                    method))
        .withNote("By the " + method + " method.");
  }

  /**
   * The rendered bins cover response times up to the 99th percentile; the exported series include
   * all non-empty bins.
   */
  static Plot createHistogramPlot(ChartContext context) {
    LabelSelection labels = context.getSummedLabels();
    Histogram mergedHistogram =
        labels.mergeHistograms(context.getAnalysis().labelTable()::isDisplayed);
    double upperBoundMs =
        PercentileMethod.EXACT.computePercentile(mergedHistogram, Percentile.P99) + 1;
    int binWidthMs =
        (int)
            Axis.roundUpStep(
                Math.max(
                    1,
                    upperBoundMs / Math.min(MAX_BIN_COUNT, 10 + mergedHistogram.getCount() / 3)));
    double[] binStartsMs =
        IntStream.range(0, (int) Math.ceil(upperBoundMs / binWidthMs))
            .mapToDouble(binIndex -> (double) binIndex * binWidthMs)
            .toArray();
    Function<Histogram, IntToDoubleFunction> binCounter =
        histogram ->
            binIndex ->
                countSamplesInRange(
                    histogram, (long) binIndex * binWidthMs, (binIndex + 1L) * binWidthMs);
    Plot plot =
        labels.createPlot(
            Plot.Style.COLUMNS,
            Axis.createIntegerAxis(
                "Response time (ms), in bins of "
                    + NumberFormatter.formatInteger(binWidthMs)
                    + " ms"),
            Axis.createIntegerAxis("Samples"),
            labelIndex ->
                Series.of(
                    labels.getSeriesName(labelIndex),
                    Palette.SUCCESS_COLOR,
                    binStartsMs,
                    binCounter.apply(labels.mergeLabelHistograms(labelIndex))));
    Series otherLabelsSeries =
        Series.of(
            "Other labels",
            Palette.NEUTRAL_COLOR,
            binStartsMs,
            binCounter.apply(labels.mergeOmittedHistograms()));
    long renderedRangeMs = (long) binStartsMs.length * binWidthMs;
    int overflowCount =
        mergedHistogram.getCount() - mergedHistogram.getCumulativeCount(renderedRangeMs - 1);
    return plot.withRenderedSeries(
            Stream.concat(
                    plot.renderedSeries().stream(),
                    Stream.of(otherLabelsSeries).filter(series -> series.computeSum() > 0))
                .toList())
        .withExportedSeries(
            labels.createExportedSeries(
                labelIndex ->
                    createBinnedSeries(
                        labels.getSeriesName(labelIndex),
                        labels.mergeLabelHistograms(labelIndex),
                        binWidthMs)))
        .withNote(
            overflowCount == 0
                ? ""
                : "Not drawn: "
                    + NumberFormatter.formatCount(overflowCount, "sample")
                    + " of "
                    + NumberFormatter.formatInteger(renderedRangeMs)
                    + " ms or more.");
  }

  static Plot createOverviewPlot(ChartContext context) {
    SampleStatistics totalStatistics = context.getAnalysis().getPopulationTotal();
    ApdexThresholds apdexThresholds = context.getAnalysis().settings().apdexThresholds();
    String satisfiedMsText = NumberFormatter.formatInteger(apdexThresholds.satisfiedMs());
    String toleratedMsText = NumberFormatter.formatInteger(apdexThresholds.toleratedMs());
    int satisfiedCount =
        totalStatistics.successTimes().getCumulativeCount(apdexThresholds.satisfiedMs());
    int withinToleratedCount =
        totalStatistics
            .successTimes()
            .getCumulativeCount(apdexThresholds.getFrustrationThresholdMs());
    int[] counts = {
      satisfiedCount,
      withinToleratedCount - satisfiedCount,
      totalStatistics.successTimes().getCount() - withinToleratedCount,
      totalStatistics.failureTimes().getCount()
    };
    int[] colors = {
      Palette.SUCCESS_COLOR,
      Palette.getSeriesColor(4),
      Palette.getSeriesColor(1),
      Palette.FAILURE_COLOR
    };
    String namePrefix = "Requests having \nresponse time ";
    List<String> jmeterNames =
        List.of(
            namePrefix + "<= " + satisfiedMsText + "ms",
            namePrefix + "> " + satisfiedMsText + "ms and <= " + toleratedMsText + "ms",
            namePrefix + "> " + toleratedMsText + "ms",
            "Requests in error");
    List<String> categoryNames =
        List.of(
            "Up to " + satisfiedMsText + " ms",
            "Up to " + toleratedMsText + " ms",
            "Slower",
            "Failed");
    List<Series> series = new ArrayList<>();
    List<String> captions = new ArrayList<>();
    for (int i = 0; i < counts.length; i++) {
      series.add(
          Series.of(
                  jmeterNames.get(i),
                  colors[i],
                  new double[] {i},
                  new double[] {totalStatistics.getSampleCount() == 0 ? Double.NaN : counts[i]})
              .withLegend(""));
      captions.add(
          categoryNames.get(i)
              + ": "
              + NumberFormatter.formatPercent(
                  100.0 * counts[i] / totalStatistics.getSampleCount()));
    }
    return Plot.of(
        Plot.Style.BARS,
        Axis.createCategoryAxis("", captions),
        Axis.createIntegerAxis("Requests"),
        series);
  }

  static Plot createHeatMapPlot(ChartContext context) {
    TimeBuckets sourceBuckets = context.getBreakdowns().timeBuckets();
    TimeBuckets columnBuckets =
        context.isDetailed() ? sourceBuckets : sourceBuckets.mergeBuckets(MAX_HEAT_MAP_COLUMNS);
    long[] boundsMs =
        computeHeatMapBounds(context.getAnalysis().getPopulationTotal().elapsedTimes());
    double[][] counts = new double[Math.max(0, boundsMs.length - 1)][columnBuckets.size()];
    BucketHistograms bucketHistograms = context.getBreakdowns().bucketHistograms();
    for (int bucketIndex = 0; bucketIndex < sourceBuckets.size(); bucketIndex++) {
      int columnIndex = columnBuckets.findEnclosingBucketIndex(sourceBuckets, bucketIndex);
      addBandCounts(bucketHistograms.successes().get(bucketIndex), boundsMs, counts, columnIndex);
      addBandCounts(bucketHistograms.failures().get(bucketIndex), boundsMs, counts, columnIndex);
    }
    TimeAxis timeAxis = context.createTimeAxis(columnBuckets);
    List<Series> bandSeries = new ArrayList<>();
    for (int bandIndex = 0; bandIndex < counts.length; bandIndex++) {
      double[] bandCounts = counts[bandIndex];
      bandSeries.add(
          Series.of(
              boundsMs[bandIndex] + " to " + (boundsMs[bandIndex + 1] - 1) + " ms",
              Palette.SUCCESS_COLOR,
              timeAxis.getBucketStartsMs(),
              i -> bandCounts[i] == 0 ? Double.NaN : bandCounts[i]));
    }
    List<String> lowerBoundLabels =
        Arrays.stream(boundsMs, 0, counts.length).mapToObj(NumberFormatter::formatInteger).toList();
    return Plot.of(
            Plot.Style.HEAT_MAP,
            timeAxis,
            Axis.createCategoryAxis("Response time (ms, log scale)", lowerBoundLabels),
            bandSeries)
        .withNote("The shade is the number of requests in a cell.");
  }

  private static void addBandCounts(
      Histogram histogram, long[] boundsMs, double[][] counts, int columnIndex) {
    // The first bound is not above any sample.
    int lowerCount = 0;
    for (int bandIndex = 0;
        bandIndex < counts.length && lowerCount < histogram.getCount();
        bandIndex++) {
      int cumulativeCount = histogram.getCumulativeCount(boundsMs[bandIndex + 1] - 1);
      counts[bandIndex][columnIndex] += cumulativeCount - lowerCount;
      lowerCount = cumulativeCount;
    }
  }

  /**
   * Returns round band boundaries in milliseconds, spaced by a factor of about 1.5, with a margin
   * below the minimum and above the maximum of {@code histogram}.
   */
  private static long[] computeHeatMapBounds(Histogram histogram) {
    LongArrayList boundsMs = LongArrayList.from(0);
    for (int i = 0; boundsMs.get(boundsMs.size() - 1) <= 1.5 * histogram.getMax(); i++) {
      long boundMs =
          (long)
              (HEAT_MAP_BOUND_MANTISSAS[i % HEAT_MAP_BOUND_MANTISSAS.length]
                  * Math.pow(10, Math.floorDiv(i, HEAT_MAP_BOUND_MANTISSAS.length)));
      if (1.5 * (double) boundMs <= histogram.getMin()) {
        boundsMs.clear();
      }
      if (!boundsMs.contains(boundMs)) {
        boundsMs.add(boundMs);
      }
    }
    return boundsMs.toArray();
  }

  /** Returns a series with one point per non-empty bin of {@code binWidthMs}. */
  private static Series createBinnedSeries(String name, Histogram histogram, int binWidthMs) {
    DoubleArrayList x = new DoubleArrayList();
    DoubleArrayList y = new DoubleArrayList();
    for (int i = 0; i < histogram.getDistinctCount(); i++) {
      double binStartMs = histogram.getValueAt(i) - histogram.getValueAt(i) % binWidthMs;
      if (x.isEmpty() || x.get(x.size() - 1) != binStartMs) {
        x.add(binStartMs);
        y.add(0);
      }
      y.buffer[y.size() - 1] += histogram.getCountAt(i);
    }
    return Series.of(name, Palette.SUCCESS_COLOR, x.toArray(), y.toArray());
  }

  private static double countSamplesInRange(Histogram histogram, long minMs, long maxExclusiveMs) {
    return histogram.getCumulativeCount(maxExclusiveMs - 1)
        - histogram.getCumulativeCount(minMs - 1);
  }
}
