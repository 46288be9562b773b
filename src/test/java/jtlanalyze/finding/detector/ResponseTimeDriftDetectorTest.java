package jtlanalyze.finding.detector;

import static jtlanalyze.finding.detector.DetectorInputBuilder.createRange;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import jtlanalyze.finding.result.ResponseTimeDrift;
import org.junit.jupiter.api.Test;

class ResponseTimeDriftDetectorTest {
  private final ResponseTimeDriftDetector detector = new ResponseTimeDriftDetector();
  private final DetectorInputBuilder builder = new DetectorInputBuilder();

  @Test
  void comparesFirstAndLastFifthAfterWarmup() {
    IntStream.range(0, 100)
        .forEach(second -> builder.addSecond(second, 20, "Home", 40, 0, 100 + second));

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(new ResponseTimeDrift(createRange(10, 100), 20, 119, 191));
  }

  @Test
  void ignoresIncreaseBelowOneQuarter() {
    IntStream.range(0, 100)
        .forEach(second -> builder.addSecond(second, 20, "Home", 40, 0, 300 + second));

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }

  @Test
  void ignoresIncreaseWithRisingRequestRate() {
    IntStream.range(0, 100)
        .forEach(second -> builder.addSecond(second, 20, "Home", 40, second, 100 + second));

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }
}
