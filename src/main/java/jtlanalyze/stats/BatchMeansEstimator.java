package jtlanalyze.stats;

import java.util.Arrays;

/**
 * Estimates a mean and its variance by the method of batch means: blocks are assumed to be
 * independent, but the samples within a block are not.
 */
public final class BatchMeansEstimator {
  private static final int MIN_PAIRED_DEGREES_OF_FREEDOM = 10;

  /** Twenty independent blocks reach this correlation with a probability of 0.0003. */
  private static final double MIN_PAIRED_CORRELATION = 0.7;

  /** Prevents identical blocks from producing an infinite t statistic. */
  private static final double MIN_VARIANCE = 1e-6;

  private final double sampleCount;
  private final double mean;
  private final int degreesOfFreedom;

  /** Each block's deviation from {@code mean}, weighted by its fraction of the samples. */
  private final double[] residuals;

  private final double sumOfSquares;

  /** Takes the sum of values and the sample count of each block. */
  public BatchMeansEstimator(double[] blockSums, double[] blockSizes) {
    double sum = 0;
    double totalSize = 0;
    int nonEmptyBlockCount = 0;
    for (int i = 0; i < blockSums.length; i++) {
      sum += blockSums[i];
      totalSize += blockSizes[i];
      nonEmptyBlockCount += blockSizes[i] > 0 ? 1 : 0;
    }
    sampleCount = totalSize;
    mean = sum / sampleCount;
    degreesOfFreedom = nonEmptyBlockCount - 1;
    residuals = new double[blockSums.length];
    Arrays.setAll(residuals, i -> (blockSums[i] - mean * blockSizes[i]) / sampleCount);
    sumOfSquares = computeDotProduct(residuals, residuals);
  }

  public double getSampleCount() {
    return sampleCount;
  }

  public double getMean() {
    return mean;
  }

  /** Returns the number of non-empty blocks minus 1. */
  public int getDegreesOfFreedom() {
    return degreesOfFreedom;
  }

  /** Returns the variance of the mean; NaN with fewer than 2 non-empty blocks. */
  public double getVariance() {
    return degreesOfFreedom < 1
        ? Double.NaN
        : sumOfSquares * (degreesOfFreedom + 1) / degreesOfFreedom;
  }

  /** Returns the blocks' deviations from the mean, weighted by their relative sample counts. */
  public ResidualSeries getResiduals() {
    return new ResidualSeries(residuals).multiplyBy(residuals.length);
  }

  /**
   * Returns the variance of the difference as a fraction of the sum of both variances. Returns 1
   * unless the residuals are correlated, as under the same load ramp.
   */
  public double computeUnsharedVarianceFraction(BatchMeansEstimator other) {
    if (residuals.length != other.residuals.length
        || Math.min(degreesOfFreedom, other.degreesOfFreedom) < MIN_PAIRED_DEGREES_OF_FREEDOM) {
      return 1;
    }
    double crossProduct = computeDotProduct(residuals, other.residuals);
    return crossProduct > MIN_PAIRED_CORRELATION * Math.sqrt(sumOfSquares * other.sumOfSquares)
        ? 1 - 2 * crossProduct / (sumOfSquares + other.sumOfSquares)
        : 1;
  }

  /**
   * Returns the one-sided p-value of the difference of means: by a paired t-test if the residuals
   * are correlated, otherwise by Welch's test.
   */
  public double computePValue(BatchMeansEstimator other) {
    double thisVariance = Math.max(MIN_VARIANCE, getVariance());
    double otherVariance = Math.max(MIN_VARIANCE, other.getVariance());
    double unsharedFraction = computeUnsharedVarianceFraction(other);
    double varianceSum = thisVariance + otherVariance;
    double welchDegreesOfFreedom =
        varianceSum
            * varianceSum
            / (thisVariance * thisVariance / degreesOfFreedom
                + otherVariance * otherVariance / other.degreesOfFreedom);
    return StudentTDistribution.computeTailProbability(
        (mean - other.mean) / Math.sqrt(Math.max(MIN_VARIANCE, varianceSum * unsharedFraction)),
        unsharedFraction < 1
            ? Math.min(degreesOfFreedom, other.degreesOfFreedom)
            : welchDegreesOfFreedom);
  }

  private static double computeDotProduct(double[] left, double[] right) {
    double sum = 0;
    for (int i = 0; i < left.length; i++) {
      sum += left[i] * right[i];
    }
    return sum;
  }
}
