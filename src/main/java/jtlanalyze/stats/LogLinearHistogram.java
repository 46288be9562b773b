package jtlanalyze.stats;

import org.jspecify.annotations.Nullable;

/**
 * A histogram of durations from nanoseconds to years in bounded memory: 8 KiB per occupied power of
 * two. Percentiles have a relative error of at most 0.05%; other statistics are exact. The mean,
 * maximum and percentiles of an empty histogram are NaN. Not thread-safe.
 */
public final class LogLinearHistogram {
  private static final int SUB_BUCKET_BITS = 10;
  private static final int SUB_BUCKET_COUNT = 1 << SUB_BUCKET_BITS;

  /** Bucket 0 counts the values below 1,024; each later bucket covers one power of two. */
  private final long[] @Nullable [] buckets = new long[Long.SIZE - SUB_BUCKET_BITS][];

  private long count;
  private long sum;
  private long min = Long.MAX_VALUE;
  private long max;

  /** Requires {@code durationNanos >= 0}. */
  public void add(long durationNanos) {
    int bucketIndex = Long.SIZE - Long.numberOfLeadingZeros(durationNanos >> SUB_BUCKET_BITS);
    long[] subBucketCounts = buckets[bucketIndex];
    if (subBucketCounts == null) {
      subBucketCounts = new long[SUB_BUCKET_COUNT];
      buckets[bucketIndex] = subBucketCounts;
    }
    subBucketCounts[(int) (durationNanos >> getShiftBits(bucketIndex)) & (SUB_BUCKET_COUNT - 1)]++;
    count++;
    sum += durationNanos;
    min = Math.min(min, durationNanos);
    max = Math.max(max, durationNanos);
  }

  public long getCount() {
    return count;
  }

  public long getSum() {
    return sum;
  }

  public double getMean() {
    return (double) sum / (double) count;
  }

  public double getMax() {
    return count == 0 ? Double.NaN : (double) max;
  }

  /** Returns the value at the percentile's rank, as defined by {@link PercentileMethod#EXACT}. */
  public double getValueAtPercentile(Percentile percentile) {
    long rank = percentile.computeRank(count);
    return count == 0 || rank == count ? getMax() : (double) getValueAtRank(rank);
  }

  private long getValueAtRank(long rank) {
    long cumulativeCount = 0;
    for (int bucketIndex = 0; bucketIndex < buckets.length; bucketIndex++) {
      long[] subBucketCounts = buckets[bucketIndex];
      for (int subBucketIndex = 0;
          subBucketCounts != null && subBucketIndex < SUB_BUCKET_COUNT;
          subBucketIndex++) {
        cumulativeCount += subBucketCounts[subBucketIndex];
        if (cumulativeCount >= rank) {
          long lowerBound =
              (long) (bucketIndex == 0 ? subBucketIndex : SUB_BUCKET_COUNT + subBucketIndex)
                  << getShiftBits(bucketIndex);
          long midpoint = lowerBound + (1L << getShiftBits(bucketIndex)) / 2;
          return Math.max(min, Math.min(max, midpoint));
        }
      }
    }
    return max;
  }

  /** Returns the number of low bits discarded from the values in bucket {@code bucketIndex}. */
  private static int getShiftBits(int bucketIndex) {
    return Math.max(0, bucketIndex - 1);
  }
}
