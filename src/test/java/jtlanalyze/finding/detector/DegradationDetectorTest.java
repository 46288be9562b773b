package jtlanalyze.finding.detector;

import static jtlanalyze.finding.detector.DetectorInputBuilder.createRange;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jtlanalyze.finding.result.Degradation;
import jtlanalyze.finding.result.ResponseTimeDrift;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DegradationDetectorTest {
  private final DegradationDetector detector = new DegradationDetector();
  private final DetectorInputBuilder builder = new DetectorInputBuilder();

  private void addRun(int durationSeconds, int degradedMs) {
    builder
        .addSeconds(0, 40, 20, "Home", 40, 0, 50)
        .addSeconds(40, 40 + durationSeconds, 20, "Home", 40, 0, degradedMs)
        .addSeconds(40 + durationSeconds, 100, 20, "Home", 40, 0, 50);
  }

  @Test
  void detectsThreeTimesMedianForTenSeconds() {
    addRun(10, 150);

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(new Degradation(createRange(40, 50), 150, 50));
  }

  @ParameterizedTest
  @CsvSource({"9, 150", "10, 149"})
  void ignoresValuesBelowThreshold(int durationSeconds, int degradedMs) {
    addRun(durationSeconds, degradedMs);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }

  @Test
  void ignoresDegradationAfterDriftFinding() {
    addRun(10, 150);

    assertThat(
            detector.detectFindings(
                builder.build(), List.of(new ResponseTimeDrift(createRange(10, 100), 20, 50, 100))))
        .isEmpty();
  }
}
