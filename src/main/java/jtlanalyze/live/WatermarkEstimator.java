package jtlanalyze.live;

/**
 * Estimates the watermark of a running test (the event time up to which all rows have arrived) from
 * row timestamps and idle gaps. The local clock only measures the gaps, because the load
 * generator's clock may differ.
 */
final class WatermarkEstimator {
  static final long UNKNOWN = Long.MIN_VALUE;

  /** A larger forward jump may be an invalid timestamp and needs confirmation by further rows. */
  private static final long MAX_CLOCK_JUMP_MS = 5_000;

  private static final int MIN_CONFIRMING_ROWS = 3;

  /** The approximate number of rows in JMeter's 8 KiB write buffer. */
  private static final int WRITER_BUFFER_ROW_COUNT = 64;

  private static final long MAX_FLUSH_TIMEOUT_MS = 120_000;

  private final long delayMs;
  private final long maxIdleGapMs;
  private final long minFlushTimeoutMs;
  private final long[] recentMaxEndTimesMs = new long[WRITER_BUFFER_ROW_COUNT];
  private long rowCount;
  private long maxEndMs = UNKNOWN;
  private long maxEndArrivalMs;
  private long lastArrivalMs;

  /**
   * The number of consecutive rows beyond {@code MAX_CLOCK_JUMP_MS}; {@code minJumpEndMs} is their
   * minimum end time.
   */
  private int jumpRowCount;

  private long minJumpEndMs;

  /** The end time of the first row in the current burst (rows read with no idle poll between). */
  private long burstFirstEndMs = UNKNOWN;

  private long idleGapBeforeBurstMs;

  /** A decaying maximum of how long the writer has buffered rows before flushing. */
  private long bufferingDelayMs;

  WatermarkEstimator(long delayMs, long maxIdleGapMs, long minFlushTimeoutMs, long nowMs) {
    this.minFlushTimeoutMs = minFlushTimeoutMs;
    this.delayMs = delayMs;
    this.maxIdleGapMs = maxIdleGapMs;
    lastArrivalMs = nowMs;
  }

  void recordRow(long endMs, long nowMs) {
    if (burstFirstEndMs == UNKNOWN) {
      burstFirstEndMs = endMs;
      idleGapBeforeBurstMs = nowMs - lastArrivalMs;
    }
    lastArrivalMs = nowMs;
    if (maxEndMs != UNKNOWN && endMs - maxEndMs <= nowMs - maxEndArrivalMs + MAX_CLOCK_JUMP_MS) {
      advanceEventTime(endMs);
    } else {
      minJumpEndMs = jumpRowCount++ == 0 ? endMs : Math.min(minJumpEndMs, endMs);
      if (jumpRowCount == MIN_CONFIRMING_ROWS) {
        advanceEventTime(minJumpEndMs);
      }
    }
  }

  /** Returns the watermark derived from row timestamps, or {@link #UNKNOWN}. */
  long getWatermarkMs() {
    return maxEndMs == UNKNOWN ? UNKNOWN : maxEndMs - delayMs;
  }

  /**
   * Returns the watermark while no input is available. Idle time beyond {@code flushTimeoutMs}
   * counts as a stall and advances the watermark.
   */
  long updateIdleWatermarkMs(long nowMs, boolean hasPartialRow) {
    boolean isJumpPlausible = maxEndMs == UNKNOWN || minJumpEndMs - maxEndMs <= maxIdleGapMs;
    if (jumpRowCount > 0 && isJumpPlausible && nowMs - lastArrivalMs >= delayMs) {
      advanceEventTime(minJumpEndMs);
    }
    if (maxEndMs == UNKNOWN) {
      return UNKNOWN;
    }
    if (burstFirstEndMs != UNKNOWN) {
      bufferingDelayMs =
          Math.max(
              bufferingDelayMs * 3 / 4, Math.min(idleGapBeforeBurstMs, maxEndMs - burstFirstEndMs));
      burstFirstEndMs = UNKNOWN;
    }
    long bufferFillMs =
        hasPartialRow
            ? maxEndMs
                - recentMaxEndTimesMs[rowCount < WRITER_BUFFER_ROW_COUNT ? 0 : getRingBufferIndex()]
            : 0;
    long flushTimeoutMs =
        Math.max(
            minFlushTimeoutMs,
            Math.min(MAX_FLUSH_TIMEOUT_MS, 2 * Math.max(bufferingDelayMs, bufferFillMs)));
    return getWatermarkMs() + Math.max(0, nowMs - maxEndArrivalMs - flushTimeoutMs);
  }

  private void advanceEventTime(long endMs) {
    jumpRowCount = 0;
    if (endMs > maxEndMs) {
      maxEndMs = endMs;
      maxEndArrivalMs = lastArrivalMs;
    }
    recentMaxEndTimesMs[getRingBufferIndex()] = maxEndMs;
    rowCount++;
  }

  private int getRingBufferIndex() {
    return (int) (rowCount % WRITER_BUFFER_ROW_COUNT);
  }
}
