package jtlanalyze.finding.detector;

import static jtlanalyze.finding.detector.DetectorInputBuilder.createRange;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jtlanalyze.finding.result.Stall;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StallDetectorTest {
  private final StallDetector detector = new StallDetector();
  private final DetectorInputBuilder builder = new DetectorInputBuilder();

  @Test
  void reportsLongestOfTwoStalls() {
    builder
        .addSeconds(0, 20, 10, "Home", 20, 0, 50)
        .addSecond(23, 10, "Home", 20, 0, 3000)
        .addSeconds(24, 40, 10, "Home", 20, 0, 50)
        .addSecond(46, 10, "Home", 20, 0, 6000)
        .addSeconds(47, 60, 10, "Home", 20, 0, 50);

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(new Stall(createRange(40, 46), 2, 20));
  }

  @ParameterizedTest
  @CsvSource({"6, 20, 50", "1, 20, 6000", "6, 4, 6000"})
  void ignoresPauseShortGapAndLowRate(int gapSeconds, int requestRate, int elapsedAfterGapMs) {
    builder
        .addSeconds(0, 20, 10, "Home", requestRate, 0, 50)
        .addSecond(20 + gapSeconds, 10, "Home", requestRate, 0, elapsedAfterGapMs)
        .addSeconds(21 + gapSeconds, 60, 10, "Home", requestRate, 0, 50);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }
}
