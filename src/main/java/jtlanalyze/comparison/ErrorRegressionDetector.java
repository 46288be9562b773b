package jtlanalyze.comparison;

import java.util.Comparator;
import java.util.List;
import jtlanalyze.analysis.BlockAccumulator;
import jtlanalyze.stats.ClusteredProportion;

/**
 * Detects error rate regressions with evidence from all rows of the baseline. {@link
 * ErrorRatePair#computeChange} alone misses an outage, which inflates the candidate's design effect
 * until it counts as one failure, and does not test a small sample at all.
 *
 * @param backgroundErrorRate the baseline's error rate over all labels
 * @param burstFraction the fraction of a label's samples that fail together in the baseline,
 *     averaged over all labels; 0 if failures are independent
 * @param testCount the number of rows that have an error rate in both runs
 */
record ErrorRegressionDetector(double backgroundErrorRate, double burstFraction, int testCount) {
  private static final double OUTAGE_ALPHA = 0.01;

  /** Applies to an increase that is already significant or has its interval above the tolerance. */
  private static final double CONFIRMATION_ALPHA = 0.05;

  /** A smaller increase may be a random burst of a kind that the baseline did not sample. */
  private static final double MIN_OUTAGE_INCREASE = 0.04;

  /** Independent failures in 20 blocks exceed this design effect with a probability of 0.006. */
  private static final double MIN_BURST_DESIGN_EFFECT = 2;

  /** The design effect is pooled over all labels, so this value is independent of a row's size. */
  private static final int DEGREES_OF_FREEDOM_PER_RUN = BlockAccumulator.MAX_BLOCK_COUNT - 1;

  static ErrorRegressionDetector of(List<ErrorRatePair> rows) {
    List<ClusteredProportion> baselineRates =
        rows.stream()
            .filter(row -> row.baseline().sampleCount() > 0 && row.candidate().sampleCount() > 0)
            .map(ErrorRatePair::baseline)
            .sorted(Comparator.comparingDouble(ClusteredProportion::sampleCount))
            .toList();
    double sampleCount = 0;
    double failureCount = 0;
    double weightedBurstFractionSum = 0;
    // Skips the largest row: it is normally the net total, which repeats the labels' samples.
    for (int i = 0; i < baselineRates.size() - 1; i++) {
      ClusteredProportion errorRate = baselineRates.get(i);
      sampleCount += errorRate.sampleCount();
      failureCount += errorRate.proportion() * errorRate.sampleCount();
      if (errorRate.designEffect() > MIN_BURST_DESIGN_EFFECT) {
        weightedBurstFractionSum += errorRate.proportion() * (errorRate.designEffect() - 1);
      }
    }
    // Adding 0.5 (Jeffreys' prior) keeps the rate of a baseline without failures above 0.
    return new ErrorRegressionDetector(
        (failureCount + 0.5) / (sampleCount + 1),
        weightedBurstFractionSum / Math.max(1, failureCount),
        baselineRates.size());
  }

  /** {@code isSignificant} is the result of the corrected test of {@code change} itself. */
  boolean isRegression(
      ErrorRatePair row, MetricChange change, boolean isSignificant, Tolerance tolerance) {
    if (!(change.difference().value() > 0 && change.exceedsTolerance(tolerance))) {
      return false;
    }
    double correctedPValue = testCount * computeOutagePValue(row);
    boolean isPartialOutage =
        row.candidate().proportion() - row.baseline().proportion() >= MIN_OUTAGE_INCREASE
            && correctedPValue <= OUTAGE_ALPHA;
    // With many rows, random variation can produce no burst in the baseline and several in the
    // candidate.
    boolean isConfirmed =
        (isSignificant || change.isIntervalAboveTolerance(tolerance))
            && correctedPValue <= CONFIRMATION_ALPHA;
    boolean isSevere = change.pValue() == 0;
    return isSevere || isConfirmed || isPartialOutage || isTotalOutage(row);
  }

  /** Whether all samples failed, and are too many to have failed at the baseline's rate. */
  private boolean isTotalOutage(ErrorRatePair row) {
    return row.candidate().proportion() == 1
        && testCount * computeAllFailProbability(row, row.candidate().sampleCount())
            <= OUTAGE_ALPHA;
  }

  /**
   * Tests the null hypothesis that the candidate fails as often and in the same bursts as the
   * baseline. In a small row, consecutive failures are stronger evidence than the error rate.
   */
  private double computeOutagePValue(ErrorRatePair row) {
    ClusteredProportion baseline = row.baseline();
    ClusteredProportion candidate = row.candidate();
    // Bursts in other labels are irrelevant if the candidate's failures are independent.
    double pooledDesignEffect =
        Math.min(candidate.designEffect(), 1 + burstFraction * baseline.sampleCount());
    double designEffect = Math.max(baseline.designEffect(), pooledDesignEffect);
    double errorRatePValue =
        replaceDesignEffect(candidate, Math.min(candidate.designEffect(), designEffect))
            .computePValue(replaceDesignEffect(baseline, designEffect));
    double consecutiveFailurePValue =
        BlockAccumulator.MAX_BLOCK_COUNT
            * computeAllFailProbability(row, row.outageSampleCount() / designEffect);
    return Math.min(errorRatePValue, consecutiveFailurePValue);
  }

  private double computeAllFailProbability(ErrorRatePair row, double sampleCount) {
    return StrictMath.pow(Math.max(backgroundErrorRate, row.baseline().proportion()), sampleCount);
  }

  private static ClusteredProportion replaceDesignEffect(
      ClusteredProportion errorRate, double designEffect) {
    return new ClusteredProportion(
        errorRate.proportion(), errorRate.sampleCount(), designEffect, DEGREES_OF_FREEDOM_PER_RUN);
  }
}
