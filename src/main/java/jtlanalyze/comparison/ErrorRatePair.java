package jtlanalyze.comparison;

import static jtlanalyze.comparison.SignificanceTestResults.MIN_SAMPLE_COUNT;
import static jtlanalyze.comparison.SignificanceTestResults.SEVERE_MIN_FACTOR;
import static jtlanalyze.comparison.SignificanceTestResults.SEVERE_MIN_SAMPLE_COUNT;

import jtlanalyze.analysis.BlockStatistics;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.stats.BatchMeansEstimator;
import jtlanalyze.stats.ClusteredProportion;
import jtlanalyze.stats.Estimate;

/**
 * The error rates of one row in both runs. The rate of a run without samples is NaN.
 *
 * @param outageSampleCount the maximum number of samples in consecutive blocks of the candidate
 *     without a success
 */
record ErrorRatePair(
    ClusteredProportion baseline, ClusteredProportion candidate, double outageSampleCount) {
  private static final double SEVERE_MIN_ERROR_RATE = 0.04;

  static ErrorRatePair of(LabelSnapshot baseline, LabelSnapshot candidate) {
    return new ErrorRatePair(
        estimateErrorRate(baseline),
        estimateErrorRate(candidate),
        countOutageSamples(candidate.blocks()));
  }

  /** Compares the rates by the G-test, with each run's own design effect. */
  MetricChange computeChange() {
    boolean hasEnoughSamples =
        Math.min(baseline.sampleCount(), candidate.sampleCount()) >= MIN_SAMPLE_COUNT
            && Math.min(baseline.degreesOfFreedom(), candidate.degreesOfFreedom()) >= 1;
    return MetricChange.of(
        ComparedMetric.ERRORS,
        toPercentEstimate(baseline, hasEnoughSamples),
        toPercentEstimate(candidate, hasEnoughSamples),
        !hasEnoughSamples
            ? Double.NaN
            : isSevereDegradation(baseline, candidate) || isSevereDegradation(candidate, baseline)
                ? 0
                : candidate.computePValue(baseline));
  }

  private static ClusteredProportion estimateErrorRate(LabelSnapshot snapshot) {
    return ClusteredProportion.of(
        new BatchMeansEstimator(
            snapshot.blocks().getFailureCounts(), snapshot.blocks().getSampleCounts()));
  }

  private static double countOutageSamples(BlockStatistics blocks) {
    double[] failureCounts = blocks.getFailureCounts();
    double[] successCounts = blocks.getSuccessCounts();
    double sampleCount = 0;
    double maxSampleCount = 0;
    for (int i = 0; i < failureCounts.length; i++) {
      sampleCount = successCounts[i] > 0 ? 0 : sampleCount + failureCounts[i];
      maxSampleCount = Math.max(maxSampleCount, sampleCount);
    }
    return maxSampleCount;
  }

  private static boolean isSevereDegradation(
      ClusteredProportion lowerErrorRate, ClusteredProportion higherErrorRate) {
    return higherErrorRate.proportion()
            >= Math.max(SEVERE_MIN_FACTOR * lowerErrorRate.proportion(), SEVERE_MIN_ERROR_RATE)
        && higherErrorRate.proportion() * higherErrorRate.sampleCount() >= SEVERE_MIN_SAMPLE_COUNT;
  }

  private static Estimate toPercentEstimate(
      ClusteredProportion proportion, boolean includeInterval) {
    Estimate fraction =
        includeInterval
            ? proportion.computeWilsonEstimate()
            : Estimate.createPointEstimate(proportion.proportion());
    return new Estimate(
        100 * fraction.value(), 100 * fraction.lowerBound(), 100 * fraction.upperBound());
  }
}
