package jtlanalyze.baseline;

import java.util.Arrays;
import jtlanalyze.analysis.BlockStatistics;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.PercentileMethod;

/**
 * The data of one label or the net total that a comparison requires. A result file and its
 * summary.json produce identical snapshots, and therefore identical outcomes.
 *
 * @param successTimes quantized response times of the successful samples: exact at the minimum, the
 *     maximum and {@link BlockStatistics#PERCENTILES}, and otherwise rounded up by less than 1%
 * @param timestampedCount the number of samples that have a timestamp
 * @param activeMs the active duration that those samples cover
 */
public record LabelSnapshot(
    Histogram successTimes, BlockStatistics blocks, long timestampedCount, long activeMs) {
  public static final LabelSnapshot EMPTY =
      new LabelSnapshot(Histogram.EMPTY, new BlockStatistics(false, new int[0]), 0, 0);

  /** Adjacent response times within this factor are merged into one bin. */
  public static final double QUANTIZATION_FACTOR = 1.01;

  public static LabelSnapshot of(SampleStatistics statistics, BlockStatistics blocks) {
    return new LabelSnapshot(
        quantizeHistogram(statistics.successTimes()),
        blocks,
        statistics.timestampedCount(),
        statistics.activeDurationMs());
  }

  public long getSampleCount() {
    return (long) Arrays.stream(blocks.getSampleCounts()).sum();
  }

  public long getFailureCount() {
    return (long) Arrays.stream(blocks.getFailureCounts()).sum();
  }

  /** Returns samples per second, or NaN if {@code activeMs} is 0. */
  public double computeThroughput() {
    return activeMs > 0 ? (double) timestampedCount * 1000 / (double) activeMs : Double.NaN;
  }

  private static Histogram quantizeHistogram(Histogram responseTimes) {
    int[] exactValues = new int[BlockStatistics.PERCENTILES.size()];
    Arrays.setAll(
        exactValues,
        i ->
            (int)
                PercentileMethod.EXACT.computePercentile(
                    responseTimes, BlockStatistics.PERCENTILES.get(i)));
    int distinctCount = responseTimes.getDistinctCount();
    int[] binEndIndexes = new int[distinctCount];
    int binCount = 0;
    int binStartIndex = 0;
    for (int i = 0; i < distinctCount; i++) {
      if (i == 0
          || i == distinctCount - 1
          || responseTimes.getValueAt(i + 1)
              >= responseTimes.getValueAt(binStartIndex) * QUANTIZATION_FACTOR
          || Arrays.binarySearch(exactValues, responseTimes.getValueAt(i)) >= 0) {
        binEndIndexes[binCount++] = i;
        binStartIndex = i + 1;
      }
    }
    return responseTimes.roundUpToValuesAt(Arrays.copyOf(binEndIndexes, binCount));
  }
}
