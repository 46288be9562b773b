package jtlanalyze.stats;

/**
 * A proportion among correlated samples.
 *
 * @param designEffect the number of samples equivalent to one independent sample; at least 1
 * @param degreesOfFreedom those of the variance estimate used for {@code designEffect}
 */
public record ClusteredProportion(
    double proportion, double sampleCount, double designEffect, int degreesOfFreedom) {
  public ClusteredProportion {
    designEffect = designEffect > 1 ? designEffect : 1;
  }

  /** Creates a proportion from the mean of a 0/1 indicator variable. */
  public static ClusteredProportion of(BatchMeansEstimator indicatorMean) {
    double binomialVariance =
        indicatorMean.getMean() * (1 - indicatorMean.getMean()) / indicatorMean.getSampleCount();
    return new ClusteredProportion(
        indicatorMean.getMean(),
        indicatorMean.getSampleCount(),
        binomialVariance > 0 ? indicatorMean.getVariance() / binomialVariance : 1,
        indicatorMean.getDegreesOfFreedom());
  }

  public ClusteredProportion withProportion(double newProportion) {
    return new ClusteredProportion(newProportion, sampleCount, designEffect, degreesOfFreedom);
  }

  public ClusteredProportion withDesignEffect(double newDesignEffect) {
    return new ClusteredProportion(proportion, sampleCount, newDesignEffect, degreesOfFreedom);
  }

  /** Returns the proportion with its Wilson score interval, which remains valid near 0 and 1. */
  public Estimate computeWilsonEstimate() {
    double criticalValue = StudentTDistribution.getCriticalValue(degreesOfFreedom);
    double weight = criticalValue * criticalValue / getEffectiveSampleCount();
    double center = (proportion + weight / 2) / (1 + weight);
    double halfWidth =
        Math.sqrt(weight * proportion * (1 - proportion) + weight * weight / 4) / (1 + weight);
    return new Estimate(proportion, center - halfWidth, center + halfWidth);
  }

  /**
   * Returns the one-sided p-value of the difference, by the likelihood-ratio (G) test with Yates's
   * correction. Unlike a z-test, it is valid for rare events.
   */
  public double computePValue(ClusteredProportion other) {
    double thisCount = getEffectiveSampleCount();
    double otherCount = other.getEffectiveSampleCount();
    double pooledProportion =
        (proportion * thisCount + other.proportion * otherCount) / (thisCount + otherCount);
    double excessCount = (proportion - pooledProportion) * thisCount;
    if (Math.abs(excessCount) <= 0.5) {
      return 0.5;
    }
    excessCount -= Math.copySign(0.5, excessCount);
    double gStatistic =
        computeDeviance(pooledProportion * thisCount, excessCount)
            + computeDeviance((1 - pooledProportion) * thisCount, -excessCount)
            + computeDeviance(pooledProportion * otherCount, -excessCount)
            + computeDeviance((1 - pooledProportion) * otherCount, excessCount);
    return StudentTDistribution.computeTailProbability(
        Math.sqrt(Math.max(0, gStatistic)), degreesOfFreedom + other.degreesOfFreedom);
  }

  private double getEffectiveSampleCount() {
    return sampleCount / designEffect;
  }

  private static double computeDeviance(double expectedCount, double excessCount) {
    return 2 * (expectedCount + excessCount) * StrictMath.log1p(excessCount / expectedCount);
  }
}
