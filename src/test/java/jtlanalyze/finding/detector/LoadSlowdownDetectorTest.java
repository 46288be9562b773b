package jtlanalyze.finding.detector;

import static jtlanalyze.finding.detector.DetectorInputBuilder.createRange;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jtlanalyze.finding.result.LoadLevel;
import jtlanalyze.finding.result.LoadSlowdown;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadSlowdownDetectorTest {
  private final LoadSlowdownDetector detector = new LoadSlowdownDetector();
  private final DetectorInputBuilder builder = new DetectorInputBuilder();

  @Test
  void reportsSuccessThroughputOfBothLevels() {
    builder.addSeconds(0, 30, 5, "Home", 20, 0, 50).addSeconds(30, 60, 60, "Home", 30, 10, 100);

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(
            new LoadSlowdown(
                createRange(30, 60), new LoadLevel(5, 50, 20, 0), new LoadLevel(60, 100, 30, 25)));
  }

  @ParameterizedTest
  @CsvSource({"100, 199", "10, 59"})
  void ignoresIncreaseBelowThreshold(int lowLoadMs, int highLoadMs) {
    builder
        .addSeconds(0, 30, 5, "Home", 20, 0, lowLoadMs)
        .addSeconds(30, 60, 60, "Home", 30, 0, highLoadMs);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }
}
