package jtlanalyze.analysis;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import jtlanalyze.model.TimeBuckets;
import jtlanalyze.store.ChunkAggregator;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.StoredColumn;
import org.jspecify.annotations.Nullable;

/**
 * The samples aggregated by time, label and load, as input for the charts.
 *
 * @param timeBuckets the buckets of {@code bucketHistograms}; those of a matrix can be wider
 * @param hasAllLabels false if {@code byLabel} and {@code byThreadCount} omit labels; see {@link
 *     #MAX_LABEL_COUNT}
 * @param detail the same aggregates in narrower buckets, for zooming; null if there are none
 */
public record ChartAggregates(
    TimeBuckets timeBuckets,
    TimeSeriesMatrix byLabel,
    TimeSeriesMatrix total,
    TimeSeriesMatrix byResponseCode,
    TimeSeriesMatrix byError,
    TimeSeriesMatrix byThreadGroup,
    ThreadCountMatrix byThreadCount,
    BucketHistograms bucketHistograms,
    List<RequestRateLevel> latencyLevels,
    boolean hasAllLabels,
    @Nullable ChartAggregates detail) {
  /** The maximum number of labels with series: those that took the most time or failed most. */
  public static final int MAX_LABEL_COUNT = 500;

  /** Allows buckets of 1s for a test of an hour. */
  private static final int MAX_DETAIL_BUCKET_COUNT = 4000;

  /**
   * Aggregates {@code samples} in one pass.
   *
   * @param latencyLevelSupplier called after that pass, and may block
   */
  static ChartAggregates of(
      FilteredSamples samples,
      LabelNameIndex labelNames,
      ColumnExpression countInPopulation,
      TimeBuckets timeBuckets,
      ThreadCounts threadCounts,
      Supplier<List<RequestRateLevel>> latencyLevelSupplier) {
    // The samples are added to the narrow buckets only, which are then merged.
    TimeBuckets detailBuckets = timeBuckets.subdivideBuckets(MAX_DETAIL_BUCKET_COUNT);
    IntFunction<TimeBuckets> bucketSelector =
        seriesCount ->
            (long) seriesCount * detailBuckets.size() <= TimeBuckets.MAX_CELL_COUNT
                ? detailBuckets
                : timeBuckets;
    Dimension<String> errors = Dimension.ofErrors(samples);

    ChunkAggregator<TimeSeriesMatrix> labelAggregator =
        TimeSeriesMatrix.createLabelAggregator(
            selectLabelBuckets(labelNames, timeBuckets, bucketSelector), labelNames);
    ChunkAggregator<TimeSeriesMatrix> totalAggregator =
        TimeSeriesMatrix.createTotalAggregator(samples, countInPopulation, detailBuckets);
    ChunkAggregator<TimeSeriesMatrix> responseCodeAggregator =
        TimeSeriesMatrix.createCountAggregator(
            new Dimension<>(samples.responseCodes(), StoredColumn.RESPONSE_CODE),
            countInPopulation,
            bucketSelector.apply(samples.responseCodes().size()));
    ChunkAggregator<TimeSeriesMatrix> errorAggregator =
        TimeSeriesMatrix.createCountAggregator(
            errors, countInPopulation, bucketSelector.apply(errors.keys().size()));
    ChunkAggregator<TimeSeriesMatrix> threadGroupAggregator =
        TimeSeriesMatrix.createThreadGroupAggregator(
            samples, bucketSelector.apply(samples.origins().size()));
    ChunkAggregator<ThreadCountMatrix> threadCountAggregator =
        ThreadCountMatrix.createAggregator(samples, labelNames, threadCounts);
    ChunkAggregator<BucketHistograms> histogramAggregator =
        BucketHistograms.createAggregator(countInPopulation, detailBuckets);
    samples
        .table()
        .runAggregators(
            List.of(
                labelAggregator,
                totalAggregator,
                responseCodeAggregator,
                errorAggregator,
                threadGroupAggregator,
                threadCountAggregator,
                histogramAggregator));

    return new ChartAggregates(
            detailBuckets,
            labelAggregator.computeResult(),
            totalAggregator.computeResult(),
            responseCodeAggregator.computeResult(),
            errorAggregator.computeResult(),
            threadGroupAggregator.computeResult(),
            threadCountAggregator.computeResult(),
            histogramAggregator.computeResult(),
            latencyLevelSupplier.get(),
            !labelNames.isLimited(),
            null)
        .mergeBuckets(timeBuckets);
  }

  private static TimeBuckets selectLabelBuckets(
      LabelNameIndex labelNames, TimeBuckets timeBuckets, IntFunction<TimeBuckets> bucketSelector) {
    // A limited chart displays the total's failures, so the total must merge into these buckets.
    return labelNames.isLimited()
        ? timeBuckets.mergeBuckets(TimeBuckets.MAX_CELL_COUNT / MAX_LABEL_COUNT)
        : bucketSelector.apply(labelNames.names().size());
  }

  private ChartAggregates mergeBuckets(TimeBuckets widerBuckets) {
    if (widerBuckets.getWidthMs() == timeBuckets.getWidthMs()) {
      return this;
    }
    return new ChartAggregates(
        widerBuckets,
        byLabel.mergeBuckets(widerBuckets),
        total.mergeBuckets(widerBuckets),
        byResponseCode.mergeBuckets(widerBuckets),
        byError.mergeBuckets(widerBuckets),
        byThreadGroup.mergeBuckets(widerBuckets),
        byThreadCount,
        bucketHistograms.mergeBuckets(timeBuckets, widerBuckets),
        latencyLevels,
        hasAllLabels,
        this);
  }
}
