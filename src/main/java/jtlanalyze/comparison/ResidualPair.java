package jtlanalyze.comparison;

import jtlanalyze.analysis.BlockAccumulator;
import jtlanalyze.stats.BatchMeansEstimator;
import jtlanalyze.stats.ResidualSeries;
import org.jspecify.annotations.Nullable;

/**
 * The residuals of the blocks' mean log response times of one row in both runs.
 *
 * @param difference the candidate's residuals minus the baseline's. A pattern that both runs share,
 *     such as a load ramp, cancels.
 * @param sampleCount the smaller of both runs' success counts
 */
record ResidualPair(ResidualSeries baseline, ResidualSeries difference, double sampleCount) {
  /** Returns null unless both runs have the maximum block count, which requires 60 samples. */
  static @Nullable ResidualPair of(BatchMeansEstimator baseline, BatchMeansEstimator candidate) {
    ResidualSeries baselineResiduals = baseline.getResiduals();
    ResidualSeries candidateResiduals = candidate.getResiduals();
    if (baselineResiduals.getLength() != BlockAccumulator.MAX_BLOCK_COUNT
        || candidateResiduals.getLength() != BlockAccumulator.MAX_BLOCK_COUNT) {
      return null;
    }
    return new ResidualPair(
        baselineResiduals,
        candidateResiduals.addMultiple(-1, baselineResiduals),
        Math.min(baseline.getSampleCount(), candidate.getSampleCount()));
  }

  /** Returns the mean of both pairs, weighted by {@code sampleCount}. */
  ResidualPair mergeWith(ResidualPair other) {
    double totalCount = sampleCount + other.sampleCount;
    double weight = sampleCount / totalCount;
    return new ResidualPair(
        baseline.multiplyBy(weight).addMultiple(1 - weight, other.baseline),
        difference.multiplyBy(weight).addMultiple(1 - weight, other.difference),
        totalCount);
  }

  ResidualPair subtractPair(ResidualPair other) {
    return new ResidualPair(
        baseline.addMultiple(-1, other.baseline),
        difference.addMultiple(-1, other.difference),
        sampleCount);
  }
}
