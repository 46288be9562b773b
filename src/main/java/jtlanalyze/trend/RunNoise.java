package jtlanalyze.trend;

import java.util.List;
import org.apache.commons.math3.special.Gamma;
import org.apache.commons.math3.stat.StatUtils;

/** An estimate of the variance of a score between runs. */
record RunNoise(double variance, double degreesOfFreedom) {
  private static final RunNoise NO_PRIOR = new RunNoise(0, 0);
  private static final int MIN_PRIOR_ROW_COUNT = 4;

  /**
   * Limits the prior's weight, since noise that all rows share correlates their estimates
   * regardless of the run count.
   */
  private static final double MAX_PRIOR_WEIGHT = 3;

  /**
   * Estimates the variance that rows have in common, by the empirical Bayes method of moments on
   * log variances. The more the rows differ beyond their estimation errors, the fewer degrees of
   * freedom it has.
   */
  static RunNoise estimatePrior(List<RunNoise> rowNoises) {
    if (rowNoises.size() < MIN_PRIOR_ROW_COUNT) {
      return NO_PRIOR;
    }
    double excessVariance =
        StatUtils.variance(
                rowNoises.stream().mapToDouble(noise -> Math.log(noise.variance)).toArray())
            - StatUtils.mean(
                rowNoises.stream()
                    .mapToDouble(noise -> Gamma.trigamma(noise.degreesOfFreedom / 2))
                    .toArray());

    double meanVariance =
        StatUtils.mean(rowNoises.stream().mapToDouble(RunNoise::variance).toArray());
    // trigamma(x) is about 1 / x.
    return new RunNoise(
        meanVariance, excessVariance > 0 ? 2 / excessVariance : Double.POSITIVE_INFINITY);
  }

  /** Returns the average with {@code prior}, weighted by degrees of freedom. */
  RunNoise combineWith(RunNoise prior) {
    double priorWeight = Math.min(prior.degreesOfFreedom, MAX_PRIOR_WEIGHT * degreesOfFreedom);
    double totalWeight = degreesOfFreedom + priorWeight;
    return new RunNoise(
        (variance * degreesOfFreedom + prior.variance * priorWeight) / totalWeight, totalWeight);
  }
}
