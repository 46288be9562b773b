package jtlanalyze.finding.detector;

import static jtlanalyze.finding.detector.DetectorInputBuilder.createRange;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jtlanalyze.finding.result.SustainedThroughput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SustainedThroughputDetectorTest {
  private final SustainedThroughputDetector detector = new SustainedThroughputDetector();
  private final DetectorInputBuilder builder = new DetectorInputBuilder();

  @Test
  void countsSuccessesAtFullLoad() {
    builder.addSeconds(0, 20, 5, "Home", 10, 0, 50).addSeconds(20, 60, 50, "Home", 80, 20, 50);

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(new SustainedThroughput(createRange(20, 60), 80, true));
  }

  @ParameterizedTest
  @CsvSource({"4, 80", "6, 30"})
  void ignoresSlowestFivePercentOfSeconds(int slowSecondCount, int expectedThroughput) {
    builder
        .addSeconds(0, slowSecondCount, 50, "Home", 30, 0, 50)
        .addSeconds(slowSecondCount, 100, 50, "Home", 80, 0, 50);

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .extracting(SustainedThroughput::throughput)
        .containsExactly(expectedThroughput);
  }

  @Test
  void reportsNoThroughputIfEveryRequestFails() {
    builder.addSeconds(0, 60, 50, "Home", 0, 100, 2);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }
}
