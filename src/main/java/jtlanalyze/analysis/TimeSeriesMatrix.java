package jtlanalyze.analysis;

import java.util.List;
import jtlanalyze.analysis.SeriesBucketMatrix.Measure;
import jtlanalyze.model.TimeBuckets;
import jtlanalyze.store.ChunkAggregator;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.DictionaryEncoder;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.StoredColumn;

/**
 * Series values per time bucket, by sample end time. The buckets are wider than requested if the
 * matrix would exceed {@link TimeBuckets#MAX_CELL_COUNT}.
 */
public record TimeSeriesMatrix(TimeBuckets buckets, SeriesBucketMatrix matrix) {
  private static TimeSeriesMatrix of(
      List<String> seriesNames, TimeBuckets requestedBuckets, Measure... measures) {
    TimeBuckets buckets =
        requestedBuckets.limitBucketCount(
            TimeBuckets.MAX_CELL_COUNT / Math.max(1, seriesNames.size()));
    return new TimeSeriesMatrix(
        buckets, new SeriesBucketMatrix(seriesNames, buckets.size(), measures));
  }

  /** Returns the sums by {@code widerBuckets}, or this instance if its buckets are not narrower. */
  public TimeSeriesMatrix mergeBuckets(TimeBuckets widerBuckets) {
    return buckets.getWidthMs() >= widerBuckets.getWidthMs()
        ? this
        : new TimeSeriesMatrix(
            widerBuckets,
            matrix.mergeBuckets(
                widerBuckets.size(), i -> widerBuckets.findEnclosingBucketIndex(buckets, i)));
  }

  public double computeRatePerSecond(Measure measure, int seriesIndex, int bucketIndex) {
    return buckets.computeRatePerSecond(
        matrix.getSum(measure, seriesIndex, bucketIndex), bucketIndex);
  }

  /** Aggregates elapsed, latency and connect times by label name. */
  static ChunkAggregator<TimeSeriesMatrix> createLabelAggregator(
      TimeBuckets requestedBuckets, LabelNameIndex labelNames) {
    TimeSeriesMatrix result =
        of(
            labelNames.names(),
            requestedBuckets,
            Measure.ELAPSED_MS,
            Measure.LATENCY_MS,
            Measure.CONNECT_MS);
    SeriesBucketMatrix matrix = result.matrix;
    int elapsedOffset = matrix.getMeasureOffset(Measure.ELAPSED_MS);
    int latencyOffset = matrix.getMeasureOffset(Measure.LATENCY_MS);
    int connectOffset = matrix.getMeasureOffset(Measure.CONNECT_MS);
    return new ChunkAggregator<>(
        chunk -> {
          long[] endBucketIndexes = chunk.get(BucketIndexExpression.ofEndTime(result.buckets));
          long[] nameIndexes = chunk.get(labelNames.nameIndexExpression());
          long[] errorIds = chunk.get(StoredColumn.ERROR);
          long[] sampleCounts = chunk.get(StoredColumn.COUNT);
          long[] elapsedMs = chunk.get(StoredColumn.ELAPSED_MS);
          long[] latencyMs = chunk.get(StoredColumn.LATENCY_MS);
          long[] connectMs = chunk.get(StoredColumn.CONNECT_MS);
          for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
            if (endBucketIndexes[i] >= 0 && nameIndexes[i] >= 0) {
              int cellOffset =
                  matrix.addSamples(
                      (int) nameIndexes[i],
                      (int) endBucketIndexes[i],
                      errorIds[i] == 0,
                      sampleCounts[i]);
              matrix.add(cellOffset + elapsedOffset, elapsedMs[i] * sampleCounts[i]);
              matrix.add(cellOffset + latencyOffset, latencyMs[i] * sampleCounts[i]);
              matrix.add(cellOffset + connectOffset, connectMs[i] * sampleCounts[i]);
            }
          }
        },
        () -> result);
  }

  /**
   * Aggregates the population as one series, with byte counts. {@link Measure#STARTS} counts the
   * samples of Total by start time.
   */
  static ChunkAggregator<TimeSeriesMatrix> createTotalAggregator(
      FilteredSamples samples, ColumnExpression countInPopulation, TimeBuckets requestedBuckets) {
    TimeSeriesMatrix result =
        of(
            List.of("Total"),
            requestedBuckets,
            Measure.STARTS,
            Measure.RECEIVED_BYTES,
            Measure.SENT_BYTES);
    SeriesBucketMatrix matrix = result.matrix;
    int receivedBytesOffset = matrix.getMeasureOffset(Measure.RECEIVED_BYTES);
    int sentBytesOffset = matrix.getMeasureOffset(Measure.SENT_BYTES);
    int startsOffset = matrix.getMeasureOffset(Measure.STARTS);
    return new ChunkAggregator<>(
        chunk -> {
          long[] startBucketIndexes = chunk.get(BucketIndexExpression.ofStartTime(result.buckets));
          long[] endBucketIndexes = chunk.get(BucketIndexExpression.ofEndTime(result.buckets));
          long[] errorIds = chunk.get(StoredColumn.ERROR);
          long[] sampleCounts = chunk.get(countInPopulation);
          long[] hitCounts = chunk.get(samples.countInTotal());
          long[] receivedBytes = chunk.get(StoredColumn.RECEIVED_BYTES);
          long[] sentBytes = chunk.get(StoredColumn.SENT_BYTES);
          for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
            if (endBucketIndexes[i] >= 0 && sampleCounts[i] > 0) {
              int cellOffset =
                  matrix.addSamples(
                      0, (int) endBucketIndexes[i], errorIds[i] == 0, sampleCounts[i]);
              matrix.add(cellOffset + receivedBytesOffset, receivedBytes[i]);
              matrix.add(cellOffset + sentBytesOffset, sentBytes[i]);
            }
            if (endBucketIndexes[i] >= 0) {
              matrix.add(
                  matrix.getCellOffset(0, (int) Math.max(0, startBucketIndexes[i])) + startsOffset,
                  hitCounts[i]);
            }
          }
        },
        () -> result);
  }

  /** Counts the samples of the population in one series per group of {@code dimension}. */
  static ChunkAggregator<TimeSeriesMatrix> createCountAggregator(
      Dimension<String> dimension,
      ColumnExpression countInPopulation,
      TimeBuckets requestedBuckets) {
    TimeSeriesMatrix result = of(dimension.keys(), requestedBuckets);
    return new ChunkAggregator<>(
        chunk -> {
          long[] endBucketIndexes = chunk.get(BucketIndexExpression.ofEndTime(result.buckets));
          long[] seriesIndexes = chunk.get(dimension.groupIndexExpression());
          long[] errorIds = chunk.get(StoredColumn.ERROR);
          long[] sampleCounts = chunk.get(countInPopulation);
          for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
            if (endBucketIndexes[i] >= 0 && seriesIndexes[i] >= 0 && sampleCounts[i] > 0) {
              result.matrix.addSamples(
                  (int) seriesIndexes[i],
                  (int) endBucketIndexes[i],
                  errorIds[i] == 0,
                  sampleCounts[i]);
            }
          }
        },
        () -> result);
  }

  /** Aggregates the thread counts of all samples, in one series per thread group and generator. */
  static ChunkAggregator<TimeSeriesMatrix> createThreadGroupAggregator(
      FilteredSamples samples, TimeBuckets requestedBuckets) {
    DictionaryEncoder<String> seriesDictionary = new DictionaryEncoder<>();
    ColumnExpression seriesIndexExpression =
        StoredColumn.ORIGIN.mapThroughTable(
            samples.origins().stream()
                .mapToInt(
                    origin ->
                        seriesDictionary.getOrAssignId(
                            origin.getGeneratorKey() + origin.threadGroup(),
                            origin.getPrefixedThreadGroup()))
                .toArray());
    TimeSeriesMatrix result = of(seriesDictionary.getEntries(), requestedBuckets, Measure.THREADS);
    int threadsOffset = result.matrix.getMeasureOffset(Measure.THREADS);
    return new ChunkAggregator<>(
        chunk -> {
          long[] endBucketIndexes = chunk.get(BucketIndexExpression.ofEndTime(result.buckets));
          long[] seriesIndexes = chunk.get(seriesIndexExpression);
          long[] threadCounts = chunk.get(StoredColumn.GROUP_THREADS);
          long[] sampleCounts = chunk.get(StoredColumn.COUNT);
          for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
            if (endBucketIndexes[i] >= 0) {
              int cellOffset =
                  result.matrix.addSamples(
                      (int) seriesIndexes[i], (int) endBucketIndexes[i], true, sampleCounts[i]);
              result.matrix.add(cellOffset + threadsOffset, threadCounts[i] * sampleCounts[i]);
            }
          }
        },
        () -> result);
  }
}
