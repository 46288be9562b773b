package jtlanalyze.model;

import java.util.Arrays;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;

/**
 * Time buckets, aligned to the epoch as in JMeter, that cover the runs and omit the gaps between
 * them.
 */
public final class TimeBuckets {
  /** The approximate maximum number of values in a chart, across all series. */
  public static final int MAX_CELL_COUNT = 1_000_000;

  private static final int DEFAULT_MAX_BUCKET_COUNT = 600;
  private static final long[] ROUND_DURATIONS_SECONDS = {
    1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400
  };

  private final TestRuns runs;
  private final long widthMs;
  private final long[] startTimesMs;

  /** For each bucket, its overlap with the whole seconds that the runs intersect. */
  private final long[] activeDurationsMs;

  /** For each run, the offset from {@code epochMs / widthMs} to the bucket index. */
  private final long[] indexOffsetsByRun;

  private TimeBuckets(TestRuns runs, long widthMs) {
    this.runs = runs;
    this.widthMs = widthMs;
    startTimesMs = new long[(int) countBuckets(runs, widthMs)];
    activeDurationsMs = new long[startTimesMs.length];
    indexOffsetsByRun = new long[runs.getTimeRanges().size()];
    int bucketIndex = -1;
    for (int i = 0; i < indexOffsetsByRun.length; i++) {
      TimeRange run = runs.getTimeRanges().get(i);
      long firstSecondStartMs = Math.floorDiv(run.startMs(), 1000) * 1000;
      long lastSecondEndMs = Math.floorDiv(run.endMs(), 1000) * 1000 + 1000;
      long firstBucketStartMs = Math.floorDiv(run.startMs(), widthMs) * widthMs;
      for (long startMs = firstBucketStartMs; startMs <= run.endMs(); startMs += widthMs) {
        bucketIndex += bucketIndex >= 0 && startTimesMs[bucketIndex] == startMs ? 0 : 1;
        startTimesMs[bucketIndex] = startMs;
        activeDurationsMs[bucketIndex] +=
            Math.min(startMs + widthMs, lastSecondEndMs) - Math.max(startMs, firstSecondStartMs);
        indexOffsetsByRun[i] = bucketIndex - startMs / widthMs;
      }
    }
  }

  /**
   * Creates buckets of {@code widthMs}; 0 selects a round width from the duration of {@code runs}.
   */
  public static TimeBuckets of(TestRuns runs, long widthMs) {
    if (widthMs == 0) {
      return new TimeBuckets(runs, computeRoundWidthMs(runs, DEFAULT_MAX_BUCKET_COUNT));
    }
    if (countBuckets(runs, widthMs) > MAX_CELL_COUNT) {
      throw new UserException(
          "--granularity "
              + TimeFormatter.formatDuration(widthMs)
              + " would divide this test into more than "
              + NumberFormatter.formatInteger(MAX_CELL_COUNT)
              + " buckets. Specify "
              + TimeFormatter.formatDuration(computeRoundWidthMs(runs, MAX_CELL_COUNT))
              + " or more.");
    }
    return new TimeBuckets(runs, widthMs);
  }

  /** Returns this instance, or wider buckets if {@code size()} exceeds {@code maxBucketCount}. */
  public TimeBuckets limitBucketCount(int maxBucketCount) {
    return size() <= maxBucketCount
        ? this
        : new TimeBuckets(runs, computeRoundWidthMs(runs, Math.max(2, maxBucketCount)));
  }

  /** As {@link #limitBucketCount}, but each bucket of the result is a union of these buckets. */
  public TimeBuckets mergeBuckets(int maxBucketCount) {
    long minWidthMs = limitBucketCount(maxBucketCount).widthMs;
    return new TimeBuckets(runs, roundUpToMultiple(minWidthMs, widthMs));
  }

  /**
   * Returns the narrowest buckets of whole seconds that number at most {@code maxBucketCount} and
   * divide these buckets, or this instance if there are none.
   */
  public TimeBuckets subdivideBuckets(int maxBucketCount) {
    for (long divisor = Math.min(maxBucketCount, widthMs / 1000); divisor > 1; divisor--) {
      if (widthMs % (divisor * 1000) == 0
          && countBuckets(runs, widthMs / divisor) <= maxBucketCount) {
        return new TimeBuckets(runs, widthMs / divisor);
      }
    }
    return this;
  }

  /** Returns these buckets with the width rounded up to whole seconds. */
  public TimeBuckets roundUpToWholeSeconds() {
    return widthMs % 1000 == 0 ? this : new TimeBuckets(runs, roundUpToMultiple(widthMs, 1000));
  }

  public TestRuns getRuns() {
    return runs;
  }

  public long getWidthMs() {
    return widthMs;
  }

  public int size() {
    return startTimesMs.length;
  }

  public long getStartMs(int bucketIndex) {
    return startTimesMs[bucketIndex];
  }

  /** Divides {@code amount} by the bucket's seconds that overlap a run, not by its full width. */
  public double computeRatePerSecond(double amount, int bucketIndex) {
    return amount / ((double) activeDurationsMs[bucketIndex] / 1000);
  }

  /** Returns the bucket index of {@code epochMs}, which must be within a run. */
  int findBucketIndex(long epochMs) {
    return (int) (Math.floorDiv(epochMs, widthMs) + indexOffsetsByRun[runs.findRunIndex(epochMs)]);
  }

  /**
   * Returns the bucket index of {@code epochSecond}, in which a sample must have ended. Requires a
   * width of whole seconds.
   */
  public int findBucketIndexForSecond(long epochSecond) {
    // Uses the last millisecond, because a run may start in the middle of the second.
    return findBucketIndex(epochSecond * 1000 + 999);
  }

  /**
   * Returns the index of the bucket that contains the start of a bucket of {@code finerBuckets}.
   */
  public int findEnclosingBucketIndex(TimeBuckets finerBuckets, int bucketIndex) {
    int searchResult = Arrays.binarySearch(startTimesMs, finerBuckets.getStartMs(bucketIndex));
    return searchResult >= 0 ? searchResult : Math.max(0, -searchResult - 2);
  }

  /** Writes the bucket index of each timestamp to {@code bucketIndexes}; -1 if it is missing. */
  public void findBucketIndexes(long[] timestampsMs, int rowCount, long[] bucketIndexes) {
    // Most samples are in the previous sample's bucket; caching it avoids a division.
    long bucketStartMs = 0;
    long bucketEndMs = 0;
    int bucketIndex = -1;
    for (int i = 0; i < rowCount; i++) {
      if (timestampsMs[i] != Sample.NO_TIMESTAMP
          && (timestampsMs[i] < bucketStartMs || timestampsMs[i] >= bucketEndMs)) {
        bucketIndex = findBucketIndex(timestampsMs[i]);
        bucketStartMs = startTimesMs[bucketIndex];
        bucketEndMs = bucketStartMs + widthMs;
      }
      bucketIndexes[i] = timestampsMs[i] == Sample.NO_TIMESTAMP ? -1 : bucketIndex;
    }
  }

  /** Rounds {@code minDurationMs} up to the next of 1s, 2s, 5s, 10s, 15s, and so on. */
  public static long roundUpDurationMs(long minDurationMs) {
    long durationMs = 0;
    for (int i = 0; durationMs < minDurationMs; i++) {
      durationMs =
          i < ROUND_DURATIONS_SECONDS.length ? ROUND_DURATIONS_SECONDS[i] * 1000 : durationMs * 2;
    }
    return durationMs;
  }

  private static long computeRoundWidthMs(TestRuns runs, int maxBucketCount) {
    long widthMs = roundUpDurationMs(1);
    while (countBuckets(runs, widthMs) > maxBucketCount) {
      widthMs = roundUpDurationMs(widthMs + 1);
    }
    return widthMs;
  }

  private static long countBuckets(TestRuns runs, long widthMs) {
    long bucketCount = 0;
    long previousLastBucket = Long.MIN_VALUE;
    for (TimeRange run : runs.getTimeRanges()) {
      long firstBucket = Math.floorDiv(run.startMs(), widthMs);
      long lastBucket = Math.floorDiv(run.endMs(), widthMs);
      bucketCount += lastBucket - firstBucket + (firstBucket == previousLastBucket ? 0 : 1);
      previousLastBucket = lastBucket;
    }
    return bucketCount;
  }

  private static long roundUpToMultiple(long value, long factor) {
    return (value + factor - 1) / factor * factor;
  }
}
