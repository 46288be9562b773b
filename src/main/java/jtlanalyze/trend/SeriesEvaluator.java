package jtlanalyze.trend;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import jtlanalyze.comparison.ComparedMetric;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.comparison.MetricChange;
import jtlanalyze.comparison.Tolerance;
import jtlanalyze.stats.Estimate;
import jtlanalyze.stats.StudentTDistribution;

/**
 * Tests the levels of one series by Student's t-test.
 *
 * @param maxPValue the one-sided significance level, corrected for the number of series
 */
record SeriesEvaluator(SeriesFit fit, RunNoise noise, double maxPValue, Tolerance tolerance) {
  /** An increase with a p-value between {@code maxPValue} and this is inconclusive. */
  private static final double UNCORRECTED_ALPHA = 0.005;

  /**
   * A slowdown whose confidence interval is entirely above this percentage requires no corrected
   * p-value, which a short history cannot reach.
   */
  private static final double SEVERE_MIN_PERCENT = 50;

  MetricTrend evaluateSeries() {
    List<LevelSegment> segments = new ArrayList<>(fit.segments());
    LevelSegment reference = fit.reference();
    LevelSegment currentSegment = segments.get(segments.size() - 1);
    if (currentSegment.equals(reference) && !currentSegment.isLinear()) {
      // No change was found, so the latest run is tested against those before it.
      double[] scores = fit.series().computeScores();
      reference =
          LevelSegment.fitScores(
              scores, currentSegment.startIndex(), currentSegment.endIndex() - 1, false);
      currentSegment =
          LevelSegment.fitScores(
              scores, currentSegment.endIndex() - 1, currentSegment.endIndex(), false);
      segments.set(segments.size() - 1, reference);
      segments.add(currentSegment);
    }
    MetricChange levels =
        currentSegment.equals(reference)
            ? testDrift(currentSegment)
            : testDifference(
                reference, reference.startIndex(), currentSegment, currentSegment.endIndex() - 1);
    ComparisonOutcome outcome = classifyChange(levels);
    List<TrendChange> changes = findChanges(segments);
    if (isConfirmed(levels)
        && changes.stream().noneMatch(change -> hasSameSign(change.levels(), levels))) {
      // Only the sum of several small changes is significant and exceeds the tolerance.
      changes.add(
          new TrendChange(
              TrendChange.Type.DRIFT,
              fit.series()
                  .getRunIndex(
                      reference.isLinear() ? reference.startIndex() : reference.endIndex()),
              levels));
      changes.sort(Comparator.comparingInt(TrendChange::runIndex));
    }
    return new MetricTrend(fit.series(), outcome, levels, changes);
  }

  private ComparisonOutcome classifyChange(MetricChange levels) {
    boolean isIncrease = levels.difference().value() > 0;
    if (isConfirmed(levels)) {
      return isIncrease ? ComparisonOutcome.REGRESSED : ComparisonOutcome.IMPROVED;
    }
    boolean isPossibleRegression =
        levels.pValue() <= UNCORRECTED_ALPHA || levels.isIntervalAboveTolerance(tolerance);
    return isIncrease && isPossibleRegression && levels.exceedsTolerance(tolerance)
        ? ComparisonOutcome.INCONCLUSIVE
        : ComparisonOutcome.UNCHANGED;
  }

  private List<TrendChange> findChanges(List<LevelSegment> segments) {
    List<TrendChange> changes = new ArrayList<>();
    for (int i = 0; i < segments.size(); i++) {
      LevelSegment segment = segments.get(i);
      int runIndex = fit.series().getRunIndex(segment.startIndex());
      if (i > 0) {
        changes.add(
            new TrendChange(
                TrendChange.Type.STEP,
                runIndex,
                testDifference(
                    segments.get(i - 1), segment.startIndex() - 1, segment, segment.startIndex())));
      }
      if (segment.isLinear()) {
        changes.add(new TrendChange(TrendChange.Type.DRIFT, runIndex, testDrift(segment)));
      }
    }
    changes.removeIf(change -> !isConfirmed(change.levels()));
    return changes;
  }

  private MetricChange testDifference(
      LevelSegment earlierSegment, int earlierIndex, LevelSegment laterSegment, int laterIndex) {
    // The latest run is always tested. Any other boundary is selected from pointCount candidates.
    int pointCount = fit.series().getPointCount();
    boolean isLatestRunTest = earlierSegment.endIndex() == pointCount - 1;
    return testScores(
        isLatestRunTest ? 1 : pointCount,
        earlierSegment.computeLevel(earlierIndex),
        laterSegment.computeLevel(laterIndex),
        computePointVariance(earlierSegment) * earlierSegment.computeLevelVariance(earlierIndex)
            + computePointVariance(laterSegment) * laterSegment.computeLevelVariance(laterIndex));
  }

  private MetricChange testDrift(LevelSegment segment) {
    return testScores(
        fit.series().getPointCount(),
        segment.computeLevel(segment.startIndex()),
        segment.computeLevel(segment.endIndex() - 1),
        computePointVariance(segment) * segment.computeEndpointDifferenceVariance());
  }

  /**
   * Multiplies the p-value by {@code candidateCount}, the number of tests from which this one was
   * selected.
   */
  private MetricChange testScores(
      int candidateCount, double earlierScore, double laterScore, double differenceVariance) {
    MetricSeries series = fit.series();
    double standardError = Math.sqrt(differenceVariance);
    double margin =
        standardError * StudentTDistribution.getCriticalValue((int) noise.degreesOfFreedom());
    double earlierValue = series.toValue(earlierScore);
    double laterValue = series.toValue(laterScore);
    return new MetricChange(
        series.getMetric(),
        earlierValue,
        laterValue,
        new Estimate(
            laterValue - earlierValue,
            series.toValue(laterScore - margin) - earlierValue,
            series.toValue(laterScore + margin) - earlierValue),
        Math.min(
            1,
            candidateCount
                * StudentTDistribution.computeTailProbability(
                    (laterScore - earlierScore) / standardError, noise.degreesOfFreedom())));
  }

  /** Runs with fewer samples than the rest of the history are noisier. */
  private double computePointVariance(LevelSegment segment) {
    double samplingVariance =
        fit.series().computeSamplingVariance(segment.startIndex(), segment.endIndex());
    return Math.max(noise.variance(), samplingVariance);
  }

  private boolean isConfirmed(MetricChange levels) {
    boolean isSevere =
        levels.metric() != ComparedMetric.ERRORS
            && levels.computeRelativeChange().lowerBound() >= SEVERE_MIN_PERCENT;
    return (isSevere || levels.pValue() <= maxPValue) && levels.exceedsTolerance(tolerance);
  }

  private static boolean hasSameSign(MetricChange left, MetricChange right) {
    return left.difference().value() * right.difference().value() > 0;
  }
}
