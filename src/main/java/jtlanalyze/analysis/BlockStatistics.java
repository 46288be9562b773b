package jtlanalyze.analysis;

import java.util.Arrays;
import java.util.List;
import jtlanalyze.stats.Percentile;

/**
 * Statistics of one label or total, partitioned into consecutive blocks. Samples are
 * autocorrelated, so the sampling error of a metric is estimated from the variance between blocks.
 */
public final class BlockStatistics {
  /** The percentiles whose sampling error is estimated. The baseline format depends on them. */
  public static final List<Percentile> PERCENTILES =
      List.of(Percentile.P50, Percentile.P90, Percentile.P95, Percentile.P99);

  /** The number of elements of {@code blockValues} per block. */
  public static final int VALUES_PER_BLOCK = 3 + PERCENTILES.size();

  /** The fixed-point scale factor of stored logarithms. */
  static final int LOG_SCALE = 1000;

  static final int SAMPLE_COUNT_OFFSET = 0;
  static final int FAILURE_COUNT_OFFSET = 1;
  static final int MEAN_LOG_OFFSET = 2;
  static final int EXCEEDANCE_COUNTS_OFFSET = 3;

  private final boolean isPartitionedByTime;
  private final int[] blockValues;

  /**
   * Wraps {@code blockValues}, which contains for each block: the sample count, the failure count,
   * the mean of {@code 1000 * ln(1 + elapsedMs)} over successful samples, and the number of
   * successful samples above each of the {@link #PERCENTILES} of the entire label or total.
   */
  public BlockStatistics(boolean isPartitionedByTime, int[] blockValues) {
    this.isPartitionedByTime = isPartitionedByTime;
    this.blockValues = blockValues;
  }

  /** Returns true if blocks have equal durations, false if equal sample counts in file order. */
  public boolean isPartitionedByTime() {
    return isPartitionedByTime;
  }

  public int getBlockCount() {
    return blockValues.length / VALUES_PER_BLOCK;
  }

  public int[] getBlockValues(int blockIndex) {
    return Arrays.copyOfRange(
        blockValues, blockIndex * VALUES_PER_BLOCK, (blockIndex + 1) * VALUES_PER_BLOCK);
  }

  public double[] getSampleCounts() {
    return extractColumn(SAMPLE_COUNT_OFFSET);
  }

  public double[] getFailureCounts() {
    return extractColumn(FAILURE_COUNT_OFFSET);
  }

  public double[] getSuccessCounts() {
    double[] successCounts = getSampleCounts();
    Arrays.setAll(
        successCounts,
        blockIndex ->
            successCounts[blockIndex]
                - blockValues[blockIndex * VALUES_PER_BLOCK + FAILURE_COUNT_OFFSET]);
    return successCounts;
  }

  /** Returns the sum of {@code ln(1 + elapsedMs)} over the successful samples of each block. */
  public double[] getLogSums() {
    double[] logSums = getSuccessCounts();
    Arrays.setAll(
        logSums,
        blockIndex ->
            logSums[blockIndex]
                * blockValues[blockIndex * VALUES_PER_BLOCK + MEAN_LOG_OFFSET]
                / LOG_SCALE);
    return logSums;
  }

  /**
   * Returns, per block, the number of successful samples whose elapsed time exceeds {@code
   * percentile}, which must be in {@link #PERCENTILES}.
   */
  public double[] getExceedanceCounts(Percentile percentile) {
    return extractColumn(EXCEEDANCE_COUNTS_OFFSET + PERCENTILES.indexOf(percentile));
  }

  private double[] extractColumn(int offset) {
    double[] column = new double[getBlockCount()];
    for (int blockIndex = 0; blockIndex < column.length; blockIndex++) {
      column[blockIndex] = blockValues[blockIndex * VALUES_PER_BLOCK + offset];
    }
    return column;
  }
}
