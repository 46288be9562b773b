package jtlanalyze.report.chart;

import com.carrotsearch.hppc.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.SeriesBucketMatrix;
import jtlanalyze.analysis.ThreadCountMatrix;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.finding.result.Saturation;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;

/** Creates the plots over the thread count, with one point per {@link ThreadLevel}. */
final class ThreadPlotFactory {
  private static final Axis THREAD_COUNT_AXIS = Axis.createIntegerAxis("Active threads");

  /** The matrix buckets from {@code firstIndex} to {@code lastIndex}, plotted at {@code x}. */
  private record BucketRange(int firstIndex, int lastIndex, double x) {}

  private ThreadPlotFactory() {}

  static Plot createThroughputPlot(ChartContext context) {
    Analysis analysis = context.getAnalysis();
    SampleStatistics netTotal = analysis.getNetTotal();
    ThreadLevelFinder finder =
        new ThreadLevelFinder(analysis.getRuns(), analysis.perSecondStatistics());
    List<ThreadLevel> levels = finder.findLevels();
    List<Series> renderedSeries =
        Stream.of(
                createThroughputSeries(
                    "Plateau",
                    Palette.SUCCESS_COLOR,
                    levels.stream().filter(ThreadLevel::isPlateau).toList()),
                createThroughputSeries(
                    "Ramp",
                    Palette.getSeriesColor(1),
                    levels.stream().filter(level -> !level.isPlateau()).toList()))
            .filter(Series::hasPoints)
            .toList();
    Series exportedSeries = createThroughputSeries("Throughput", Palette.SUCCESS_COLOR, levels);
    if (levels.isEmpty() && analysis.peakThreadCount() > 0) {
      exportedSeries =
          Series.of(
              "Throughput",
              Palette.SUCCESS_COLOR,
              new double[] {analysis.peakThreadCount()},
              new double[] {
                (netTotal.hasOutcomes() ? Metric.SUCCESS_THROUGHPUT : Metric.THROUGHPUT)
                    .computeValue(netTotal)
              });
      renderedSeries = List.of(exportedSeries.withLegend("Whole test"));
    }
    Plot plot =
        Plot.of(
                Plot.Style.POINTS,
                THREAD_COUNT_AXIS,
                Axis.createDecimalAxis(
                    netTotal.hasOutcomes()
                        ? "Successful requests per second"
                        : "Requests per second"),
                renderedSeries)
            .withExportedSeries(List.of(exportedSeries))
            .withNote(formatLevelNote(levels))
            .withNote(
                levels.isEmpty() || finder.getStallMs() == 0
                    ? ""
                    : "Excludes "
                        + TimeFormatter.formatDuration(finder.getStallMs())
                        + " without any response.")
            .withNote(context.formatNetTotalNote());
    Saturation saturation = context.getSaturation();
    return saturation == null
        ? plot
        : plot.withMarker(
            new Plot.Marker(
                saturation.threadCount(),
                "Saturation: "
                    + NumberFormatter.formatCount(saturation.threadCount(), "thread")
                    + ", "
                    + NumberFormatter.formatSignificant(saturation.throughput())
                    + " req/s",
                Palette.getSeriesColor(7)));
  }

  /** The exported series have every thread count, as in JMeter. */
  static Plot createResponseTimePlot(ChartContext context) {
    Analysis analysis = context.getAnalysis();
    ThreadCountMatrix matrix = context.getBreakdowns().byThreadCount();
    int bucketCount = matrix.matrix().getBucketCount();
    List<ThreadLevel> levels =
        new ThreadLevelFinder(analysis.getRuns(), analysis.perSecondStatistics()).findLevels();
    int bucketsPerPoint =
        (int)
            Axis.roundUpStep(Math.max(1, (bucketCount - 1.0) / ThreadLevelFinder.MAX_LEVEL_COUNT));
    List<BucketRange> renderedRanges =
        levels.isEmpty()
            ? divideBuckets(matrix, bucketsPerPoint)
            : levels.stream()
                .map(
                    level ->
                        new BucketRange(
                            level.minThreadCount() / matrix.bucketWidth(),
                            level.maxThreadCount() / matrix.bucketWidth(),
                            (double) level.threadCount()))
                .toList();
    List<BucketRange> exportedRanges = divideBuckets(matrix, 1);
    long threadsPerPoint = (long) bucketsPerPoint * matrix.bucketWidth();
    LabelSelection labels = context.getSeriesLabels();
    return labels
        .createPlot(
            Plot.Style.LINES,
            THREAD_COUNT_AXIS,
            Axis.createDecimalAxis("Mean response time (ms)"),
            labelIndex -> createMeanSeries(context, labelIndex, renderedRanges))
        .withExportedSeries(
            labels.createExportedSeries(
                labelIndex -> createMeanSeries(context, labelIndex, exportedRanges)))
        .withNote(
            levels.isEmpty() && threadsPerPoint > 1
                ? "Threads in steps of " + NumberFormatter.formatInteger(threadsPerPoint) + "."
                : formatLevelNote(levels));
  }

  private static String formatLevelNote(List<ThreadLevel> levels) {
    return levels.isEmpty()
        ? ""
        : "Each point covers at least "
            + TimeFormatter.formatDuration(ThreadLevelFinder.MIN_LEVEL_SECONDS * 1000L)
            + "; shorter ramps are omitted.";
  }

  private static Series createThroughputSeries(String name, int color, List<ThreadLevel> levels) {
    return Series.of(
        name,
        color,
        levels.stream().mapToDouble(level -> (double) level.threadCount()).toArray(),
        i -> levels.get(i).computeSuccessThroughput());
  }

  /** Returns ranges of {@code bucketsPerPoint} buckets, each at its highest thread count. */
  private static List<BucketRange> divideBuckets(ThreadCountMatrix matrix, int bucketsPerPoint) {
    List<BucketRange> ranges = new ArrayList<>();
    for (int lastIndex = 0;
        lastIndex - bucketsPerPoint + 1 < matrix.matrix().getBucketCount();
        lastIndex += bucketsPerPoint) {
      ranges.add(
          new BucketRange(
              Math.max(0, lastIndex - bucketsPerPoint + 1),
              lastIndex,
              (double) lastIndex * matrix.bucketWidth()));
    }
    return ranges;
  }

  private static Series createMeanSeries(
      ChartContext context, int labelIndex, List<BucketRange> ranges) {
    SeriesBucketMatrix matrix = context.getBreakdowns().byThreadCount().matrix();
    DoubleArrayList x = new DoubleArrayList();
    DoubleArrayList y = new DoubleArrayList();
    for (BucketRange range : ranges) {
      double sampleCount = 0;
      double elapsedSumMs = 0;
      for (int i = range.firstIndex; i <= range.lastIndex && i < matrix.getBucketCount(); i++) {
        double bucketSampleCount = matrix.getSampleCount(labelIndex, i);
        if (bucketSampleCount > 0) {
          sampleCount += bucketSampleCount;
          elapsedSumMs +=
              bucketSampleCount
                  * matrix.computeMean(SeriesBucketMatrix.Measure.ELAPSED_MS, labelIndex, i);
        }
      }
      if (sampleCount > 0) {
        x.add(range.x);
        y.add(elapsedSumMs / sampleCount);
      }
    }
    return Series.of(
        context.getSeriesLabels().getSeriesName(labelIndex),
        Palette.SUCCESS_COLOR,
        x.toArray(),
        y.toArray());
  }
}
