package jtlanalyze.report.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jtlanalyze.analysis.ErrorStatistics;
import jtlanalyze.analysis.SeriesBucketMatrix;
import jtlanalyze.analysis.SeriesBucketMatrix.Measure;
import jtlanalyze.analysis.TimeSeriesMatrix;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.chart.TimeAxis;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;

/** Creates time-series plots with one series per response code, error or thread group. */
final class CategoryPlotFactory {
  private static final int MAX_ERROR_LEGEND_LENGTH = 40;
  private static final Pattern NON_HTTP_CODE_PREFIX =
      Pattern.compile("^Non HTTP response code: (\\w+\\.)*");

  private CategoryPlotFactory() {}

  static Plot createResponseCodePlot(ChartContext context) {
    TimeSeriesMatrix bucketSums = context.getBreakdowns().byResponseCode();
    SeriesBucketMatrix matrix = bucketSums.matrix();
    TimeAxis timeAxis = context.createTimeAxis(bucketSums.buckets());
    List<Series> allSeries = new ArrayList<>();
    for (int i = 0; i < matrix.getSeriesNames().size(); i++) {
      int seriesIndex = i;
      String code = matrix.getSeriesNames().get(seriesIndex);
      Series series =
          Series.of(
              code.isEmpty() ? "EMPTY_RES_CODE" : code,
              Palette.SUCCESS_COLOR,
              timeAxis.getBucketStartsMs(),
              bucketIndex ->
                  bucketSums
                      .buckets()
                      .computeRatePerSecond(
                          matrix.getSampleCount(seriesIndex, bucketIndex), bucketIndex));
      boolean isFailureCode =
          TimeSeriesPlotFactory.createRateSeries(
                          code, timeAxis, bucketSums, Measure.FAILURES, seriesIndex)
                      .computeSum()
                  * 2
              > series.computeSum();
      if (series.computeSum() > 0) {

        allSeries.add(
            series
                .withLegend(
                    TextSanitizer.sanitizeName(formatCodeLegend(code)), "Code " + (seriesIndex + 1))
                .withStyle(isFailureCode ? Palette.FAILURE_COLOR : Palette.SUCCESS_COLOR, 0));
      }
    }
    List<Series> renderedSeries = new ArrayList<>();
    int failureCodeCount = 0;
    for (Series series :
        sortLargestFirst(allSeries).stream().limit(Palette.SERIES_COLOR_COUNT).toList()) {
      renderedSeries.add(
          series.color() == Palette.FAILURE_COLOR
              ? series.withStyle(Palette.FAILURE_COLOR, failureCodeCount++)
              : series.withStyle(
                  Palette.getSeriesColor(renderedSeries.size() - failureCodeCount), 0));
    }
    return Plot.of(
            Plot.Style.LINES, timeAxis, TimeSeriesPlotFactory.REQUEST_RATE_AXIS, renderedSeries)
        .withExportedSeries(allSeries)
        .withNote(
            renderedSeries.size() < allSeries.size()
                ? "The "
                    + renderedSeries.size()
                    + " most frequent of "
                    + NumberFormatter.formatInteger(allSeries.size())
                    + " codes."
                : "")
        .withNote(context.formatBucketWidthNote(bucketSums, "codes"));
  }

  static Plot createActiveThreadsPlot(ChartContext context) {
    TimeSeriesMatrix bucketSums = context.getBreakdowns().byThreadGroup();
    TimeAxis timeAxis = context.createTimeAxis(bucketSums.buckets());
    // Sums thread groups that have the same name on different load generators.
    Map<String, Series> seriesByGroupName = new TreeMap<>();
    for (int i = 0; i < bucketSums.matrix().getSeriesNames().size(); i++) {
      int seriesIndex = i;
      String groupName = bucketSums.matrix().getSeriesNames().get(seriesIndex);
      Series series =
          Series.of(
              groupName,
              Palette.SUCCESS_COLOR,
              timeAxis.getBucketStartsMs(),
              bucketIndex ->
                  bucketSums.matrix().computeMean(Measure.THREADS, seriesIndex, bucketIndex));
      seriesByGroupName.merge(groupName, series, Series::addSeries);
    }
    List<Series> allSeries = seriesByGroupName.values().stream().filter(Series::hasPoints).toList();
    List<Series> renderedSeries =
        stackLargestSeries(allSeries, "Group", series -> fillMissingValues(series, timeAxis));
    return Plot.of(
            Plot.Style.STACKED_AREAS, timeAxis, Axis.createIntegerAxis("Threads"), renderedSeries)
        .withExportedSeries(allSeries)
        .withNote(context.formatBucketWidthNote(bucketSums, "thread groups"));
  }

  /** The rendered series are stacked, so that their top edge is the total failure rate. */
  static Plot createErrorPlot(ChartContext context) {
    TimeSeriesMatrix bucketSums = context.getBreakdowns().byError();
    TimeAxis timeAxis = context.createTimeAxis(bucketSums.buckets());
    List<String> messages = bucketSums.matrix().getSeriesNames();
    List<Series> allSeries =
        IntStream.range(0, messages.size())
            .mapToObj(
                i ->
                    TimeSeriesPlotFactory.createRateSeries(
                        ErrorStatistics.formatMessage(messages.get(i)),
                        timeAxis,
                        bucketSums,
                        Measure.FAILURES,
                        i))
            .filter(series -> series.computeSum() > 0)
            .map(
                series ->
                    series.withLegend(
                        TextSanitizer.truncateText(
                            formatCodeLegend(series.name()), MAX_ERROR_LEGEND_LENGTH)))
            .toList();
    List<Series> stackedSeries =
        stackLargestSeries(allSeries, "Error", UnaryOperator.identity()).stream()
            .map(
                series ->
                    series.color() == Palette.SUCCESS_COLOR
                        ? series.withStyle(Palette.FAILURE_COLOR, 0)
                        : series)
            .toList();
    return Plot.of(
            Plot.Style.STACKED_AREAS,
            timeAxis,
            Axis.createDecimalAxis("Failures per second"),
            stackedSeries)
        .withExportedSeries(allSeries)
        .withNote(context.formatBucketWidthNote(bucketSums, "errors"));
  }

  /**
   * Returns the largest of {@code allSeries} and the sum of the others, after applying {@code
   * seriesMapper} to each.
   *
   * @param categoryName the capitalized noun for a series, for generated legends
   */
  private static List<Series> stackLargestSeries(
      List<Series> allSeries, String categoryName, UnaryOperator<Series> seriesMapper) {
    List<Series> sortedSeries = sortLargestFirst(allSeries);
    int renderedCount = Math.min(Palette.SERIES_COLOR_COUNT, sortedSeries.size());
    List<Series> renderedSeries = new ArrayList<>();
    for (Series series : sortedSeries.subList(0, renderedCount)) {
      renderedSeries.add(
          seriesMapper
              .apply(series)
              .withStyle(Palette.getSeriesColor(renderedSeries.size()), 0)
              .withLegend(
                  TextSanitizer.sanitizeName(series.legend()),
                  categoryName + " " + (renderedSeries.size() + 1)));
    }
    String otherSeriesName = "Other " + categoryName.toLowerCase(Locale.ROOT) + "s";
    sortedSeries.stream()
        .skip(renderedCount)
        .map(seriesMapper)
        .reduce(Series::addSeries)
        .ifPresent(
            sum ->
                renderedSeries.add(
                    Series.of(otherSeriesName, Palette.NEUTRAL_COLOR, sum.x(), sum.y())));
    return renderedSeries;
  }

  /** Removes JMeter's prefix and the package from the name of an exception. */
  private static String formatCodeLegend(String text) {
    return NON_HTTP_CODE_PREFIX
        .matcher(text)
        .replaceFirst("")
        .replace("/Non HTTP response message: ", ": ");
  }

  /**
   * Replaces NaN values between two points of the same run with the smaller of the two values,
   * since a group's threads remain active in buckets without samples.
   */
  private static Series fillMissingValues(Series series, TimeAxis timeAxis) {
    double[] y = series.y().clone();
    for (int i = 0, previousValueIndex = -1; i < y.length; i++) {
      previousValueIndex =
          i > 0 && timeAxis.hasGapBetween(series.x()[i - 1], series.x()[i])
              ? -1
              : previousValueIndex;
      if (!Double.isNaN(y[i])) {
        if (previousValueIndex >= 0) {
          Arrays.fill(y, previousValueIndex + 1, i, Math.min(y[previousValueIndex], y[i]));
        }
        previousValueIndex = i;
      }
    }
    return Series.of(series.name(), series.color(), series.x(), y);
  }

  private static List<Series> sortLargestFirst(List<Series> allSeries) {
    double[] totals = allSeries.stream().mapToDouble(Series::computeSum).toArray();
    return IntStream.range(0, totals.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -totals[i]))
        .map(allSeries::get)
        .toList();
  }
}
