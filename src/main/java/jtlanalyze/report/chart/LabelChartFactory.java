package jtlanalyze.report.chart;

import java.util.List;
import jtlanalyze.analysis.SeriesBucketMatrix.Measure;
import jtlanalyze.analysis.TimeSeriesMatrix;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.PercentileCurve;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.chart.TimeAxis;
import jtlanalyze.metric.LabelStatistics;

/** Creates the per-label charts of the HTML report. All labels have the same axes and series. */
public final class LabelChartFactory {
  private final ChartContext context;
  private final TimeSeriesMatrix bucketSums;
  private final TimeAxis timeAxis;
  private final PercentileCurve percentileCurve = new PercentileCurve(9);

  public LabelChartFactory(ChartContext context) {
    this.context = context;
    bucketSums = context.getBreakdowns().byLabel();
    timeAxis = context.createTimeAxis(bucketSums.buckets());
  }

  public boolean hasCharts(LabelStatistics row) {
    return context.findLabelIndex(row.name()) >= 0;
  }

  /** Requires a {@code row} for which {@link #hasCharts} is true. */
  public List<Chart> createCharts(LabelStatistics row) {
    int labelIndex = context.findLabelIndex(row.name());
    Series meanSeries =
        Series.of(
            "Mean",
            Palette.SUCCESS_COLOR,
            timeAxis.getBucketStartsMs(),
            bucketIndex ->
                bucketSums.matrix().computeMean(Measure.ELAPSED_MS, labelIndex, bucketIndex));
    Series successSeries =
        TimeSeriesPlotFactory.createRateSeries(
            row.statistics().hasOutcomes() ? "Successes" : "Samples",
            timeAxis,
            bucketSums,
            Measure.SUCCESSES,
            labelIndex);
    Series failureSeries =
        TimeSeriesPlotFactory.createRateSeries(
                "Failures", timeAxis, bucketSums, Measure.FAILURES, labelIndex)
            .withStyle(Palette.FAILURE_COLOR, 0);
    Series percentileSeries =
        percentileCurve.createSeries(
            "Response time",
            Palette.SUCCESS_COLOR,
            row.statistics().elapsedTimes(),
            context.getAnalysis().settings().percentileMethod());
    List<Chart> charts =
        List.of(
            createLineChart(
                "Response time",
                timeAxis,
                DistributionPlotFactory.RESPONSE_TIME_AXIS,
                List.of(meanSeries)),
            createLineChart(
                "Throughput",
                timeAxis,
                Axis.createDecimalAxis("Samples per second"),
                row.statistics().hasOutcomes()
                    ? List.of(successSeries, failureSeries)
                    : List.of(successSeries)),
            createLineChart(
                "Percentiles",
                Axis.createPercentileAxis(),
                DistributionPlotFactory.RESPONSE_TIME_AXIS,
                List.of(percentileSeries)));
    return row.statistics().hasDistribution() ? charts : charts.subList(0, 2);
  }

  private static Chart createLineChart(String title, Axis xAxis, Axis yAxis, List<Series> series) {
    return new Chart("", title, "", Plot.of(Plot.Style.LINES, xAxis, yAxis, series));
  }
}
