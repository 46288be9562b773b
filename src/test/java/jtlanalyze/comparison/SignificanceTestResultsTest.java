package jtlanalyze.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import jtlanalyze.analysis.BlockStatistics;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.stats.Estimate;
import jtlanalyze.stats.Histogram;
import org.junit.jupiter.api.Test;

/**
 * Tests Woodruff's interval. The candidate's response times equal their ranks, 1 to 80, and the
 * baseline's are 0, so the bounds of the difference are the Wilson bounds times 80, rounded
 * outward.
 */
class SignificanceTestResultsTest {
  private static final int SAMPLE_COUNT = 80;

  @Test
  void computesWoodruffIntervalForIndependentSamples() {
    SignificanceTestResults results = compareWithZeroBaseline(blockIndex -> 2);

    // Wilson's intervals for 80 samples are 0.3861 to 0.6139, and 0.8078 to 0.9507.
    assertThat(getDifference(results, ComparedMetric.MEDIAN)).isEqualTo(new Estimate(40, 30, 50));
    assertThat(getDifference(results, ComparedMetric.P90)).isEqualTo(new Estimate(72, 64, 77));
  }

  @Test
  void widensWoodruffIntervalByDesignEffect() {
    SignificanceTestResults results =
        compareWithZeroBaseline(blockIndex -> blockIndex < 10 ? 4 : 0);

    // The design effect is 80/19. Wilson's interval for 19 samples is 0.2836 to 0.7164.
    assertThat(getDifference(results, ComparedMetric.MEDIAN)).isEqualTo(new Estimate(40, 22, 58));
  }

  @Test
  void omitsIntervalWithFewerThanFiveSamplesAbovePercentile() {
    assertThat(getDifference(compareWithZeroBaseline(blockIndex -> 2), ComparedMetric.P95))
        .isEqualTo(Estimate.createPointEstimate(76));
  }

  private static Estimate getDifference(SignificanceTestResults results, ComparedMetric metric) {
    return results.changes().get(metric.ordinal()).difference();
  }

  private static SignificanceTestResults compareWithZeroBaseline(
      IntUnaryOperator aboveMedianCounts) {
    return SignificanceTestResults.of(
        createSnapshot(new int[SAMPLE_COUNT], blockIndex -> 0, blockIndex -> 0),
        true,
        createSnapshot(
            IntStream.rangeClosed(1, SAMPLE_COUNT).toArray(),
            aboveMedianCounts,
            blockIndex -> blockIndex < 8 ? 1 : 0),
        true);
  }

  private static LabelSnapshot createSnapshot(
      int[] timesMs, IntUnaryOperator aboveMedianCounts, IntUnaryOperator aboveP90Counts) {
    int[] blockValues =
        IntStream.range(0, 20)
            .flatMap(
                i ->
                    IntStream.of(
                        4,
                        0,
                        0,
                        aboveMedianCounts.applyAsInt(i),
                        aboveP90Counts.applyAsInt(i),
                        0,
                        0))
            .toArray();
    return new LabelSnapshot(Histogram.of(timesMs), new BlockStatistics(false, blockValues), 0, 0);
  }
}
