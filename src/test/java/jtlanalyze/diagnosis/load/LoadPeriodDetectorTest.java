package jtlanalyze.diagnosis.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadPeriodDetectorTest {
  private final RandomGenerator random = new Well19937c(1);

  @Test
  void findsThreadPlateausWithoutTheirRamps() {
    // Each step adds 10 threads over its first 5 s.
    List<LoadPeriod> periods =
        detectPeriods(160, second -> second / 40 * 10 + Math.min(10, 2 * (second % 40 + 1)));

    assertThat(periods).extracting(LoadPeriod::threadCount).containsExactly(10, 20, 30, 40);
    assertThat(periods)
        .extracting(LoadPeriod::startMs)
        .containsExactly(4000L, 44_000L, 84_000L, 124_000L);
    assertThat(periods)
        .extracting(LoadPeriod::endMs)
        .containsExactly(40_000L, 80_000L, 120_000L, 160_000L);
  }

  @Test
  void findsStepsWhoseRampsAreAsLongAsTheirPlateaus() {
    assertThat(
            detectPeriods(
                600, second -> second / 120 * 600 + Math.min(600, 10 * (second % 120 + 1))))
        .extracting(LoadPeriod::threadCount)
        .containsExactly(600, 1200, 1800, 2400, 3000);
  }

  @Test
  void findsOnePeriodInSteadyRunWithShortRamp() {
    assertThat(detectPeriods(300, second -> Math.min(50, 2 * second + 1)))
        .extracting(LoadPeriod::threadCount)
        .containsExactly(50);
  }

  @ParameterizedTest
  @CsvSource({"100, 100", "3600, 100", "3600, 5000"})
  void dividesContinuousRampIntoBands(int rampSeconds, int threadCount) {
    List<LoadPeriod> periods =
        detectPeriods(
            rampSeconds * 6 / 5,
            second -> Math.min(threadCount, 1 + second * threadCount / rampSeconds));

    assertThat(periods)
        .hasSize(11)
        .extracting(LoadPeriod::threadCount)
        .isSorted()
        .endsWith(threadCount);
    assertThat(periods.get(4).threadCount())
        .isBetween(threadCount * 42 / 100, threadCount * 48 / 100);
  }

  @Test
  void findsRatePlateausInOpenModel() {
    LoadProfile profile =
        createProfile(
            240,
            second -> samplePoisson(4 * (1 + second / 60)) + 1,
            second -> 20 * (1 + second / 60),
            second -> 200);

    List<LoadPeriod> periods = new LoadPeriodDetector(profile).detectPeriods();

    assertThat(periods)
        .allMatch(LoadPeriod::isRateDriven)
        .extracting(period -> Math.round(period.arrivalRate() / 20))
        .containsExactly(1L, 2L, 3L, 4L);
  }

  @Test
  void findsRatePlateausOfTimerWithConstantThreads() {
    LoadProfile profile =
        createProfile(180, second -> 100, second -> 50 * (1 + second / 60), second -> 100);

    assertThat(new LoadPeriodDetector(profile).detectPeriods())
        .extracting(period -> Math.round(period.arrivalRate() / 50))
        .containsExactly(1L, 2L, 3L);
  }

  @Test
  void detectsNoLoadStepWhenOnlyResponseTimeDecreases() {
    LoadProfile profile =
        createProfile(
            180,
            second -> 100,
            second -> second < 60 ? 100 : 200,
            second -> second < 60 ? 900 : 400);

    assertThat(new LoadPeriodDetector(profile).detectPeriods())
        .singleElement()
        .matches(period -> !period.isRateDriven());
  }

  @Test
  void omitsShortRemainderOfFixedPeriods() {
    LoadProfile profile = createProfile(130, second -> 1 + second, second -> 10, second -> 100);

    assertThat(new LoadPeriodDetector(profile).createFixedPeriods(60_000))
        .extracting(LoadPeriod::threadCount)
        .containsExactly(31, 91);
  }

  private List<LoadPeriod> detectPeriods(int secondCount, IntUnaryOperator threadCounts) {
    return new LoadPeriodDetector(
            createProfile(secondCount, threadCounts, threadCounts, second -> 100))
        .detectPeriods();
  }

  private LoadProfile createProfile(
      int secondCount,
      IntUnaryOperator threadCounts,
      IntUnaryOperator meanRates,
      IntUnaryOperator elapsedMs) {
    double[] arrivalCounts =
        IntStream.range(0, secondCount).map(meanRates).mapToDouble(this::samplePoisson).toArray();
    return new LoadProfile(
        0,
        1000,
        IntStream.range(0, secondCount).mapToDouble(threadCounts::applyAsInt).toArray(),
        arrivalCounts,
        IntStream.range(0, secondCount)
            .mapToDouble(second -> arrivalCounts[second] * elapsedMs.applyAsInt(second))
            .toArray());
  }

  private int samplePoisson(int mean) {
    return new PoissonDistribution(random, mean, 1e-12, 10_000).sample();
  }
}
