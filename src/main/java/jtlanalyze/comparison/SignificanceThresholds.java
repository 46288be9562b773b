package jtlanalyze.comparison;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.stats.HolmCorrection;

/**
 * The maximum significant p-value of each test family, corrected for multiple comparisons. The
 * families together have a false positive rate below 5% when comparing identical systems.
 *
 * @param driftMargin only changes REGRESSED to INCONCLUSIVE, so it adds no false positives
 */
record SignificanceThresholds(
    double maxShiftPValue,
    double maxPercentilePValue,
    double maxErrorRatePValue,
    ErrorRegressionDetector errorRegressionDetector,
    DriftMargin driftMargin) {
  private static final double SHIFT_ALPHA = 0.02;
  private static final double PERCENTILE_ALPHA = 0.01;
  private static final double ERROR_RATE_ALPHA = 0.01;

  /** The significance level of a single test, without correction for multiple comparisons. */
  private static final double UNCORRECTED_ALPHA = 0.025;

  static SignificanceThresholds of(List<SignificanceTestResults> allTestResults) {
    return new SignificanceThresholds(
        HolmCorrection.computeThreshold(
            allTestResults.stream().mapToDouble(SignificanceTestResults::shiftPValue), SHIFT_ALPHA),
        HolmCorrection.computeThreshold(
            streamPValues(allTestResults, MetricUnit.MS), PERCENTILE_ALPHA),
        HolmCorrection.computeThreshold(
            streamPValues(allTestResults, MetricUnit.PERCENT), ERROR_RATE_ALPHA),
        ErrorRegressionDetector.of(
            allTestResults.stream().map(SignificanceTestResults::errorRates).toList()),
        DriftMargin.of(
            allTestResults.stream()
                .map(SignificanceTestResults::logResiduals)
                .filter(Objects::nonNull)
                .toList()));
  }

  Map<ComparedMetric, ComparisonOutcome> classifyMetrics(
      SignificanceTestResults testResults, Tolerance tolerance) {
    Map<ComparedMetric, ComparisonOutcome> outcomes = new EnumMap<>(ComparedMetric.class);
    for (MetricChange change : testResults.changes()) {
      ComparedMetric metric = change.metric();
      if (metric == ComparedMetric.ERRORS) {
        outcomes.put(metric, classifyErrorRate(change, testResults, tolerance));
      } else if (metric != ComparedMetric.THROUGHPUT) {
        outcomes.put(metric, classifyResponseTime(change, testResults, tolerance));
      }
    }
    return outcomes;
  }

  /**
   * Returns REGRESSED if any metric regressed, INCONCLUSIVE if a metric has an unconfirmed increase
   * beyond {@code tolerance}, and IMPROVED if any metric improved. Otherwise returns the median's
   * outcome, because tail intervals are rarely narrow enough for UNCHANGED.
   */
  static ComparisonOutcome classifyRow(
      SignificanceTestResults testResults,
      Map<ComparedMetric, ComparisonOutcome> outcomes,
      Tolerance tolerance) {
    if (outcomes.containsValue(ComparisonOutcome.REGRESSED)) {
      return ComparisonOutcome.REGRESSED;
    }
    for (MetricChange change : testResults.changes()) {
      if (change.difference().value() > 0
          && change.exceedsTolerance(tolerance)
          && (change.pValue() <= UNCORRECTED_ALPHA || change.metric() == ComparedMetric.ERRORS)) {
        return ComparisonOutcome.INCONCLUSIVE;
      }
    }
    return outcomes.containsValue(ComparisonOutcome.IMPROVED)
        ? ComparisonOutcome.IMPROVED
        : requireNonNull(outcomes.get(ComparedMetric.MEDIAN));
  }

  private ComparisonOutcome classifyErrorRate(
      MetricChange change, SignificanceTestResults testResults, Tolerance tolerance) {
    boolean isSignificant = change.pValue() <= maxErrorRatePValue;
    if (errorRegressionDetector.isRegression(
        testResults.errorRates(), change, isSignificant, tolerance)) {
      return ComparisonOutcome.REGRESSED;
    }
    return classifyChange(change, isSignificant && change.difference().value() < 0, tolerance);
  }

  private ComparisonOutcome classifyResponseTime(
      MetricChange change, SignificanceTestResults testResults, Tolerance tolerance) {
    boolean isSignificant =
        change.pValue() <= maxPercentilePValue
            || (change.metric() == ComparedMetric.MEDIAN
                && testResults.shiftPValue() <= maxShiftPValue);
    ComparisonOutcome outcome = classifyChange(change, isSignificant, tolerance);
    return outcome == ComparisonOutcome.REGRESSED
            && driftMargin.isWithinMargin(change, testResults.logResiduals())
        ? ComparisonOutcome.INCONCLUSIVE
        : outcome;
  }

  private static ComparisonOutcome classifyChange(
      MetricChange change, boolean isSignificant, Tolerance tolerance) {
    if (Double.isNaN(change.pValue())) {
      return ComparisonOutcome.INCONCLUSIVE;
    }
    if (!change.exceedsTolerance(tolerance)) {
      return change.isPrecise(tolerance)
          ? ComparisonOutcome.UNCHANGED
          : ComparisonOutcome.INCONCLUSIVE;
    }
    // The log-mean shift test applies only if the median's own interval excludes 0.
    if (!isSignificant || (change.metric() == ComparedMetric.MEDIAN && change.isZeroInInterval())) {
      return ComparisonOutcome.INCONCLUSIVE;
    }
    return change.difference().value() > 0
        ? ComparisonOutcome.REGRESSED
        : ComparisonOutcome.IMPROVED;
  }

  private static DoubleStream streamPValues(
      List<SignificanceTestResults> allTestResults, MetricUnit unit) {
    return allTestResults.stream()
        .flatMap(testResults -> testResults.changes().stream())
        .filter(change -> change.metric().getUnit() == unit)
        .mapToDouble(MetricChange::pValue);
  }
}
