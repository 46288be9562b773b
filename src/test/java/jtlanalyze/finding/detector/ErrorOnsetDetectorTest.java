package jtlanalyze.finding.detector;

import static jtlanalyze.finding.detector.DetectorInputBuilder.createRange;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jtlanalyze.finding.result.ErrorOnset;
import jtlanalyze.finding.result.TopFailingLabel;
import org.junit.jupiter.api.Test;

class ErrorOnsetDetectorTest {
  private final ErrorOnsetDetector detector = new ErrorOnsetDetector();
  private final DetectorInputBuilder builder = new DetectorInputBuilder();

  @Test
  void reportsFirstFailureUntilEndOfTest() {
    builder.addSeconds(0, 60, 8, "Home", 20, 0, 50).addSeconds(40, 60, 8, "Cart", 0, 5, 50);

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(new ErrorOnset(createRange(40, 60), false, true, 8, 20, 0, "Cart", null));
  }

  @Test
  void reportsEndedOutageAgainstBackgroundErrors() {
    builder
        .addSeconds(0, 30, 8, "Home", 99, 1, 50)
        .addSeconds(30, 35, 8, "Cart", 50, 50, 50)
        .addSeconds(35, 60, 8, "Home", 99, 1, 50);

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(new ErrorOnset(createRange(30, 35), true, false, 8, 50, 1, "Cart", null));
  }

  @Test
  void reportsTopFailingLabelIfNoLabelFailsFirst() {
    builder.addSeconds(0, 40, 8, "Home", 99, 1, 50);
    for (int second = 40; second < 60; second += 2) {
      builder.addSecond(second, 8, "Cart", 70, 30, 50).addSecond(second + 1, 8, "Pay", 80, 20, 50);
    }

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(
            new ErrorOnset(
                createRange(40, 60),
                false,
                false,
                8,
                25,
                1,
                null,
                new TopFailingLabel("Cart", 300, 540)));
  }

  @Test
  void ignoresFewerThanTenFailures() {
    builder.addSeconds(0, 60, 8, "Home", 20, 0, 50).addSecond(40, 8, "Cart", 0, 9, 50);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }
}
