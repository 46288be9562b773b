package jtlanalyze.metric;

/**
 * The thresholds of the Apdex score. Both are inclusive upper bounds of the elapsed time. If {@code
 * satisfiedMs} exceeds {@code toleratedMs}, no sample is tolerating, as in JMeter.
 */
public record ApdexThresholds(long satisfiedMs, long toleratedMs) {
  public static final ApdexThresholds DEFAULT = new ApdexThresholds(500, 1500);

  /** Returns the score from 0 to 1. Failed samples count only in the denominator. */
  public double computeScore(SampleStatistics statistics) {
    if (!statistics.hasOutcomes() || !statistics.hasDistribution()) {
      return Double.NaN;
    }
    double satisfiedCount = statistics.successTimes().getCumulativeCount(satisfiedMs);
    return (satisfiedCount
            + statistics.successTimes().getCumulativeCount(getFrustrationThresholdMs()))
        / 2
        / statistics.getSampleCount();
  }

  /** Returns the elapsed time above which a sample is neither satisfied nor tolerating. */
  public long getFrustrationThresholdMs() {
    return Math.max(satisfiedMs, toleratedMs);
  }
}
