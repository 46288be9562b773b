package jtlanalyze.stats;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.math3.distribution.TDistribution;

/** Student's t distribution. */
public final class StudentTDistribution {
  private static final Map<Integer, Double> CRITICAL_VALUE_CACHE = new ConcurrentHashMap<>();

  private StudentTDistribution() {}

  /** Returns the one-sided tail probability of {@code tStatistic}. */
  public static double computeTailProbability(double tStatistic, double degreesOfFreedom) {
    return createDistribution(degreesOfFreedom).cumulativeProbability(-Math.abs(tStatistic));
  }

  /** Returns the half-width of a 95% confidence interval, in standard errors. */
  public static double getCriticalValue(int degreesOfFreedom) {
    return degreesOfFreedom < 1
        ? Double.NaN
        : CRITICAL_VALUE_CACHE.computeIfAbsent(
            degreesOfFreedom, unused -> computeCriticalValue(0.025, degreesOfFreedom));
  }

  /** Returns the t statistic whose one-sided tail probability is {@code alpha}. */
  public static double computeCriticalValue(double alpha, double degreesOfFreedom) {
    return createDistribution(degreesOfFreedom).inverseCumulativeProbability(1 - alpha);
  }

  private static TDistribution createDistribution(double degreesOfFreedom) {
    // The generator is null: nothing is sampled, and seeding one costs more than the computation.
    return new TDistribution(null, degreesOfFreedom);
  }
}
