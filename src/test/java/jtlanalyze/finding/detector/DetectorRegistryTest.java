package jtlanalyze.finding.detector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jtlanalyze.finding.result.Degradation;
import jtlanalyze.finding.result.ErrorOnset;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.HealthyRun;
import jtlanalyze.finding.result.HighErrorRate;
import jtlanalyze.finding.result.LoadSlowdown;
import jtlanalyze.finding.result.ResponseTimeDrift;
import jtlanalyze.finding.result.Saturation;
import jtlanalyze.finding.result.Stall;
import jtlanalyze.finding.result.TailLatency;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs all detectors on simulated tests with random noise. */
class DetectorRegistryTest {
  private static final int SEED_COUNT = Integer.getInteger("findings.seeds", 3);

  private final LoadTestSimulator simulator = new LoadTestSimulator();

  @Test
  void reportsSingleFindingForSteadyRun() {
    simulator.durationSeconds = 90;
    simulator.failureProbability = (timeSeconds, label) -> 0.01;

    assertHealthyRun(SEED_COUNT * 10, true);
  }

  @Test
  void excludesRampUpFromSustainedThroughput() {
    simulator.threadCountByTime = timeSeconds -> (int) Math.min(20, 1 + timeSeconds / 3);

    assertFirstFinding(
        HealthyRun.class,
        finding -> {
          assertThat(finding.sustainedThroughput().isFullLoadOnly()).isTrue();
        });
  }

  @Test
  void reportsHealthyRunForLowRateWithHighVariance() {
    simulator.threadCountByTime = timeSeconds -> 2;
    simulator.meanThinkTimeSeconds = 5;
    simulator.durationSeconds = 1200;
    simulator.serviceTimeSigma = 1;
    simulator.failureProbability = (timeSeconds, label) -> 0.003;

    assertHealthyRun(SEED_COUNT * 10, true);
    assertFirstFinding(
        HealthyRun.class,
        finding -> {
          assertThat(finding.sustainedThroughput()).isNull();
        });
  }

  @Test
  void reportsNoErrorRateChangeForClusteredFailures() {
    simulator.meanThinkTimeSeconds = 0.1;
    simulator.threadCountByTime = timeSeconds -> 5;
    simulator.failureProbability = (timeSeconds, label) -> 0.002;
    simulator.failureBurstLength = 4;

    assertHealthyRun(SEED_COUNT * 3, true);
  }

  @Test
  void reportsNoStallForPacedBursts() {
    simulator.threadCountByTime = timeSeconds -> 50;
    simulator.durationSeconds = 600;
    simulator.serviceTimeSigma = 1;
    simulator.startTimeFunction =
        (readySeconds, activeThreadCount) -> Math.ceil(readySeconds / 4) * 4;

    assertHealthyRun(SEED_COUNT, true);
  }

  @Test
  void reportsNoStallForPlannedPauseWithReconnectDelay() {
    simulator.startTimeFunction =
        (readySeconds, activeThreadCount) ->
            readySeconds > 100 && readySeconds < 104 ? 104 : readySeconds;
    simulator.medianServiceTimeSeconds =
        (timeSeconds, label) -> timeSeconds >= 104 && timeSeconds < 105 ? 0.2 : 0.05;

    assertHealthyRun(SEED_COUNT, true);
  }

  @Test
  void reportsNoSaturationWhenTimerLimitsThroughput() {
    simulator.durationSeconds = 120;
    simulator.threadCountByTime = timeSeconds -> 1 + (int) (timeSeconds / 2);
    simulator.startTimeFunction =
        (readySeconds, activeThreadCount) ->
            readySeconds + Math.max(0, activeThreadCount / 40 - 0.56);

    assertHealthyRun(SEED_COUNT, false);
  }

  /** The capacity of two workers is 34 req/s, which equals the load of 19 threads. */
  @ParameterizedTest
  @ValueSource(ints = {1, 5, 10})
  void detectsSaturationOnLinearAndSteppedRamps(int threadsPerStep) {
    simulator.workerCount = 2;
    simulator.threadCountByTime =
        timeSeconds -> threadsPerStep * (1 + (int) (timeSeconds / 6 / threadsPerStep));

    assertFirstFinding(
        Saturation.class,
        finding -> {
          assertThat(finding.threadCount()).isBetween(17, 22);
          assertThat(finding.throughput()).isBetween(32.0, 37.0);
        });
  }

  @Test
  void reportsResponseTimeIncreaseWhenSaturationIsBetweenTwoLoadLevels() {
    simulator.workerCount = 2;
    simulator.threadCountByTime = timeSeconds -> timeSeconds < 100 ? 5 : 60;

    assertFirstFinding(
        LoadSlowdown.class,
        finding -> {
          assertThat(finding.lowLoad().threadCount()).isEqualTo(5);
          assertThat(finding.highLoad().threadCount()).isEqualTo(60);
        });
  }

  @Test
  void detectsResponseTimeDriftUnderConstantLoad() {
    simulator.medianServiceTimeSeconds = (timeSeconds, label) -> 0.05 * (1 + timeSeconds / 300);

    assertFirstFinding(
        ResponseTimeDrift.class,
        finding -> {
          assertThat(finding.earlyMeanMs()).isBetween(60.0, 80.0);
          assertThat(finding.lateMeanMs()).isBetween(100.0, 120.0);
        });
  }

  @Test
  void detectsOneMinuteDegradation() {
    simulator.medianServiceTimeSeconds =
        (timeSeconds, label) -> timeSeconds > 120 && timeSeconds < 180 ? 0.4 : 0.05;

    assertFirstFinding(
        Degradation.class,
        finding -> {
          assertThat(finding.timeRange().startMs()).isBetween(120_000L, 121_000L);
          assertThat(finding.timeRange().getDurationMs()).isBetween(50_000L, 69_000L);
        });
  }

  @ParameterizedTest
  @CsvSource({"20, 0.5", "400, 20", "3, 0.1"})
  void reportsStallWithStartTimeAndDuration(int threadCount, double thinkTimeSeconds) {
    simulator.threadCountByTime = timeSeconds -> threadCount;
    simulator.meanThinkTimeSeconds = thinkTimeSeconds;
    simulator.responseDeliveryFunction =
        completionSeconds ->
            completionSeconds > 100 && completionSeconds < 106 ? 106 : completionSeconds;

    assertFirstFinding(
        Stall.class,
        finding -> {
          assertThat(finding.timeRange().startMs()).isBetween(99_000L, 100_000L);
          assertThat(finding.timeRange().getDurationMs()).isBetween(5000L, 7000L);
        });
  }

  @Test
  void reportsErrorOnsetWithTimeAndLabel() {
    simulator.failureProbability =
        (timeSeconds, label) -> timeSeconds > 200 && label.equals("Cart") ? 0.6 : 0;

    assertFirstFinding(
        ErrorOnset.class,
        finding -> {
          assertThat(finding.timeRange().startMs()).isBetween(200_000L, 201_000L);
          assertThat(finding.originLabel()).isEqualTo("Cart");
          assertThat(finding.errorPercent()).isBetween(10.0, 20.0);
        });
  }

  @Test
  void attributesErrorIncreaseToLabelWhoseRateChanged() {
    simulator.failureProbability =
        (timeSeconds, label) ->
            label.equals("Pay") ? 0.02 : timeSeconds > 200 && label.equals("Cart") ? 0.9 : 0;

    assertFirstFinding(
        ErrorOnset.class,
        finding -> {
          assertThat(finding.timeRange().startMs()).isBetween(198_000L, 201_000L);
          assertThat(
                  finding.originLabel() == null
                      ? finding.topFailingLabel().name()
                      : finding.originLabel())
              .isEqualTo("Cart");
        });
  }

  @Test
  void detectsShortOutageInLongRun() {
    simulator.durationSeconds = 900;
    simulator.failureProbability =
        (timeSeconds, label) -> timeSeconds > 60 && timeSeconds < 65 ? 1 : 0.01;

    assertFirstFinding(
        ErrorOnset.class,
        finding -> {
          assertThat(finding.timeRange().startMs()).isEqualTo(60_000L);
          assertThat(finding.timeRange().getDurationMs()).isBetween(5000L, 6000L);
          assertThat(finding.hasEnded()).isTrue();
        });
  }

  @Test
  void reportsHighConstantErrorRate() {
    simulator.failureProbability = (timeSeconds, label) -> label.equals("Pay") ? 0.4 : 0;

    assertFirstFinding(
        HighErrorRate.class,
        finding -> {
          assertThat(finding.errorPercent()).isBetween(9.0, 12.0);
          assertThat(finding.topFailingLabel().name()).isEqualTo("Pay");
        });
  }

  @Test
  void attributesTailLatencyToLabel() {
    simulator.medianServiceTimeSeconds =
        (timeSeconds, label) -> label.equals("Search") && timeSeconds % 1 < 0.1 ? 2 : 0.05;

    assertFirstFinding(
        TailLatency.class,
        finding -> {
          assertThat(finding.labelNames()).containsExactly("Search");
          assertThat(finding.percentOfTail()).isGreaterThan(98.5);
        });
  }

  /** The capacity of two workers is 34 req/s; at 60 threads, the load is over 100 req/s. */
  @ParameterizedTest
  @ValueSource(doubles = {0.05, 0.2, 0.35, 0.5})
  void reportsServerCapacityUnderOverloadWithFastFailures(double maxQueueSeconds) {
    simulator.workerCount = 2;
    simulator.maxQueueSeconds = maxQueueSeconds;
    simulator.threadCountByTime = timeSeconds -> Math.min(60, 1 + (int) (timeSeconds / 4));

    assertFirstFinding(
        Saturation.class,
        finding -> {
          assertThat(finding.throughput()).isBetween(31.0, 37.0);
        });
  }

  @Test
  void reportsNoFindingsForFewerThanHundredRequests() {
    DetectorInput input = new DetectorInputBuilder().addSeconds(0, 33, 1, "Home", 1, 2, 50).build();

    assertThat(DetectorRegistry.runDetectors(input)).isEmpty();
  }

  private void assertHealthyRun(int seedCount, boolean isSteadyLoad) {
    assertForEachSeed(
        seedCount,
        findings ->
            assertThat(findings)
                .singleElement()
                .isInstanceOfSatisfying(
                    HealthyRun.class,
                    run -> assertThat(run.isSteadyLoad()).isEqualTo(isSteadyLoad)));
  }

  private <F extends Finding> void assertFirstFinding(Class<F> findingType, Consumer<F> assertion) {
    assertForEachSeed(
        SEED_COUNT,
        findings -> assertThat(findings).first().isInstanceOfSatisfying(findingType, assertion));
  }

  private void assertForEachSeed(int seedCount, Consumer<List<Finding>> assertion) {
    assertThat(IntStream.range(0, seedCount))
        .allSatisfy(
            seed -> assertion.accept(DetectorRegistry.runDetectors(simulator.simulateRun(seed))));
  }
}
