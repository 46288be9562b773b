package jtlanalyze.comparison;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import jtlanalyze.baseline.RunSnapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunLoadTest {
  /** Ten threads with a response time of 100 ms and 900 ms of think time. */
  private static final RunLoad PACED_LOAD = new RunLoad(10, 10, 300_000, 1, 0, 100);

  private static final RunLoad UNPACED_LOAD = new RunLoad(10, 100, 300_000, 1, 0, 100);

  @ParameterizedTest
  @CsvSource({
    // isPaced, threads, throughput, durationSeconds, idleGapSeconds, meanMs, expected mismatches
    "true, 11, 8.5, 151, 7.5, 100, ''",
    "true, 12, 12, 300, 0, 100, THREADS",
    "true, 5, 5, 300, 0, 100, THREADS THROUGHPUT",
    "true, 10, 5, 300, 0, 100, THROUGHPUT",
    "true, 10, 5, 300, 0, 200, THROUGHPUT",
    "true, 10, 5, 300, 0, 1100, ''",
    "false, 10, 50, 300, 0, 200, ''",
    "false, 10, 300, 100, 0, 33, ''",
    "true, 10, 10, 100, 0, 33, DURATION",
    "true, 10, 10, 15, 0, 100, DURATION",
    "true, 10, 30, 3000, 0, 100, ''",
    "true, 10, 9, 300, 30, 100, IDLE_GAP",
    "false, 5, 100, 300, 0, 50, ''",
    "false, 2, 100, 300, 0, 50, THREADS",
    "false, 5, 70, 300, 0, 70, THREADS THROUGHPUT",
    "true, 0, NaN, 0, NaN, 100, ''"
  })
  void reportsOnlyDifferencesThatResponseTimesDoNotExplain(
      boolean isPaced,
      int threadCount,
      double throughput,
      double durationSeconds,
      double idleGapSeconds,
      double meanMs,
      String expectedMeasures) {
    RunLoad candidate =
        new RunLoad(
            threadCount, throughput, 1000 * durationSeconds, 1, 1000 * idleGapSeconds, meanMs);
    assertThat(
            (isPaced ? PACED_LOAD : UNPACED_LOAD)
                .findMismatch(candidate).stream()
                    .flatMap(issue -> ((EvidenceIssue.LoadMismatch) issue).differences().stream())
                    .map(difference -> difference.measure().name())
                    .collect(joining(" ")))
        .isEqualTo(expectedMeasures);
  }

  @Test
  void excludesExtremeOutliersFromTypicalMean() {
    RunSnapshot run =
        new SimulatedRun(new SplittableRandom(1))
            .addSamples("a", 1000, 100, (progress, elapsedMs) -> progress > 0.98 ? 150_000 : 100)
            .createSnapshot();
    assertThat(RunLoad.of(run).typicalMeanMs()).isEqualTo(100);
  }
}
