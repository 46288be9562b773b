package jtlanalyze.gate;

/**
 * A time range in which a gate failed for one label or the net total.
 *
 * @param latestResult the result for the last interval of the range
 */
public record ViolationPeriod(GateResult latestResult, long startMs, long endMs) {
  public long getDurationMs() {
    return endMs - startMs;
  }
}
