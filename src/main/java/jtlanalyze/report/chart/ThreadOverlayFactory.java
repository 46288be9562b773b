package jtlanalyze.report.chart;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import jtlanalyze.analysis.PerSecondStatistics;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.chart.TimeAxis;
import jtlanalyze.model.TimeBuckets;

/** Creates the thread count that the time charts of the HTML page can overlay. */
public final class ThreadOverlayFactory {
  private ThreadOverlayFactory() {}

  /**
   * Returns the peak thread count of each bucket, or empty if the results have no thread counts.
   */
  public static Optional<Chart> createChart(ChartContext context) {
    PerSecondStatistics seconds = context.getAnalysis().perSecondStatistics();
    TimeBuckets buckets = context.getBreakdowns().timeBuckets().roundUpToWholeSeconds();
    TimeAxis timeAxis = context.createTimeAxis(buckets);
    double[] counts = new double[buckets.size()];
    for (int i = 0; i < seconds.size(); i++) {
      int bucketIndex = buckets.findBucketIndexForSecond(seconds.epochSeconds()[i]);
      counts[bucketIndex] = Math.max(counts[bucketIndex], seconds.threadCounts()[i]);
    }
    // The count is unknown in a bucket in which no sample ended.
    Arrays.setAll(counts, i -> counts[i] == 0 ? Double.NaN : counts[i]);
    Series series =
        Series.of("Threads", Palette.NEUTRAL_COLOR, timeAxis.getBucketStartsMs(), counts);
    Plot plot =
        Plot.of(Plot.Style.LINES, timeAxis, Axis.createIntegerAxis("Threads"), List.of(series));
    return plot.isEmpty()
        ? Optional.empty()
        : Optional.of(new Chart("thread-overlay", "Threads", "", plot));
  }
}
