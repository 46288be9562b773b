package jtlanalyze.report.chart;

import java.util.Arrays;
import java.util.List;
import jtlanalyze.analysis.PerSecondStatistics;
import jtlanalyze.analysis.RequestRateLevel;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;

/** Creates plots whose x-axis is the request rate. */
public final class LoadPlotFactory {

  private LoadPlotFactory() {}

  /**
   * Returns the number of requests that ended in each epoch second, which is the input of the
   * request rate levels.
   */
  public static List<Series> createRequestCountSeries(PerSecondStatistics perSecondStatistics) {
    double[] startTimesMs =
        Arrays.stream(perSecondStatistics.epochSeconds())
            .mapToDouble(epochSecond -> epochSecond * 1000.0)
            .toArray();
    return List.of(
        Series.of(
            "Requests",
            Palette.SUCCESS_COLOR,
            startTimesMs,
            i ->
                perSecondStatistics.requestCounts()[i] == 0
                    ? Double.NaN
                    : perSecondStatistics.requestCounts()[i]));
  }

  static Plot createRequestRatePlot(
      ChartContext context, List<RequestRateLevel> rateLevels, String yTitle) {
    double[] x = rateLevels.stream().mapToDouble(RequestRateLevel::requestsPerSecond).toArray();
    return Plot.of(
        Plot.Style.POINTS,
        Axis.createIntegerAxis("Requests ending in the same second"),
        Axis.createDecimalAxis(yTitle),
        List.of(
            Series.of(
                context.getAnalysis().getTotal().hasOutcomes() ? "Successes" : "Requests",
                Palette.SUCCESS_COLOR,
                x,
                i -> rateLevels.get(i).successes().getMedian()),
            Series.of(
                "Failures",
                Palette.FAILURE_COLOR,
                x,
                i -> rateLevels.get(i).failures().getMedian())));
  }
}
