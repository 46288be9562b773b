package jtlanalyze.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** The reference p-values are those of SciPy's ttest_ind (equal_var=False) and ttest_rel. */
class BatchMeansEstimatorTest {
  @Test
  void weightsBlocksBySizeAndIgnoresEmptyBlocks() {
    BatchMeansEstimator estimator =
        new BatchMeansEstimator(new double[] {2, 0, 18}, new double[] {1, 0, 3});

    assertThat(estimator.getMean()).isEqualTo(5);
    assertThat(estimator.getDegreesOfFreedom()).isEqualTo(1);
    // The residuals are (2 - 5) / 4 and (18 - 15) / 4.
    assertThat(estimator.getVariance()).isEqualTo(2 * (0.5625 + 0.5625));
  }

  @Test
  void returnsNanVarianceForSingleBlock() {
    assertThat(createEstimator(7).getVariance()).isNaN();
  }

  @Test
  void matchesWelchTestInBothDirections() {
    BatchMeansEstimator lowerMeanEstimator = createEstimator(10, 12, 9, 11, 13);
    BatchMeansEstimator higherMeanEstimator = createEstimator(15, 11, 19, 14, 12, 17, 20);

    assertThat(higherMeanEstimator.computePValue(lowerMeanEstimator))
        .isCloseTo(0.007370861236, within(1e-10));
    assertThat(lowerMeanEstimator.computePValue(higherMeanEstimator))
        .isCloseTo(0.007370861236, within(1e-10));
  }

  @Test
  void matchesPairedTestForCorrelatedBlocks() {
    BatchMeansEstimator lowerMeanEstimator = createEstimator(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
    BatchMeansEstimator higherMeanEstimator =
        createEstimator(2, 2, 5, 4, 7, 6, 9, 8, 9, 12, 11, 14);

    assertThat(higherMeanEstimator.computePValue(lowerMeanEstimator))
        .isCloseTo(0.004322285289, within(1e-10));
  }

  @Test
  void returnsOneHalfForEqualConstantBlocks() {
    assertThat(createEstimator(3, 3, 3).computePValue(createEstimator(3, 3, 3))).isEqualTo(0.5);
  }

  private static BatchMeansEstimator createEstimator(double... blockMeans) {
    double[] blockSizes = new double[blockMeans.length];
    Arrays.fill(blockSizes, 1);
    return new BatchMeansEstimator(blockMeans, blockSizes);
  }
}
