package jtlanalyze.model;

/** A time range in epoch milliseconds; {@code startMs} and {@code endMs} are inclusive. */
public record TimeRange(long startMs, long endMs) {
  public long getDurationMs() {
    return endMs - startMs;
  }

  public boolean contains(long epochMs) {
    return epochMs >= startMs && epochMs <= endMs;
  }

  public TimeRange computeGapBefore(TimeRange nextRange) {
    return new TimeRange(/* startMs= */ endMs, /* endMs= */ nextRange.startMs);
  }
}
