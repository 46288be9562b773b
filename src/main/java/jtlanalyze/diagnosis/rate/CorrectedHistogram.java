package jtlanalyze.diagnosis.rate;

import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.Percentile;

/**
 * Response times corrected for coordinated omission, as HdrHistogram does: a value {@code v} also
 * stands for the requests that its thread failed to send, with the values {@code v - intervalMs},
 * {@code v - 2 * intervalMs} and so on down to {@code intervalMs}. They are counted, not stored.
 *
 * @param intervalMs the expected time between two requests of one thread; at least 1
 */
public record CorrectedHistogram(Histogram measuredTimes, long intervalMs) {
  /** Returns the nearest-rank {@code percentile}, or NaN if there are no samples. */
  public double computePercentile(Percentile percentile) {
    if (measuredTimes.getCount() == 0) {
      return Double.NaN;
    }
    long lowMs = 0;
    long highMs = (long) measuredTimes.getMax();
    long rank = percentile.computeRank(countUpTo(highMs));
    while (lowMs < highMs) {
      long middleMs = (lowMs + highMs) / 2;
      if (countUpTo(middleMs) >= rank) {
        highMs = middleMs;
      } else {
        lowMs = middleMs + 1;
      }
    }
    return (double) lowMs;
  }

  private long countUpTo(long limitMs) {
    long count = 0;
    for (int i = 0; i < measuredTimes.getDistinctCount(); i++) {
      long valueMs = measuredTimes.getValueAt(i);
      long impliedCount = Math.max(1, valueMs / intervalMs);
      long countAboveLimit = Math.max(0, (valueMs - limitMs + intervalMs - 1) / intervalMs);
      count += measuredTimes.getCountAt(i) * Math.max(0, impliedCount - countAboveLimit);
    }
    return count;
  }
}
