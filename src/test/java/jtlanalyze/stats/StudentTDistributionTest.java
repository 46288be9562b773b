package jtlanalyze.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

/** The reference values are those of scipy.stats.t. */
class StudentTDistributionTest {
  @Test
  void matchesReferenceCriticalValues() {
    assertThat(StudentTDistribution.getCriticalValue(1)).isCloseTo(12.7062047, within(1e-6));
    assertThat(StudentTDistribution.getCriticalValue(19)).isCloseTo(2.0930241, within(1e-6));
    assertThat(StudentTDistribution.getCriticalValue(0)).isNaN();
    assertThat(StudentTDistribution.computeCriticalValue(0.001, 4))
        .isCloseTo(7.1731822, within(1e-6));
  }

  @Test
  void computesTailProbabilityForFractionalDegreesOfFreedom() {
    assertThat(StudentTDistribution.computeTailProbability(2, 7.5))
        .isCloseTo(0.0414484976, within(1e-9));
  }
}
