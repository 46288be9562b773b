package jtlanalyze.finding.detector;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.DoubleStream;
import jtlanalyze.analysis.PerSecondStatistics;

/**
 * The range of seconds whose error rate most significantly exceeds that of all other seconds.
 *
 * @param fromIndex the inclusive start index in {@link PerSecondStatistics}
 * @param toIndex the exclusive end index
 */
record ErrorRateChangePoint(
    int fromIndex, int toIndex, FailureCounts insideCounts, FailureCounts outsideCounts) {
  /** High because the ratio is maximized over all candidate ranges. */
  private static final double MIN_LOG_LIKELIHOOD_RATIO = 16;

  private static final double MIN_ERROR_RATE_RATIO = 3;
  private static final int MIN_FAILURE_COUNT = 10;
  private static final int DISPERSION_BLOCK_SECONDS = 5;

  /** Dispersion above this value indicates further change points, not clustered failures. */
  private static final double MAX_DESIGN_EFFECT = 10;

  /** The first reference rate of the search, relative to the error rate of the entire test. */
  private static final double MIN_REFERENCE_RATE_FACTOR = 0.125;

  private static final double REFERENCE_RATE_STEP_FACTOR = 1.5;

  record FailureCounts(double failureCount, double requestCount) {
    static FailureCounts of(PerSecondStatistics perSecondStatistics, int fromIndex, int toIndex) {
      return new FailureCounts(
          (double)
              Arrays.stream(perSecondStatistics.netFailureCounts(), fromIndex, toIndex)
                  .asLongStream()
                  .sum(),
          (double)
              Arrays.stream(perSecondStatistics.netRequestCounts(), fromIndex, toIndex)
                  .asLongStream()
                  .sum());
    }

    double computeErrorRate() {
      return failureCount / requestCount;
    }

    /** Returns the binomial log-likelihood of {@code failureCount} at the observed error rate. */
    double computeLogLikelihood() {
      double successCount = requestCount - failureCount;
      return (failureCount == 0 ? 0 : failureCount * Math.log(computeErrorRate()))
          + (successCount == 0 ? 0 : successCount * Math.log(successCount / requestCount));
    }
  }

  /** Returns an empty result unless the increase is statistically significant. */
  static Optional<ErrorRateChangePoint> detectChangePoint(PerSecondStatistics perSecondStatistics) {
    FailureCounts totalCounts =
        FailureCounts.of(perSecondStatistics, 0, perSecondStatistics.size());
    if (totalCounts.failureCount < MIN_FAILURE_COUNT) {
      return Optional.empty();
    }
    // The maximum-likelihood range has the largest excess over some reference rate between its own
    // error rate and that of the other seconds.
    return DoubleStream.iterate(
            totalCounts.computeErrorRate() * MIN_REFERENCE_RATE_FACTOR,
            referenceRate -> referenceRate < 1,
            referenceRate -> referenceRate * REFERENCE_RATE_STEP_FACTOR)
        .mapToObj(
            referenceRate -> findMaxExcessRange(referenceRate, perSecondStatistics, totalCounts))
        .filter(
            changePoint ->
                changePoint.insideCounts.failureCount >= MIN_FAILURE_COUNT
                    && changePoint.insideCounts.computeErrorRate()
                        >= MIN_ERROR_RATE_RATIO * changePoint.outsideCounts.computeErrorRate())
        .max(Comparator.comparingDouble(ErrorRateChangePoint::computeLogLikelihood))
        .filter(
            changePoint ->
                changePoint.computeLogLikelihood() - totalCounts.computeLogLikelihood()
                    >= MIN_LOG_LIKELIHOOD_RATIO
                        * changePoint.computeDesignEffect(perSecondStatistics));
  }

  /** Kadane's algorithm on each second's failure count in excess of {@code referenceRate}. */
  private static ErrorRateChangePoint findMaxExcessRange(
      double referenceRate, PerSecondStatistics perSecondStatistics, FailureCounts totalCounts) {
    int fromIndex = 0;
    int toIndex = 0;
    double maxExcess = 0;
    double excess = 0;
    for (int i = 0, startIndex = 0; i < perSecondStatistics.size(); i++) {
      if (excess <= 0) {
        startIndex = i;
        excess = 0;
      }
      excess +=
          perSecondStatistics.netFailureCounts()[i]
              - referenceRate * perSecondStatistics.netRequestCounts()[i];
      if (excess > maxExcess) {
        maxExcess = excess;
        fromIndex = startIndex;
        toIndex = i + 1;
      }
    }
    FailureCounts insideCounts = FailureCounts.of(perSecondStatistics, fromIndex, toIndex);
    return new ErrorRateChangePoint(
        fromIndex,
        toIndex,
        insideCounts,
        new FailureCounts(
            totalCounts.failureCount - insideCounts.failureCount,
            totalCounts.requestCount - insideCounts.requestCount));
  }

  private double computeLogLikelihood() {
    return insideCounts.computeLogLikelihood() + outsideCounts.computeLogLikelihood();
  }

  /**
   * Returns Pearson's dispersion over blocks of {@code DISPERSION_BLOCK_SECONDS}. Correlated
   * failures, such as all steps after a failed login, count as one observation.
   */
  private double computeDesignEffect(PerSecondStatistics perSecondStatistics) {
    double[] residuals = new double[perSecondStatistics.size() / DISPERSION_BLOCK_SECONDS + 1];
    for (int i = 0; i < perSecondStatistics.size(); i++) {
      FailureCounts segmentCounts = i >= fromIndex && i < toIndex ? insideCounts : outsideCounts;
      residuals[i / DISPERSION_BLOCK_SECONDS] +=
          perSecondStatistics.netFailureCounts()[i]
              - segmentCounts.computeErrorRate() * perSecondStatistics.netRequestCounts()[i];
    }
    double sumOfSquares = Arrays.stream(residuals).map(residual -> residual * residual).sum();
    return Math.max(
        1,
        Math.min(
            MAX_DESIGN_EFFECT,
            sumOfSquares / (insideCounts.failureCount + outsideCounts.failureCount)));
  }
}
