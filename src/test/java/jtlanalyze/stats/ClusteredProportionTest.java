package jtlanalyze.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The reference values are those of SciPy's chi2_contingency (lambda_="log-likelihood") and of
 * statsmodels' Wilson and Newcombe intervals, with Student's t in place of the normal distribution.
 */
class ClusteredProportionTest {
  @ParameterizedTest
  @CsvSource({
    "0.15, 200, 0.06, 250, 1, 0.002354673143",
    "0.06, 250, 0.15, 200, 1, 0.002354673143",
    "0.15, 800, 0.06, 1000, 4, 0.002354673143",
    "0.005, 1000, 0, 1000, 1, 0.031155501027",
    "0.001, 1000, 0, 1000, 1, 0.5"
  })
  void matchesGTestWithYatesCorrection(
      double proportion,
      int sampleCount,
      double otherProportion,
      int otherCount,
      double designEffect,
      double expectedPValue) {
    assertThat(
            new ClusteredProportion(proportion, sampleCount, designEffect, 19)
                .computePValue(
                    new ClusteredProportion(otherProportion, otherCount, designEffect, 19)))
        .isCloseTo(expectedPValue, within(1e-10));
  }

  @ParameterizedTest
  @CsvSource({
    "0.1, 100, 1, 0.053077079, 0.180498075",
    "0.1, 500, 5, 0.053077079, 0.180498075",
    "0.1, 100, 0.2, 0.053077079, 0.180498075",
    "0, 50, 1, 0, 0.080556993",
    "1, 50, 1, 0.919443007, 1"
  })
  void matchesWilsonInterval(
      double proportion,
      int sampleCount,
      double designEffect,
      double expectedLowerBound,
      double expectedUpperBound) {
    Estimate estimate =
        new ClusteredProportion(proportion, sampleCount, designEffect, 19).computeWilsonEstimate();

    assertThat(estimate.lowerBound()).isCloseTo(expectedLowerBound, within(1e-8));
    assertThat(estimate.upperBound()).isCloseTo(expectedUpperBound, within(1e-8));
  }

  @Test
  void matchesNewcombeIntervalOfDifference() {
    Estimate difference =
        new ClusteredProportion(0.8, 70, 1, 19)
            .computeWilsonEstimate()
            .subtractEstimate(new ClusteredProportion(0.6, 80, 1, 19).computeWilsonEstimate());

    assertThat(difference.lowerBound()).isCloseTo(0.042240346, within(1e-8));
    assertThat(difference.upperBound()).isCloseTo(0.342250389, within(1e-8));
  }

  @Test
  void computesDesignEffectFromBlockVariance() {
    BatchMeansEstimator failureRateEstimator =
        new BatchMeansEstimator(new double[] {10, 0, 0, 0}, new double[] {10, 10, 10, 10});

    // The variance between blocks, 1/16, divided by the binomial variance, 3/640.
    assertThat(ClusteredProportion.of(failureRateEstimator).designEffect())
        .isCloseTo(40.0 / 3, within(1e-12));
  }
}
