package jtlanalyze.report.chart;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.Breakdown;
import jtlanalyze.metric.Metric;
import jtlanalyze.stats.Percentile;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;

/** Creates a chart of response times for each column by which the net total is grouped. */
final class BreakdownChartFactory {
  private static final int MAX_BAR_COUNT = 20;
  private static final int MAX_VALUE_LENGTH = 28;
  private static final int MAX_SLUG_LENGTH = 40;

  private BreakdownChartFactory() {}

  /** Omits a column that has only one value. */
  static List<Chart> createCharts(ChartContext context) {
    List<Chart> charts = new ArrayList<>();
    Set<String> usedNames = new HashSet<>();
    context
        .getDiagnosis()
        .breakdowns()
        .forEach(
            (columnName, breakdown) -> {
              if (breakdown.size() > 1) {
                charts.add(
                    new Chart(
                        createUniqueName(columnName, usedNames),
                        "Response time by " + TextSanitizer.sanitizeName(columnName),
                        "The slowest values are first. A longer median means that most requests with that value are slow; a longer TP95 alone, that some are.",
                        createPlot(breakdown, context.getAnalysis())
                            .withNote(context.formatNetTotalNote())));
              }
            });
    return charts;
  }

  /**
   * Returns a name that is valid and distinct on every file system, and adds it to {@code
   * usedNames}.
   */
  static String createUniqueName(String columnName, Set<String> usedNames) {
    String slug = columnName.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "-");
    slug = slug.substring(0, Math.min(slug.length(), MAX_SLUG_LENGTH)).replaceAll("^-|-$", "");
    String baseName = "breakdown-" + (slug.isEmpty() ? "column" : slug);
    String name = baseName;
    for (int suffixNumber = 2; !usedNames.add(name); suffixNumber++) {
      name = baseName + "-" + suffixNumber;
    }
    return name;
  }

  private static Plot createPlot(Breakdown<String> breakdown, Analysis analysis) {
    // In descending order, so that each bar is painted over a longer one.
    List<Metric> metrics =
        analysis.getNetTotal().hasDistribution()
            ? Stream.of(Percentile.P95, Percentile.P50)
                .map(
                    percentile ->
                        Metric.createPercentileMetric(
                            percentile, analysis.settings().percentileMethod()))
                .toList()
            : List.of(Metric.MEAN);
    List<Breakdown.Group<String>> groups =
        breakdown.groups().stream()
            .sorted(Comparator.comparingLong(group -> -group.statistics().elapsedTimes().getSum()))
            .limit(MAX_BAR_COUNT)
            .sorted(
                Comparator.comparingDouble(
                    group -> -metrics.get(0).computeValue(group.statistics())))
            .toList();
    double[] x = IntStream.range(0, groups.size()).asDoubleStream().toArray();
    List<Series> series =
        metrics.stream()
            .map(
                metric ->
                    Series.of(
                        metric.heading(),
                        Percentile.P95.equals(metric.percentile())
                            ? Palette.getSeriesColor(4)
                            : Palette.SUCCESS_COLOR,
                        x,
                        i -> metric.computeValue(groups.get(i).statistics())))
            .toList();
    return Plot.of(
            Plot.Style.BARS,
            Axis.createCategoryAxis(
                "", groups.stream().map(BreakdownChartFactory::formatCategory).toList()),
            Axis.createDecimalAxis("Response time (ms)"),
            series)
        .withExportedSeries(createExportedSeries(breakdown, analysis.settings()))
        .withNote(
            groups.size() == breakdown.size()
                ? ""
                : "The "
                    + groups.size()
                    + " of "
                    + NumberFormatter.formatInteger(breakdown.size())
                    + " values that took the most time.");
  }

  private static String formatCategory(Breakdown.Group<String> group) {
    double errorPercent = Metric.ERROR_PERCENT.computeValue(group.statistics());
    return TextSanitizer.truncateText(TextSanitizer.sanitizeName(group.key()), MAX_VALUE_LENGTH)
        + (errorPercent > 0 ? " (" + NumberFormatter.formatPercent(errorPercent) + " errors)" : "");
  }

  /** Returns a series VALUE-METRIC for each group and metric, whose x is the group's index. */
  private static List<Series> createExportedSeries(
      Breakdown<String> breakdown, AnalysisSettings settings) {
    List<Metric> metrics =
        new ArrayList<>(List.of(Metric.COUNT, Metric.ERROR_PERCENT, Metric.MEAN));
    metrics.addAll(Metric.createPercentileMetrics(settings));
    return ChartContext.createLazySeriesList(
        breakdown.size() * metrics.size(),
        i -> {
          int groupIndex = i / metrics.size();
          Breakdown.Group<String> group = breakdown.groups().get(groupIndex);
          Metric metric = metrics.get(i % metrics.size());
          return Series.of(
              group.key() + "-" + metric.key(),
              Palette.SUCCESS_COLOR,
              new double[] {groupIndex},
              new double[] {metric.computeValue(group.statistics())});
        });
  }
}
