package jtlanalyze.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogLinearHistogramTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 10, 11, 12, 31, 45, 52})
  void boundsRelativePercentileErrorAtEveryMagnitude(int bitCount) {
    long[] values = new SplittableRandom(bitCount).longs(1000, 0, 1L << bitCount).toArray();
    LogLinearHistogram histogram = new LogLinearHistogram();
    Arrays.stream(values).forEach(histogram::add);
    Arrays.sort(values);

    for (int percent = 1; percent <= 100; percent++) {
      double expected = values[percent * 10 - 1];
      assertThat(histogram.getValueAtPercentile(Percentile.of("p" + percent)))
          .isCloseTo(expected, within(expected / 2000));
    }
    assertThat(histogram.getSum()).isEqualTo(Arrays.stream(values).sum());
    assertThat(histogram.getMax()).isEqualTo(values[999]);
  }

  @Test
  void returnsNanWhenEmpty() {
    LogLinearHistogram emptyHistogram = new LogLinearHistogram();
    assertThat(
            List.of(
                emptyHistogram.getMean(),
                emptyHistogram.getMax(),
                emptyHistogram.getValueAtPercentile(Percentile.P50)))
        .allMatch(value -> value.isNaN());
  }
}
