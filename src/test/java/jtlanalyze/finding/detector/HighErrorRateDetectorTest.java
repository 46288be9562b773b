package jtlanalyze.finding.detector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jtlanalyze.finding.result.HighErrorRate;
import jtlanalyze.finding.result.TopFailingLabel;
import org.junit.jupiter.api.Test;

class HighErrorRateDetectorTest {
  private final HighErrorRateDetector detector = new HighErrorRateDetector();
  private final DetectorInputBuilder builder = new DetectorInputBuilder();

  @Test
  void reportsTwoPercentWithTopFailingLabel() {
    builder.addSecond(0, 8, "Home", 500, 5, 50).addSecond(0, 8, "Pay", 480, 15, 50);

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(new HighErrorRate(2, new TopFailingLabel("Pay", 15, 20)));
  }

  @Test
  void ignoresRateBelowTwoPercent() {
    builder.addSecond(0, 8, "Home", 981, 19, 50);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
  }
}
