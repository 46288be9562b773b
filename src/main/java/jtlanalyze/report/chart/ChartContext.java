package jtlanalyze.report.chart;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.ChartAggregates;
import jtlanalyze.analysis.OptionalAggregation;
import jtlanalyze.analysis.TimeSeriesMatrix;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.Series;
import jtlanalyze.chart.TimeAxis;
import jtlanalyze.diagnosis.Diagnosis;
import jtlanalyze.finding.result.Saturation;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Population;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.TimeBuckets;
import jtlanalyze.text.TimeFormatter;
import org.jspecify.annotations.Nullable;

/** The input of the plot factories: an analysis and the labels selected for rendering. */
public final class ChartContext {

  private final Analysis analysis;
  private final Diagnosis diagnosis;
  private final @Nullable Saturation saturation;
  private final ChartAggregates breakdowns;
  private final boolean isDetailed;
  private final List<String> labelNames;

  private final LabelSelection seriesLabels;
  private final LabelSelection summedLabels;

  /** The {@code analysis} must have been computed with {@link OptionalAggregation#CHART_DATA}. */
  public ChartContext(Analysis analysis, Diagnosis diagnosis, @Nullable Saturation saturation) {
    isDetailed = false;
    this.analysis = analysis;
    this.diagnosis = diagnosis;
    this.saturation = saturation;
    breakdowns = requireNonNull(analysis.chartAggregates());
    labelNames = breakdowns.byLabel().matrix().getSeriesNames();
    LabelTable table = analysis.labelTable();
    boolean isNetPopulation = analysis.settings().population() == Population.NET;
    LabelKind netTotalKind = table.findNetTotalKind();
    seriesLabels =
        new LabelSelection(
            table, labelNames, kind -> !isNetPopulation || kind != LabelKind.SUB_RESULT, null);
    summedLabels =
        isNetPopulation
            ? new LabelSelection(table, labelNames, kind -> kind == netTotalKind, seriesLabels)
            : seriesLabels;
  }

  /** Creates the variant of {@code source} with the narrowest time buckets. */
  private ChartContext(ChartContext source) {
    isDetailed = true;
    analysis = source.analysis;
    diagnosis = source.diagnosis;
    saturation = source.saturation;
    breakdowns = requireNonNullElse(source.breakdowns.detail(), source.breakdowns);
    labelNames = source.labelNames;
    seriesLabels = source.seriesLabels;
    summedLabels = source.summedLabels;
  }

  /**
   * Returns those of {@code charts} that have a variant with narrower time buckets, as that
   * variant. {@code chartFactory} creates the chart of a name in a context.
   */
  public List<Chart> createDetailCharts(
      List<Chart> charts, BiFunction<String, ChartContext, Optional<Chart>> chartFactory) {
    ChartContext detailContext = new ChartContext(this);
    long minWidthMs = detailContext.breakdowns.timeBuckets().getWidthMs();
    return charts.stream()
        .filter(chart -> getBucketWidthMs(chart) > minWidthMs)
        .flatMap(
            chart ->
                chartFactory
                    .apply(chart.name(), detailContext)
                    .filter(detail -> getBucketWidthMs(detail) < getBucketWidthMs(chart))
                    .stream())
        .toList();
  }

  private static long getBucketWidthMs(Chart chart) {
    return chart.plot().xAxis() instanceof TimeAxis axis ? axis.getBuckets().getWidthMs() : 0;
  }

  /** Returns whether the plots are for a zoomed chart, which shows only a part of its buckets. */
  boolean isDetailed() {
    return isDetailed;
  }

  Analysis getAnalysis() {
    return analysis;
  }

  Diagnosis getDiagnosis() {
    return diagnosis;
  }

  ChartAggregates getBreakdowns() {
    return breakdowns;
  }

  @Nullable Saturation getSaturation() {
    return saturation;
  }

  /**
   * Returns the charted label names in ascending order, which is the series order of the bucket
   * matrices.
   */
  List<String> getLabelNames() {
    return labelNames;
  }

  /** Returns a negative value if {@code labelName} is not charted. */
  int findLabelIndex(String labelName) {
    return Collections.binarySearch(labelNames, labelName);
  }

  /** States the limit on the labels with charts; empty if the test is within it. */
  public String formatLabelLimitNote() {
    return breakdowns.hasAllLabels()
        ? ""
        : "Charts and their data files cover the "
            + labelNames.size()
            + " labels that "
            + (analysis.labelTable().seriesFilter() == null ? "" : "match series_filter, or else ")
            + "took the most time or failed most. To chart others, use --include or --group.";
  }

  /**
   * Returns the labels of a chart with independent series. The net population omits sub-results.
   */
  LabelSelection getSeriesLabels() {
    return seriesLabels;
  }

  /** Returns the labels of a chart that sums them. The net population also omits transactions. */
  LabelSelection getSummedLabels() {
    return summedLabels;
  }

  /** Returns the note of a chart that counts Total; empty unless Total includes sub-results. */
  String formatJmeterNote() {
    return analysis.labelTable().countSubResults() > 0 ? "Includes sub-results, as in JMeter." : "";
  }

  /** Returns the note of a chart that counts the population; empty if both totals are equal. */
  String formatPopulationNote() {
    return analysis.settings().population() == Population.NET
        ? formatNetTotalNote()
        : formatJmeterNote();
  }

  /** Returns the note of a chart that counts the net total; empty if it equals Total. */
  String formatNetTotalNote() {
    if (analysis.labelTable().isNetTotalOverTransactions()) {
      return "Counts transactions: there are no requests.";
    }
    return analysis.labelTable().hasDistinctNetTotal()
        ? "Net total: each request counts once."
        : "";
  }

  /** Returns an empty string unless the cell limit widened the buckets of {@code bucketSums}. */
  String formatBucketWidthNote(TimeSeriesMatrix bucketSums, String dimensionName) {
    long widthMs = bucketSums.buckets().getWidthMs();
    return widthMs == breakdowns.timeBuckets().getWidthMs()
        ? ""
        : "Buckets widened to "
            + TimeFormatter.formatDuration(widthMs)
            + " to limit the cell count for all "
            + dimensionName
            + ".";
  }

  TimeAxis createTimeAxis(TimeBuckets buckets) {
    return new TimeAxis(buckets, analysis.settings().zone());
  }

  /** Returns a list that creates each series on access, since all series may not fit in memory. */
  public static List<Series> createLazySeriesList(
      int seriesCount, IntFunction<Series> seriesFactory) {
    return new AbstractList<>() {
      @Override
      public Series get(int index) {
        return seriesFactory.apply(index);
      }

      @Override
      public int size() {
        return seriesCount;
      }
    };
  }
}
