package jtlanalyze.comparison;

import jtlanalyze.stats.Estimate;

/**
 * One metric in the baseline and the candidate. A missing value is NaN.
 *
 * @param difference {@code candidate - baseline}, in the metric's unit
 * @param pValue the uncorrected one-sided p-value of {@code difference}; NaN if not tested
 */
public record MetricChange(
    ComparedMetric metric, double baseline, double candidate, Estimate difference, double pValue) {

  static MetricChange of(
      ComparedMetric metric, Estimate baseline, Estimate candidate, double pValue) {
    Estimate difference = candidate.subtractEstimate(baseline);
    // All compared metrics are non-negative, so the difference is at least -baseline.
    double lowerBound = Math.max(difference.lowerBound(), -baseline.value());
    return new MetricChange(
        metric,
        baseline.value(),
        candidate.value(),
        new Estimate(difference.value(), lowerBound, difference.upperBound()),
        pValue);
  }

  /**
   * Returns the difference in percentage points for the error rate, otherwise as a percentage of
   * {@code baseline}.
   */
  public Estimate computeRelativeChange() {
    double scale = metric == ComparedMetric.ERRORS ? 1 : baseline > 0 ? 100 / baseline : Double.NaN;
    return new Estimate(
        difference.value() * scale,
        difference.lowerBound() * scale,
        difference.upperBound() * scale);
  }

  MetricChange withoutPValue() {
    return new MetricChange(metric, baseline, candidate, difference, Double.NaN);
  }

  public boolean exceedsTolerance(Tolerance tolerance) {
    // The epsilon prevents a rounding error from making a difference equal to the tolerance exceed
    // it.
    return Math.abs(difference.value())
        > tolerance.computeMaxDifference(metric.getUnit(), Math.min(baseline, candidate)) + 1e-9;
  }

  /** Whether the whole confidence interval is an increase of more than {@code tolerance}. */
  public boolean isIntervalAboveTolerance(Tolerance tolerance) {
    return difference.lowerBound() > tolerance.computeMaxDifference(metric.getUnit(), baseline);
  }

  boolean isZeroInInterval() {
    return difference.lowerBound() <= 0 && difference.upperBound() >= 0;
  }

  /** Whether the confidence interval excludes an increase of more than twice {@code tolerance}. */
  boolean isPrecise(Tolerance tolerance) {
    return difference.upperBound()
        <= 2 * tolerance.computeMaxDifference(metric.getUnit(), baseline);
  }
}
