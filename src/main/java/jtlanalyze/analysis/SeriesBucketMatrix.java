package jtlanalyze.analysis;

import java.util.List;
import java.util.function.IntUnaryOperator;

/** A matrix of series by buckets. Each cell stores one sum per {@link Measure}. */
public final class SeriesBucketMatrix {
  /**
   * A summed quantity. A matrix stores {@code SUCCESSES}, {@code FAILURES} and its {@code
   * additionalMeasures}.
   */
  public enum Measure {
    SUCCESSES,
    FAILURES,
    ELAPSED_MS,
    LATENCY_MS,
    CONNECT_MS,
    STARTS,
    RECEIVED_BYTES,
    SENT_BYTES,
    THREADS
  }

  private final List<String> seriesNames;
  private final int seriesCount;
  private final int bucketCount;
  private final Measure[] additionalMeasures;
  private final int measureCount;
  private final int[] measureOffsets = new int[Measure.values().length];

  /** In bucket-major order for locality: samples are approximately sorted by time. */
  private final long[] sums;

  SeriesBucketMatrix(List<String> seriesNames, int bucketCount, Measure... additionalMeasures) {
    this.seriesNames = seriesNames;
    seriesCount = seriesNames.size();
    this.bucketCount = bucketCount;
    this.additionalMeasures = additionalMeasures;
    measureCount = 2 + additionalMeasures.length;
    measureOffsets[Measure.FAILURES.ordinal()] = 1;
    for (int i = 0; i < additionalMeasures.length; i++) {
      measureOffsets[additionalMeasures[i].ordinal()] = 2 + i;
    }
    sums = new long[seriesNames.size() * bucketCount * measureCount];
  }

  public List<String> getSeriesNames() {
    return seriesNames;
  }

  public int getBucketCount() {
    return bucketCount;
  }

  public double getSum(Measure measure, int seriesIndex, int bucketIndex) {
    return (double)
        sums[getCellOffset(seriesIndex, bucketIndex) + measureOffsets[measure.ordinal()]];
  }

  public double getSampleCount(int seriesIndex, int bucketIndex) {
    return getSum(Measure.SUCCESSES, seriesIndex, bucketIndex)
        + getSum(Measure.FAILURES, seriesIndex, bucketIndex);
  }

  /** Returns NaN if the cell has no samples. */
  public double computeMean(Measure measure, int seriesIndex, int bucketIndex) {
    return getSum(measure, seriesIndex, bucketIndex) / getSampleCount(seriesIndex, bucketIndex);
  }

  /** Adds {@code sampleCount} to a cell, and returns the cell offset for {@link #add}. */
  int addSamples(int seriesIndex, int bucketIndex, boolean isSuccess, long sampleCount) {
    int cellOffset = getCellOffset(seriesIndex, bucketIndex);
    sums[isSuccess ? cellOffset : cellOffset + 1] += sampleCount;
    return cellOffset;
  }

  /** Returns the offset of {@code measure} within a cell. */
  int getMeasureOffset(Measure measure) {
    return measureOffsets[measure.ordinal()];
  }

  /** Returns a matrix in which each bucket is added to the one at {@code newBucketIndexMapper}. */
  SeriesBucketMatrix mergeBuckets(int newBucketCount, IntUnaryOperator newBucketIndexMapper) {
    SeriesBucketMatrix merged =
        new SeriesBucketMatrix(seriesNames, newBucketCount, additionalMeasures);
    for (int bucketIndex = 0; bucketIndex < bucketCount; bucketIndex++) {
      int sourceOffset = getCellOffset(0, bucketIndex);
      int targetOffset = getCellOffset(0, newBucketIndexMapper.applyAsInt(bucketIndex));
      for (int i = 0; i < seriesCount * measureCount; i++) {
        merged.add(targetOffset + i, sums[sourceOffset + i]);
      }
    }
    return merged;
  }

  /** {@code index} is the sum of a cell offset and a measure offset. */
  void add(int index, long increment) {
    long sum = sums[index] + increment;
    // Saturates on overflow, which only unrealistic byte counts can cause.
    sums[index] = sum < 0 ? Long.MAX_VALUE : sum;
  }

  int getCellOffset(int seriesIndex, int bucketIndex) {
    return (bucketIndex * seriesCount + seriesIndex) * measureCount;
  }
}
