package jtlanalyze.diagnosis.load;

import jtlanalyze.model.TimeRange;

/**
 * A period of approximately constant load.
 *
 * @param endMs exclusive
 * @param threadCount the median; 0 if unknown
 * @param arrivalRate the requests that started per second
 * @param isRateDriven whether the test plan sets {@code arrivalRate} and not {@code threadCount}
 */
public record LoadPeriod(
    long startMs, long endMs, int threadCount, double arrivalRate, boolean isRateDriven) {
  /** Returns the quantity that the test plan sets. */
  public double getLoad() {
    return isRateDriven ? arrivalRate : threadCount;
  }

  public long getDurationMs() {
    return endMs - startMs;
  }

  public TimeRange toTimeRange() {
    return new TimeRange(startMs, endMs - 1);
  }
}
