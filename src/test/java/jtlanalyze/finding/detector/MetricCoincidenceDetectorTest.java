package jtlanalyze.finding.detector;

import static jtlanalyze.finding.detector.DetectorInputBuilder.createRange;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import jtlanalyze.finding.result.Degradation;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.MetricCoincidence;
import jtlanalyze.finding.result.SustainedThroughput;
import jtlanalyze.model.ServerMetricCollector;
import org.junit.jupiter.api.Test;

class MetricCoincidenceDetectorTest {
  private static final Finding DEGRADATION = new Degradation(createRange(30, 45), 300, 50);

  private final ServerMetricCollector collector = new ServerMetricCollector();

  private void addMetric(String name, int intervalSeconds, IntToDoubleFunction valueBySecond) {
    for (int second = 0; second < 60; second += intervalSeconds) {
      collector.addReading(name, second * 1000L, valueBySecond.applyAsDouble(second));
    }
  }

  private static boolean isDegraded(int second) {
    return second >= 30 && second <= 45;
  }

  private List<MetricCoincidence> detectFindings(Finding... earlierFindings) {
    DetectorInput input =
        new DetectorInputBuilder()
            .addSeconds(0, 60, 8, "Home", 20, 0, 50)
            .build(new DiagnosisInput(List.of(), null, Map.of(), collector.buildMetrics(), null));
    return new MetricCoincidenceDetector().detectFindings(input, List.of(earlierFindings));
  }

  @Test
  void reportsClearestChangesInEitherDirection() {
    addMetric("CPU", 1, second -> isDegraded(second) ? 95 : 40);
    addMetric("free connections", 1, second -> isDegraded(second) ? 0 : 20);
    addMetric("memory", 1, second -> isDegraded(second) ? 70 : 50);

    assertThat(detectFindings(DEGRADATION))
        .flatExtracting(MetricCoincidence::changes)
        .containsExactly(
            new MetricCoincidence.LevelChange("free connections", 0, 20),
            new MetricCoincidence.LevelChange("CPU", 95, 40));
  }

  @Test
  void ignoresSmallOverlappingAndSparseChanges() {
    addMetric("small", 1, second -> isDegraded(second) ? 55 : 50);
    addMetric("overlapping", 1, second -> second % 4 * 20 + (isDegraded(second) ? 30 : 0));
    addMetric("sparse", 10, second -> isDegraded(second) ? 95 : 40);

    assertThat(detectFindings(DEGRADATION)).isEmpty();
  }

  @Test
  void ignoresCounter() {
    addMetric("requests_total", 1, second -> 20 * second);

    assertThat(detectFindings(new Degradation(createRange(45, 60), 300, 50))).isEmpty();
  }

  @Test
  void requiresAnomaly() {
    addMetric("CPU", 1, second -> isDegraded(second) ? 95 : 40);

    assertThat(detectFindings(new SustainedThroughput(createRange(30, 45), 20, true))).isEmpty();
  }
}
