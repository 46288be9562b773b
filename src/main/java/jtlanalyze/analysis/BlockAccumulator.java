package jtlanalyze.analysis;

import java.util.Arrays;
import java.util.List;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.TestRuns;
import jtlanalyze.model.TimeRange;
import jtlanalyze.stats.PercentileMethod;

/**
 * Accumulates the samples of labels or totals, called groups, into {@link BlockStatistics}.
 * Requires their overall statistics from an earlier pass. All groups share a few arrays, which
 * avoids dependent cache misses when there are thousands.
 */
public final class BlockAccumulator {
  public static final int MAX_BLOCK_COUNT = 20;

  private static final int MIN_SAMPLES_PER_BLOCK = 3;
  private static final int THRESHOLD_COUNT = BlockStatistics.PERCENTILES.size();

  /**
   * A cell, which is one block of one group, counts the successes that exceed 0, 1, 2, ...
   * thresholds, and then the failures.
   */
  private static final int COUNTS_PER_CELL = THRESHOLD_COUNT + 2;

  private static final int FAILURE_OFFSET = THRESHOLD_COUNT + 1;
  private static final int LOG_TABLE_BITS = 12;
  private static final int SCALED_LOG_OF_TWO = 693;
  private static final int[] SCALED_LOG_TABLE = new int[1 << LOG_TABLE_BITS];

  static {
    Arrays.setAll(
        SCALED_LOG_TABLE,
        n -> (int) Math.round(BlockStatistics.LOG_SCALE * StrictMath.log(Math.max(1, n))));
  }

  /** The division of one group into blocks. */
  private static final class Partition {

    final int blockCount;
    final int sampleCount;
    final long firstActiveMs;

    /** The position among all partitions in descending order of {@code blockCount}. */
    int rank;

    boolean isByTime;
    boolean isComplete;
    double blocksPerUnit;
    long addedSampleCount;

    Partition(SampleStatistics statistics, TestRuns runs) {

      sampleCount = statistics.getSampleCount();
      blockCount = Math.max(1, Math.min(MAX_BLOCK_COUNT, sampleCount / MIN_SAMPLES_PER_BLOCK));
      TimeRange timeRange = statistics.timeRange();
      firstActiveMs = timeRange == null ? 0 : runs.computeActiveOffsetMs(timeRange.startMs());
      isByTime = statistics.timestampedCount() == sampleCount && statistics.activeDurationMs() > 0;
      blocksPerUnit =
          (double) blockCount / (double) (isByTime ? statistics.activeDurationMs() : sampleCount);
    }

    int assignBlock(long activeMs, int rowSampleCount) {
      long position = isByTime ? activeMs - firstActiveMs : addedSampleCount;
      addedSampleCount += rowSampleCount;
      return Math.max(0, Math.min(blockCount - 1, (int) ((double) position * blocksPerUnit)));
    }
  }

  private final Partition[] partitions;
  private final int[] thresholdsMs;

  /**
   * The index of the first cell of each block. A block has adjacent cells for the groups that have
   * it, because rows are approximately in order of time.
   */
  private final int[] blockOffsets = new int[MAX_BLOCK_COUNT + 1];

  private final int[] counts;
  private final long[] logSums;

  /** {@code groupStatistics} has the overall statistics of each group. */
  public BlockAccumulator(List<SampleStatistics> groupStatistics, TestRuns runs) {
    partitions = new Partition[groupStatistics.size()];
    thresholdsMs = new int[partitions.length * THRESHOLD_COUNT];
    for (int group = 0; group < partitions.length; group++) {
      SampleStatistics statistics = groupStatistics.get(group);
      partitions[group] = new Partition(statistics, runs);
      for (int i = 0; i < THRESHOLD_COUNT; i++) {
        thresholdsMs[group * THRESHOLD_COUNT + i] =
            (int)
                PercentileMethod.EXACT.computePercentile(
                    statistics.successTimes(), BlockStatistics.PERCENTILES.get(i));
      }
    }
    assignCells();
    counts = new int[blockOffsets[MAX_BLOCK_COUNT] * COUNTS_PER_CELL];
    logSums = new long[blockOffsets[MAX_BLOCK_COUNT]];
  }

  private void assignCells() {
    Partition[] sortedPartitions = partitions.clone();
    Arrays.sort(
        sortedPartitions, (left, right) -> Integer.compare(right.blockCount, left.blockCount));
    for (int rank = 0; rank < sortedPartitions.length; rank++) {
      sortedPartitions[rank].rank = rank;
    }
    for (int block = 0, groupCount = sortedPartitions.length; block < MAX_BLOCK_COUNT; block++) {
      while (groupCount > 0 && sortedPartitions[groupCount - 1].blockCount <= block) {
        groupCount--;
      }
      blockOffsets[block + 1] = blockOffsets[block] + groupCount;
    }
  }

  /**
   * Adds one row to a group.
   *
   * @param activeMs the start time of the row, as active time since the start of the test
   * @param scaledLog the result of {@link #computeScaledLog} for {@code elapsedMs}
   */
  public void add(
      int group,
      long activeMs,
      int elapsedMs,
      int scaledLog,
      int rowSampleCount,
      boolean isSuccess) {
    Partition partition = partitions[group];
    if (partition.isComplete) {
      return;
    }
    int cellIndex = getCellIndex(partition, partition.assignBlock(activeMs, rowSampleCount));
    if (!isSuccess) {
      counts[cellIndex * COUNTS_PER_CELL + FAILURE_OFFSET] += rowSampleCount;
      return;
    }
    int exceededCount = 0;
    for (int i = 0; i < THRESHOLD_COUNT; i++) {
      // Adds the sign bit: a branch on the median would be mispredicted 50% of the time.
      exceededCount += (thresholdsMs[group * THRESHOLD_COUNT + i] - elapsedMs) >>> 31;
    }
    counts[cellIndex * COUNTS_PER_CELL + exceededCount] += rowSampleCount;
    logSums[cellIndex] += (long) rowSampleCount * scaledLog;
  }

  /**
   * Partitions a group by file order if more than half of its time blocks are empty, as when all
   * samples start in one or two bursts. Returns true if any is; the samples must then be added
   * again, and the other groups ignore them.
   */
  boolean resetIfSparse() {
    boolean hasSparseGroup = false;
    for (Partition partition : partitions) {
      partition.isComplete =
          !partition.isByTime || countNonEmptyBlocks(partition) * 2 >= partition.blockCount;
      if (!partition.isComplete) {
        for (int i = 0; i < partition.blockCount; i++) {
          int cellIndex = getCellIndex(partition, i);
          Arrays.fill(counts, cellIndex * COUNTS_PER_CELL, (cellIndex + 1) * COUNTS_PER_CELL, 0);
          logSums[cellIndex] = 0;
        }
        partition.isByTime = false;
        partition.addedSampleCount = 0;
        partition.blocksPerUnit = (double) partition.blockCount / partition.sampleCount;
        hasSparseGroup = true;
      }
    }
    return hasSparseGroup;
  }

  public BlockStatistics buildStatistics(int group) {
    Partition partition = partitions[group];
    int[] values = new int[partition.blockCount * BlockStatistics.VALUES_PER_BLOCK];
    for (int i = 0; i < partition.blockCount; i++) {
      int cellIndex = getCellIndex(partition, i);
      int offset = i * BlockStatistics.VALUES_PER_BLOCK;
      int successCount = sumCounts(cellIndex, 0, FAILURE_OFFSET);
      int failureCount = counts[cellIndex * COUNTS_PER_CELL + FAILURE_OFFSET];
      values[offset + BlockStatistics.SAMPLE_COUNT_OFFSET] = successCount + failureCount;
      values[offset + BlockStatistics.FAILURE_COUNT_OFFSET] = failureCount;
      values[offset + BlockStatistics.MEAN_LOG_OFFSET] =
          (int) Math.round((double) logSums[cellIndex] / Math.max(1, successCount));
      for (int threshold = 0; threshold < THRESHOLD_COUNT; threshold++) {
        values[offset + BlockStatistics.EXCEEDANCE_COUNTS_OFFSET + threshold] =
            sumCounts(cellIndex, threshold + 1, FAILURE_OFFSET);
      }
    }
    return new BlockStatistics(partition.isByTime, values);
  }

  private int getCellIndex(Partition partition, int blockIndex) {
    return blockOffsets[blockIndex] + partition.rank;
  }

  private int countNonEmptyBlocks(Partition partition) {
    int nonEmptyCount = 0;
    for (int i = 0; i < partition.blockCount; i++) {
      nonEmptyCount += sumCounts(getCellIndex(partition, i), 0, COUNTS_PER_CELL) > 0 ? 1 : 0;
    }
    return nonEmptyCount;
  }

  private int sumCounts(int cellIndex, int startOffset, int endOffset) {
    int sum = 0;
    for (int offset = startOffset; offset < endOffset; offset++) {
      sum += counts[cellIndex * COUNTS_PER_CELL + offset];
    }
    return sum;
  }

  /**
   * Returns {@code LOG_SCALE * ln(1 + elapsedMs)}. Uses a lookup table, because computing a
   * logarithm per sample would dominate the scan time.
   */
  public static int computeScaledLog(int elapsedMs) {
    long value = elapsedMs + 1L;
    int shiftBits = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(value) - LOG_TABLE_BITS);
    return SCALED_LOG_TABLE[(int) (value >> shiftBits)] + shiftBits * SCALED_LOG_OF_TWO;
  }
}
