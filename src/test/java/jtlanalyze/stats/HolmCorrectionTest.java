package jtlanalyze.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class HolmCorrectionTest {
  @Test
  void stopsAtFirstInsignificantPValue() {
    // The limits are 0.05/4, 0.05/3, 0.05/2 and 0.05. 0.04 is not tested, because 0.03 fails.
    assertThat(HolmCorrection.computeThreshold(DoubleStream.of(0.04, 0.005, 0.015, 0.03), 0.05))
        .isEqualTo(0.015);
  }

  @Test
  void acceptsPValuesEqualToTheirLimits() {
    assertThat(HolmCorrection.computeThreshold(DoubleStream.of(0.05, 0.025), 0.05)).isEqualTo(0.05);
  }

  @Test
  void returnsNegativeThresholdWithoutSignificantPValue() {
    assertThat(HolmCorrection.computeThreshold(DoubleStream.of(0.03, 0.04), 0.05)).isEqualTo(-1);
    assertThat(HolmCorrection.computeThreshold(DoubleStream.empty(), 0.05)).isEqualTo(-1);
  }

  @Test
  void excludesNanFromTestCount() {
    assertThat(HolmCorrection.computeThreshold(DoubleStream.of(Double.NaN, 0.04), 0.05))
        .isEqualTo(0.04);
  }
}
