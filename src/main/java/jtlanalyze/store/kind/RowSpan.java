package jtlanalyze.store.kind;

import jtlanalyze.model.Sample;

/**
 * The thread, time range and outcome of one row.
 *
 * @param threadKey identifies the thread among all origins, or is {@link #UNKNOWN_THREAD}
 * @param endMs epoch milliseconds, or {@link Sample#NO_TIMESTAMP}
 */
public record RowSpan(long threadKey, long endMs, int elapsedMs, boolean isFailure) {
  public static final long UNKNOWN_THREAD = 0;

  /** The coarsest timestamp resolution that is recognized. */
  public static final int MAX_RESOLUTION_MS = 60_000;

  /** JMeter's clock can round a start time and an end time in opposite directions. */
  static final int CLOCK_TOLERANCE_MS = 1;

  private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

  /** Returns a 64-bit hash of {@code key} and {@code value}, for use as a map key. */
  static long combineKeys(long key, long value) {
    return key * HASH_MULTIPLIER + value;
  }

  public long getStartMs() {
    return endMs - elapsedMs;
  }

  public boolean hasTimestamp() {
    return endMs != Sample.NO_TIMESTAMP;
  }

  boolean hasKnownThread() {
    return threadKey != UNKNOWN_THREAD;
  }

  /** Returns the coarsest resolution that matches the timestamps of this row and {@code other}. */
  int estimateResolutionMs(RowSpan other) {
    return !hasTimestampsInUnit(other, 1000)
        ? 1
        : hasTimestampsInUnit(other, MAX_RESOLUTION_MS) ? MAX_RESOLUTION_MS : 1000;
  }

  private boolean hasTimestampsInUnit(RowSpan other, int unitMs) {
    return (getStartMs() % unitMs == 0 && other.getStartMs() % unitMs == 0)
        || (endMs % unitMs == 0 && other.endMs % unitMs == 0);
  }
}
