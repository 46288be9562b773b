package jtlanalyze.finding.detector;

import static jtlanalyze.finding.detector.DetectorInputBuilder.createRange;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntUnaryOperator;
import jtlanalyze.finding.result.LoadLevel;
import jtlanalyze.finding.result.Saturation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SaturationDetectorTest {
  private final SaturationDetector detector = new SaturationDetector();
  private final DetectorInputBuilder builder = new DetectorInputBuilder();

  /** One thread is added per second. Each generates 2 req/s, so 50 threads reach 100 req/s. */
  private void addRamp(
      IntUnaryOperator successCount, IntUnaryOperator failureCount, IntUnaryOperator elapsedMs) {
    for (int threadCount = 1; threadCount <= 100; threadCount++) {
      builder.addSecond(
          threadCount - 1,
          threadCount,
          "Home",
          successCount.applyAsInt(threadCount),
          failureCount.applyAsInt(threadCount),
          elapsedMs.applyAsInt(threadCount));
    }
  }

  @Test
  void detectsQueuingAtCapacity() {
    addRamp(
        threadCount -> Math.min(100, 2 * threadCount),
        threadCount -> 0,
        threadCount -> Math.max(100, 10 * threadCount - 400));

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(
            new Saturation(
                createRange(50, 100),
                50,
                100,
                new LoadLevel(23, 100, 46, 0),
                new LoadLevel(88, 480, 100, 0),
                true,
                false));
  }

  @Test
  void detectsRejectionsAtConstantResponseTime() {
    addRamp(
        threadCount -> Math.min(100, 2 * threadCount),
        threadCount -> Math.max(0, 2 * threadCount - 100),
        threadCount -> 100);

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(
            new Saturation(
                createRange(50, 100),
                50,
                100,
                new LoadLevel(23, 100, 46, 0),
                new LoadLevel(88, 100, 100, 100.0 * 76 / 176),
                false,
                true));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void excludesConstantFailureFractionFromThroughput(int failuresPerSuccess) {
    addRamp(
        threadCount -> Math.min(100, 2 * threadCount),
        threadCount -> failuresPerSuccess * Math.min(100, 2 * threadCount),
        threadCount -> Math.max(20, 2 * threadCount - 80));

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .extracting(Saturation::throughput)
        .containsExactly(100.0);
  }

  @Test
  void ignoresThroughputLimitedByTimer() {
    addRamp(
        threadCount -> Math.min(100, 2 * threadCount),
        threadCount -> 0,
        threadCount -> threadCount > 50 ? 130 : 100);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }

  @Test
  void reportsPlateauWhenThroughputFallsUnderOverload() {
    addRamp(
        threadCount -> threadCount > 85 ? 70 : Math.min(100, 2 * threadCount),
        threadCount -> threadCount > 85 ? 60 : 0,
        threadCount -> Math.max(100, 10 * threadCount - 400));

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .extracting(Saturation::throughput)
        .containsExactly(100.0);
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 40, 60, 100})
  void ignoresErrorsThatBeginAfterRampUp(int errorPercent) {
    addRamp(threadCount -> 2 * threadCount, threadCount -> 0, threadCount -> 100);
    builder.addSeconds(100, 300, 100, "Home", 200 - 2 * errorPercent, 2 * errorPercent, 130);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }

  @Test
  void ignoresLinearScaling() {
    addRamp(threadCount -> 2 * threadCount, threadCount -> 0, threadCount -> 100);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {30, 50, 70, 85, 95})
  void ignoresOutageDuringRamp(int lastThreadCount) {
    addRamp(
        threadCount -> threadCount > lastThreadCount ? 0 : 2 * threadCount,
        threadCount -> threadCount > lastThreadCount ? 2 * threadCount : 0,
        threadCount -> 100);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"30, 50", "50, 25", "50, 50", "70, 25", "70, 50", "85, 25", "85, 50"})
  void ignoresErrorRateStepDuringRamp(int lastThreadCount, int errorPercent) {
    IntUnaryOperator failureCount =
        threadCount -> threadCount > lastThreadCount ? 4 * threadCount * errorPercent / 100 : 0;
    addRamp(
        threadCount -> 4 * threadCount - failureCount.applyAsInt(threadCount),
        failureCount,
        threadCount -> 100);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }
}
