package jtlanalyze.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeBucketsTest {
  /** Overlaps the seconds from 4 to 9. */
  private static final TestRuns RUNS = new TestRuns(List.of(new TimeRange(4200, 9300)));

  @ParameterizedTest
  @CsvSource({
    "500, 0, 4000, 120",
    "500, 10, 9000, 120",
    "1500, 0, 3000, 120",
    "1500, 1, 4500, 40",
    "1500, 4, 9000, 60",
    "5000, 0, 0, 60",
    "5000, 1, 5000, 12"
  })
  void dividesCountByOverlapWithSecondsOfRun(
      long widthMs, int bucketIndex, long expectedStartMs, double expectedRate) {
    TimeBuckets buckets = TimeBuckets.of(RUNS, widthMs);
    assertThat(buckets.getStartMs(bucketIndex)).isEqualTo(expectedStartMs);
    assertThat(buckets.computeRatePerSecond(60, bucketIndex)).isEqualTo(expectedRate);
  }

  @Test
  void mergesBucketsIntoMultipleOfWidth() {
    assertThat(TimeBuckets.of(RUNS, 1500).mergeBuckets(3).getWidthMs()).isEqualTo(3000);
  }

  @ParameterizedTest
  @CsvSource({"500, 1000", "1500, 2000", "7000, 7000"})
  void roundsWidthUpToWholeSeconds(long widthMs, long expectedWidthMs) {
    assertThat(TimeBuckets.of(RUNS, widthMs).roundUpToWholeSeconds().getWidthMs())
        .isEqualTo(expectedWidthMs);
  }
}
