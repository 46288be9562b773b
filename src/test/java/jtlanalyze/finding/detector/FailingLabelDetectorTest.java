package jtlanalyze.finding.detector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jtlanalyze.finding.result.FailingLabels;
import org.junit.jupiter.api.Test;

class FailingLabelDetectorTest {
  private final FailingLabelDetector detector = new FailingLabelDetector();
  private final DetectorInputBuilder builder = new DetectorInputBuilder();

  @Test
  void listsLabelsWithFailureMajorityByFailureCount() {
    builder
        .addSecond(0, 8, "Home", 100, 100, 50)
        .addSecond(0, 8, "Search", 100, 0, 50)
        .addSecond(0, 8, "Cart", 0, 5, 50)
        .addSecond(0, 8, "Pay", 8, 9, 50)
        .addSecond(0, 8, "Logout", 0, 4, 50);

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(
            new FailingLabels(
                List.of(
                    new FailingLabels.FailingLabel("Pay", 9, 17),
                    new FailingLabels.FailingLabel("Cart", 5, 5))));
  }

  @Test
  void ignoresLabelsIfNetTotalHasFailureMajority() {
    builder.addSecond(0, 8, "Home", 100, 0, 50).addSecond(0, 8, "Pay", 0, 101, 50);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }
}
