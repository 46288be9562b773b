package jtlanalyze.finding.detector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jtlanalyze.finding.result.HighErrorRate;
import jtlanalyze.finding.result.TailLatency;
import org.junit.jupiter.api.Test;

class TailLatencyDetectorTest {
  private final TailLatencyDetector detector = new TailLatencyDetector();
  private final DetectorInputBuilder builder = new DetectorInputBuilder();

  /** Adds 2,000 requests with a median of 20 ms, of which 20 exceed {@code p99Ms}. */
  private void addRequests(int p99Ms) {
    builder
        .addSecond(0, 8, "Home", 1795, 0, 20)
        .addSecond(0, 8, "Home", 5, 0, 900)
        .addSecond(0, 8, "Search", 185, 0, p99Ms)
        .addSecond(0, 8, "Search", 15, 0, 900);
  }

  @Test
  void attributesLongTailToOverrepresentedLabel() {
    addRequests(200);

    assertThat(detector.detectFindings(builder.build(), List.of()))
        .containsExactly(new TailLatency(List.of("Search"), 200, 75, 10, null));
  }

  @Test
  void reportsShortTailOnlyAfterAnotherFinding() {
    addRequests(199);

    assertThat(detector.detectFindings(builder.build(), List.of())).isEmpty();
    assertThat(detector.detectFindings(builder.build(), List.of(new HighErrorRate(5, null))))
        .containsExactly(new TailLatency(List.of("Search"), 199, 75, 10, null));
  }
}
