package jtlanalyze.report.chart;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import jtlanalyze.analysis.SeriesBucketMatrix.Measure;
import jtlanalyze.analysis.TimeSeriesMatrix;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.chart.TimeAxis;
import jtlanalyze.metric.Population;
import jtlanalyze.model.SampleField;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;
import jtlanalyze.text.NumberFormatter;

/**
 * Creates time-series plots. Series have JMeter's names in data files and simpler names in legends.
 */
final class TimeSeriesPlotFactory {
  static final Axis REQUEST_RATE_AXIS = Axis.createDecimalAxis("Requests per second");

  private static final int MAX_OUTLIER_RATIO = 3;

  private TimeSeriesPlotFactory() {}

  static Plot createMeanByLabelPlot(ChartContext context, Measure measure, String yTitle) {
    TimeSeriesMatrix bucketSums = context.getBreakdowns().byLabel();
    TimeAxis timeAxis = context.createTimeAxis(bucketSums.buckets());
    return context
        .getSeriesLabels()
        .createPlot(
            Plot.Style.LINES,
            timeAxis,
            Axis.createDecimalAxis(yTitle),
            labelIndex ->
                Series.of(
                    context.getSeriesLabels().getSeriesName(labelIndex),
                    Palette.SUCCESS_COLOR,
                    timeAxis.getBucketStartsMs(),
                    bucketIndex ->
                        bucketSums.matrix().computeMean(measure, labelIndex, bucketIndex)))
        .withNote(context.formatBucketWidthNote(bucketSums, "labels"));
  }

  static Plot createRateByLabelPlot(ChartContext context) {
    TimeSeriesMatrix bucketSums = context.getBreakdowns().byLabel();
    TimeAxis timeAxis = context.createTimeAxis(bucketSums.buckets());
    LabelSelection labels = context.getSeriesLabels();

    IntFunction<Series> successSeriesFactory =
        labelIndex ->
            createRateSeries(
                context.getLabelNames().get(labelIndex) + "-success",
                timeAxis,
                bucketSums,
                Measure.SUCCESSES,
                labelIndex);
    IntFunction<Series> failureSeriesFactory =
        labelIndex ->
            createRateSeries(
                context.getLabelNames().get(labelIndex) + "-failure",
                timeAxis,
                bucketSums,
                Measure.FAILURES,
                labelIndex);
    Plot plot =
        context
            .getSeriesLabels()
            .createPlot(
                Plot.Style.LINES,
                timeAxis,
                Axis.createDecimalAxis("Samples per second"),
                successSeriesFactory);
    Series totalFailureSeries = createTotalFailureSeries(context, timeAxis);
    return plot.withRenderedSeries(
            Stream.concat(
                    plot.renderedSeries().stream(),
                    Stream.of(totalFailureSeries).filter(series -> series.computeSum() > 0))
                .toList())
        .withExportedSeries(
            ChartContext.createLazySeriesList(
                2 * labels.size(),
                i ->
                    clearPointsIfAllZero(
                        (i % 2 == 0 ? successSeriesFactory : failureSeriesFactory)
                            .apply(labels.getLabelIndex(i / 2)))))
        .withNote(context.formatBucketWidthNote(bucketSums, "labels"));
  }

  private static Series createTotalFailureSeries(ChartContext context, TimeAxis timeAxis) {
    TimeSeriesMatrix bucketSums = context.getBreakdowns().byLabel();
    if (!context.getBreakdowns().hasAllLabels()) {
      boolean isNetPopulation = context.getAnalysis().settings().population() == Population.NET;
      return createRateSeries(
              isNetPopulation ? "Failures, net total" : "Failures, Total",
              timeAxis,
              context.getBreakdowns().total().mergeBuckets(bucketSums.buckets()),
              Measure.FAILURES,
              0)
          .withStyle(Palette.FAILURE_COLOR, 0);
    }
    LabelSelection summedLabels = context.getSummedLabels();
    return Series.of(
        summedLabels.size() == context.getLabelNames().size()
            ? "Failures, all labels"
            : "Failures, net total",
        Palette.FAILURE_COLOR,
        timeAxis.getBucketStartsMs(),
        bucketIndex -> {
          double failureCount = 0;
          for (int i = 0; i < summedLabels.size(); i++) {
            failureCount +=
                bucketSums
                    .matrix()
                    .getSum(Measure.FAILURES, summedLabels.getLabelIndex(i), bucketIndex);
          }
          return bucketSums.buckets().computeRatePerSecond(failureCount, bucketIndex);
        });
  }

  static Plot createPercentilePlot(ChartContext context) {
    List<Histogram> bucketHistograms = context.getBreakdowns().bucketHistograms().successes();
    TimeAxis timeAxis = context.createTimeAxis(context.getBreakdowns().timeBuckets());
    PercentileMethod method = context.getAnalysis().settings().percentileMethod();
    List<Series> series = new ArrayList<>();
    series.add(
        Series.of(
            "Max",
            Palette.NEUTRAL_COLOR,
            timeAxis.getBucketStartsMs(),
            bucketIndex -> bucketHistograms.get(bucketIndex).getMax()));
    List<Percentile> percentiles = new ArrayList<>(context.getAnalysis().settings().percentiles());
    Collections.reverse(percentiles);
    for (Percentile percentile : percentiles) {
      String percentText = percentile.percent().toPlainString();
      String seriesName =
          percentile.isFloor()
              ? percentile.getHeading()
              : percentText.equals("50") ? "Median" : percentText + "th percentile";
      series.add(
          Series.of(
                  seriesName,
                  Palette.getSeriesColor(percentiles.size() - series.size()),
                  timeAxis.getBucketStartsMs(),
                  bucketIndex ->
                      method.computePercentile(bucketHistograms.get(bucketIndex), percentile))
              .withLegend(percentile.getHeading()));
    }
    series.add(
        Series.of(
                "Min",
                Palette.NEUTRAL_COLOR,
                timeAxis.getBucketStartsMs(),
                bucketIndex -> bucketHistograms.get(bucketIndex).getMin())
            .withStyle(Palette.getSeriesColor(9), 1));
    Plot plot =
        Plot.of(Plot.Style.LINES, timeAxis, Axis.createDecimalAxis("Response time (ms)"), series)
            .withNote("Successful requests, by the " + method + " method.");
    List<Series> seriesWithoutMax = series.subList(1, series.size());
    double maxMs = series.get(0).computeMax();
    // Omits an outlying maximum, such as one timeout, that would determine the y-axis range.
    return seriesWithoutMax.stream()
            .allMatch(otherSeries -> maxMs > MAX_OUTLIER_RATIO * otherSeries.computeMax())
        ? plot.withRenderedSeries(seriesWithoutMax)
            .withNote(
                "Not drawn: the maximum, up to "
                    + NumberFormatter.formatInteger((long) maxMs)
                    + " ms.")
        : plot;
  }

  static Plot createTotalRatePlot(ChartContext context) {
    TimeSeriesMatrix bucketSums = context.getBreakdowns().total();
    TimeAxis timeAxis = context.createTimeAxis(bucketSums.buckets());
    Series successSeries =
        createRateSeries("Transaction-success", timeAxis, bucketSums, Measure.SUCCESSES, 0);
    Series failureSeries =
        createRateSeries("Transaction-failure", timeAxis, bucketSums, Measure.FAILURES, 0)
            .withStyle(Palette.FAILURE_COLOR, 0);
    return Plot.of(
        Plot.Style.LINES,
        timeAxis,
        REQUEST_RATE_AXIS,
        context.getAnalysis().getTotal().hasOutcomes()
            ? List.of(successSeries.withLegend("Successes"), failureSeries.withLegend("Failures"))
            : List.of(successSeries.withLegend("Requests")));
  }

  static Plot createHitRatePlot(ChartContext context) {
    TimeSeriesMatrix bucketSums = context.getBreakdowns().total();
    TimeAxis timeAxis = context.createTimeAxis(bucketSums.buckets());
    return Plot.of(
        Plot.Style.LINES,
        timeAxis,
        Axis.createDecimalAxis("Requests started per second"),
        context.getAnalysis().getTotal().getSampleCount() == 0
            ? List.of()
            : List.of(
                createRateSeries("hitsPerSecond", timeAxis, bucketSums, Measure.STARTS, 0)
                    .withLegend("Hits")));
  }

  static Plot createByteRatePlot(ChartContext context) {
    TimeSeriesMatrix bucketSums = context.getBreakdowns().total();
    TimeAxis timeAxis = context.createTimeAxis(bucketSums.buckets());
    Series receivedSeries =
        createRateSeries(
                "Bytes received per second", timeAxis, bucketSums, Measure.RECEIVED_BYTES, 0)
            .withLegend("Received");
    Series sentSeries =
        createRateSeries("Bytes sent per second", timeAxis, bucketSums, Measure.SENT_BYTES, 0)
            .withLegend("Sent")
            .withStyle(Palette.getSeriesColor(1), 0);
    return Plot.of(
        Plot.Style.LINES,
        timeAxis,
        Axis.createDecimalAxis("Bytes per second"),
        context.getAnalysis().hasColumn(SampleField.SENT_BYTES)
            ? List.of(receivedSeries, sentSeries)
            : List.of(receivedSeries));
  }

  static Series createRateSeries(
      String name,
      TimeAxis timeAxis,
      TimeSeriesMatrix bucketSums,
      Measure measure,
      int seriesIndex) {
    return Series.of(
        name,
        Palette.SUCCESS_COLOR,
        timeAxis.getBucketStartsMs(),
        bucketIndex -> bucketSums.computeRatePerSecond(measure, seriesIndex, bucketIndex));
  }

  /** Removes all points if every value is 0, so that an outcome with no samples is not exported. */
  private static Series clearPointsIfAllZero(Series series) {
    return series.computeSum() > 0
        ? series
        : Series.of(series.name(), series.color(), new double[0], new double[0]);
  }
}
