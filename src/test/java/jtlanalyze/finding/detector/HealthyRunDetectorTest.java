package jtlanalyze.finding.detector;

import static jtlanalyze.finding.detector.DetectorInputBuilder.createRange;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jtlanalyze.finding.result.HealthyRun;
import jtlanalyze.finding.result.SustainedThroughput;
import org.junit.jupiter.api.Test;

class HealthyRunDetectorTest {
  private final HealthyRunDetector detector = new HealthyRunDetector();
  private final DetectorInputBuilder builder = new DetectorInputBuilder();

  @Test
  void reportsErrorRateAndSustainedThroughput() {
    builder.addSeconds(0, 60, 8, "Home", 99, 1, 50);

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(
            new HealthyRun(true, true, 1, new SustainedThroughput(createRange(0, 60), 99, false)));
  }

  @Test
  void reportsNoSteadyLoadWithoutThreadCounts() {
    builder.addSeconds(0, 60, 0, "Home", 20, 0, 50);

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(
            new HealthyRun(
                false, false, 0, new SustainedThroughput(createRange(0, 60), 20, false)));
  }

  @Test
  void requiresTwentySeconds() {
    builder.addSeconds(0, 19, 8, "Home", 100, 0, 50);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }
}
