package jtlanalyze.metric;

import jtlanalyze.model.TimeRange;
import jtlanalyze.stats.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of a set of samples, such as a label, a run or a total. Input to {@link Metric}.
 *
 * @param elapsedTimes the elapsed times of all samples
 * @param hasOutcomes false if the input has no success column; all samples then count as successes
 * @param hasDistribution false for statistical batches. The histograms then contain batch means, so
 *     only their counts and the mean of {@code elapsedTimes} are valid.
 * @param receivedBytes NaN if unknown, as is {@code sentBytes}
 * @param timestampedCount the number of samples with a timestamp
 * @param timestampedSuccessCount the number of successful samples with a timestamp
 * @param timeRange from the first start to the last end; null if no sample has a timestamp
 * @param activeDurationMs the denominator of rates: {@code timeRange} minus the gaps between runs
 */
public record SampleStatistics(
    Histogram elapsedTimes,
    Histogram successTimes,
    Histogram failureTimes,
    boolean hasOutcomes,
    boolean hasDistribution,
    double receivedBytes,
    double sentBytes,
    long timestampedCount,
    long timestampedSuccessCount,
    @Nullable TimeRange timeRange,
    long activeDurationMs) {

  public int getSampleCount() {
    return elapsedTimes.getCount();
  }

  public SampleStatistics withActiveDurationMs(long newActiveDurationMs) {
    return new SampleStatistics(
        elapsedTimes,
        successTimes,
        failureTimes,
        hasOutcomes,
        hasDistribution,
        receivedBytes,
        sentBytes,
        timestampedCount,
        timestampedSuccessCount,
        timeRange,
        newActiveDurationMs);
  }

  /** Returns NaN if {@code activeDurationMs} is 0. */
  double computeRatePerSecond(double amount) {
    return activeDurationMs > 0 ? amount * 1000 / activeDurationMs : Double.NaN;
  }
}
