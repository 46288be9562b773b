package jtlanalyze.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FindingsTest {
  /** Server capacity is about 23 req/s per worker. Each thread generates about 3 req/s. */
  @ParameterizedTest
  @CsvSource({"3, 18, 30, 55, 75", "9, 55, 80, 180, 220"})
  void detectsSaturationAtServerCapacityInRecordedRamp(
      int workerCount,
      int minThreadCount,
      int maxThreadCount,
      double minThroughput,
      double maxThroughput) {
    JsonNode saturation = analyzeRecordedRamp(workerCount).get("saturation");

    assertThat(saturation.get("threads").asInt()).isBetween(minThreadCount, maxThreadCount);
    assertThat(saturation.get("throughput").asDouble()).isBetween(minThroughput, maxThroughput);
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 100})
  void reportsNoSaturationForRecordedRampBelowCapacity(int workerCount) {
    JsonNode summary = analyzeRecordedRamp(workerCount);

    assertThat(summary.get("saturation").isNull()).isTrue();
    assertThat(summary.get("findings"))
        .extracting(finding -> finding.asText().split(":", 2)[0])
        .containsExactly("Capacity", "No anomaly detected");
  }

  private static JsonNode analyzeRecordedRamp(int workerCount) {
    return CommandResult.runAndParseSummary(
        CommandResult.resolveFixture("recorded/ramp-" + workerCount + "-workers.jtl.gz"));
  }
}
