package jtlanalyze.report.comparison;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.PercentileCurve;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.comparison.ComparedMetric;
import jtlanalyze.comparison.ComparedRow;
import jtlanalyze.comparison.Comparison;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.report.chart.ChartContext;
import jtlanalyze.report.chart.DistributionPlotFactory;
import jtlanalyze.stats.Estimate;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.PercentileMethod;
import jtlanalyze.text.NumberFormatter;

/**
 * Creates the charts of a comparison: the change per row, and the percentile curves of the baseline
 * and the candidate.
 */
public final class ComparisonChartFactory {
  private static final int MAX_BAR_COUNT = 20;
  private static final int MAX_PERCENTILE_CHART_COUNT = 6;
  private static final int TRIMMED_SAMPLE_COUNT = 5;

  private final List<ComparedRow> rows;
  private final Function<ComparedRow, String> rowNameFormatter;

  public ComparisonChartFactory(
      Comparison comparison, Function<ComparedRow, String> rowNameFormatter) {
    rows = comparison.sortRowsBySeverity();
    this.rowNameFormatter = rowNameFormatter;
  }

  /** Creates charts for the median, TP95 and any other metric that determined a row's outcome. */
  public List<Chart> createChangeCharts() {
    Set<ComparedMetric> metrics = EnumSet.of(ComparedMetric.MEDIAN, ComparedMetric.P95);
    rows.forEach(row -> row.findCausingChanges().forEach(change -> metrics.add(change.metric())));
    return metrics.stream()
        .map(this::createChangeChart)
        .filter(chart -> !chart.plot().isEmpty())
        .toList();
  }

  /** Creates charts for the net total and the labels with the largest changes. */
  public List<Chart> createPercentileCharts() {
    List<Chart> charts = new ArrayList<>();
    PercentileCurve curve = new PercentileCurve(90);
    for (ComparedRow row : rows) {
      Histogram baselineHistogram = row.baseline().successTimes();
      Histogram candidateHistogram = row.candidate().successTimes();
      if (charts.size() < MAX_PERCENTILE_CHART_COUNT
          && baselineHistogram.getCount() > 0
          && candidateHistogram.getCount() > 0) {
        List<Series> curveSeries =
            List.of(
                createTrimmedCurve(curve, "Baseline", Palette.SUCCESS_COLOR, baselineHistogram),
                createTrimmedCurve(
                    curve, "Candidate", Palette.getSeriesColor(1), candidateHistogram));
        charts.add(
            new Chart(
                "percentiles-" + (row.label() == null ? "total" : charts.size()),
                rowNameFormatter.apply(row) + ": " + row.outcome().getKey(),
                "The successes' percentiles. The slowest few samples are omitted, as they differ between any two runs.",
                Plot.of(
                    Plot.Style.LINES,
                    Axis.createPercentileAxis(),
                    DistributionPlotFactory.RESPONSE_TIME_AXIS,
                    curveSeries)));
      }
    }
    return charts;
  }

  /**
   * Omits the {@code TRIMMED_SAMPLE_COUNT} slowest samples, but no percentile up to the 90th, so
   * that a single outlier does not determine the y-axis range.
   */
  private static Series createTrimmedCurve(
      PercentileCurve curve, String name, int color, Histogram histogram) {
    Series untrimmedSeries = curve.createSeries(name, color, histogram, PercentileMethod.EXACT);
    double maxPercent = Math.max(90, 100 - 100.0 * TRIMMED_SAMPLE_COUNT / histogram.getCount());
    double[] percents =
        Arrays.stream(untrimmedSeries.x()).filter(percent -> percent <= maxPercent).toArray();
    return Series.of(name, color, percents, i -> untrimmedSeries.y()[i]);
  }

  private Chart createChangeChart(ComparedMetric metric) {
    List<ComparedRow> rowsWithChange =
        rows.stream()
            .filter(row -> !Double.isNaN(row.getChange(metric).computeRelativeChange().value()))
            .toList();
    List<ComparedRow> renderedRows =
        rowsWithChange.subList(0, Math.min(rowsWithChange.size(), MAX_BAR_COUNT));
    List<Series> barSeries =
        List.of(
            createBarSeries(
                renderedRows, metric, ComparisonOutcome.REGRESSED, Palette.FAILURE_COLOR),
            createBarSeries(
                renderedRows, metric, ComparisonOutcome.IMPROVED, Palette.IMPROVEMENT_COLOR),
            createBarSeries(
                renderedRows, metric, ComparisonOutcome.INCONCLUSIVE, Palette.getSeriesColor(1)),
            createBarSeries(
                renderedRows, metric, ComparisonOutcome.UNCHANGED, Palette.NEUTRAL_COLOR));
    Plot plot =
        Plot.of(
                Plot.Style.BARS,
                Axis.createCategoryAxis("", renderedRows.stream().map(rowNameFormatter).toList()),
                Axis.createDecimalAxis(
                    metric == ComparedMetric.ERRORS ? "Change (percentage points)" : "Change (%)"),
                barSeries)
            .withExportedSeries(
                ChartContext.createLazySeriesList(
                    rowsWithChange.size(),
                    rowIndex -> createChangePoint(rowsWithChange.get(rowIndex), metric, rowIndex)))
            .withNote(
                renderedRows.size() < rowsWithChange.size()
                    ? "The first "
                        + MAX_BAR_COUNT
                        + " of "
                        + NumberFormatter.formatCount(rowsWithChange.size(), "row")
                        + "."
                    : "");
    return new Chart(
        "change-" + (metric == ComparedMetric.ERRORS ? "errors" : metric.getKey()),
        "Change in " + (metric == ComparedMetric.ERRORS ? "the error rate" : metric.getHeading()),
        "To the right is worse. Whiskers are 95 % confidence intervals; a verdict needs stronger evidence, since many labels are tested.",
        plot);
  }

  private Series createChangePoint(ComparedRow row, ComparedMetric metric, int rowIndex) {
    return Series.of(
        rowNameFormatter.apply(row),
        Palette.NEUTRAL_COLOR,
        new double[] {rowIndex},
        new double[] {row.getChange(metric).computeRelativeChange().value()});
  }

  private static Series createBarSeries(
      List<ComparedRow> renderedRows, ComparedMetric metric, ComparisonOutcome outcome, int color) {
    int[] rowIndexes =
        IntStream.range(0, renderedRows.size())
            .filter(rowIndex -> renderedRows.get(rowIndex).outcomes().get(metric) == outcome)
            .toArray();
    List<Estimate> relativeChanges =
        Arrays.stream(rowIndexes)
            .mapToObj(
                rowIndex -> renderedRows.get(rowIndex).getChange(metric).computeRelativeChange())
            .toList();
    return Series.of(
            outcome.getKey(),
            color,
            Arrays.stream(rowIndexes).asDoubleStream().toArray(),
            i -> relativeChanges.get(i).value())
        .withErrorBars(
            relativeChanges.stream().mapToDouble(Estimate::lowerBound).toArray(),
            relativeChanges.stream().mapToDouble(Estimate::upperBound).toArray());
  }
}
