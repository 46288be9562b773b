package jtlanalyze.stats;

import static org.apache.commons.math3.stat.descriptive.rank.Percentile.EstimationType.LEGACY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PercentilesTest {
  @Property(seed = "1", tries = 300)
  void returnsNearestRankForExactMethod(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 10_000) int basisPoints) {
    int[] responseTimes = generateResponseTimes(seed);
    Histogram histogram = Histogram.of(responseTimes);
    Arrays.sort(responseTimes);
    int expectedRank = 1;
    while (expectedRank * 10_000L < (long) responseTimes.length * basisPoints) {
      expectedRank++;
    }
    BigDecimal percent = BigDecimal.valueOf(basisPoints, 2);

    assertThat(PercentileMethod.EXACT.computePercentile(histogram, new Percentile(percent, false)))
        .isEqualTo(responseTimes[expectedRank - 1]);
    assertThat(PercentileMethod.EXACT.computePercentile(histogram, new Percentile(percent, true)))
        .isEqualTo(responseTimes[responseTimes.length - expectedRank]);
  }

  @ParameterizedTest
  @CsvSource({
    "7, 100, 7",
    "99.9999, 2000000000, 1999998000",
    "99.99999, 2000000000, 1999999800",
    "0.0001, 1, 1",
    "90, 0, 0",
    "50, 9000000001, 4500000001"
  })
  void computesExactRankForAnyPrecisionAndCount(
      String percent, long sampleCount, long expectedRank) {
    assertThat(Percentile.of(percent).computeRank(sampleCount)).isEqualTo(expectedRank);
  }

  @Property(seed = "2", tries = 300)
  void matchesCommonsMathLegacyEstimatorForJmeterMethod(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 10_000) int basisPoints) {
    int[] responseTimes = generateResponseTimes(seed);
    double expected =
        new org.apache.commons.math3.stat.descriptive.rank.Percentile()
            .withEstimationType(LEGACY)
            .evaluate(toDoubleArray(responseTimes), basisPoints / 100.0);

    assertThat(
            PercentileMethod.JMETER.computePercentile(
                Histogram.of(responseTimes),
                new Percentile(BigDecimal.valueOf(basisPoints, 2), false)))
        .isCloseTo(expected, within(0.01));
  }

  @Property(seed = "3", tries = 200)
  void preservesStatisticsWhenMergingHistograms(@ForAll long seed, @ForAll long otherSeed) {
    int[] firstValues = generateResponseTimes(seed);
    int[] secondValues = generateResponseTimes(otherSeed);
    double[] allValues =
        toDoubleArray(
            IntStream.concat(Arrays.stream(firstValues), Arrays.stream(secondValues)).toArray());
    List<Histogram> histograms = List.of(Histogram.of(firstValues), Histogram.of(secondValues));

    for (Histogram mergedHistogram :
        List.of(Histogram.merge(histograms), histograms.get(0).mergeWith(histograms.get(1)))) {
      assertThat(mergedHistogram.getCount()).isEqualTo(allValues.length);
      assertThat(mergedHistogram.getMin()).isEqualTo(StatUtils.min(allValues));
      assertThat(mergedHistogram.getMax()).isEqualTo(StatUtils.max(allValues));
      assertThat(mergedHistogram.getMedian()).isEqualTo(StatUtils.percentile(allValues, 50));
      assertThat(mergedHistogram.getMean()).isCloseTo(StatUtils.mean(allValues), within(0.001));
      assertThat(mergedHistogram.computeStandardDeviation())
          .isCloseTo(Math.sqrt(StatUtils.populationVariance(allValues)), within(0.001));
    }
  }

  @ParameterizedTest
  @CsvSource({"50, 50", "90, 90", "95, 90", "99, 100"})
  void matchesJmeterGuiRoundingForAggregateReportMethod(String percent, int expected) {
    Histogram responseTimes = Histogram.of(10, 20, 30, 40, 50, 60, 70, 80, 90, 100);

    assertThat(
            PercentileMethod.AGGREGATE_REPORT.computePercentile(
                responseTimes, Percentile.of(percent)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource(PercentileMethod.class)
  void returnsNanForEmptyHistogram(PercentileMethod method) {
    assertThat(method.computePercentile(Histogram.EMPTY, Percentile.P50)).isNaN();
  }

  /** Generates 1 to 5,000 values with a random upper bound of up to 2^30 ms. */
  private static int[] generateResponseTimes(long seed) {
    Random random = new Random(seed);
    int sampleCount = 1 + random.nextInt(random.nextBoolean() ? 12 : 5000);
    int maxBitCount = 1 + random.nextInt(30);
    return IntStream.range(0, sampleCount)
        .map(i -> random.nextInt(2 << random.nextInt(maxBitCount)))
        .toArray();
  }

  private static double[] toDoubleArray(int[] responseTimes) {
    return Arrays.stream(responseTimes).asDoubleStream().toArray();
  }
}
