package jtlanalyze.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class ResidualSeriesTest {
  @Test
  void computesBiasCorrectedAutocovariance() {
    ResidualSeries series = new ResidualSeries(-3, -1, 1, 3);

    // The products of adjacent residuals are 3, -1 and 3, and the variance is 20/3.
    assertThat(series.computeAutocovariance()).isCloseTo(5.0 / 3 + 20.0 / 3 / 4, within(1e-12));
    assertThat(series.computeAutocovarianceStandardError()).isCloseTo(20.0 / 3 / 2, within(1e-12));
  }
}
