package jtlanalyze.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleUnaryOperator;
import jtlanalyze.comparison.SnapshotGenerator.LabelModel;
import org.junit.jupiter.api.Test;

class DriftMarginTest {
  private final SnapshotGenerator generator = new SnapshotGenerator(2, 10_000);

  @Test
  void reportsInconclusiveWhenDriftExplainsIncrease() {
    assertThat(compareRuns(progress -> 0.8 + 0.4 * progress, progress -> 1.5 - 0.5 * progress))
        .isEqualTo(ComparisonOutcome.INCONCLUSIVE);
  }

  @Test
  void reportsRegressionWhenIncreaseExceedsDrift() {
    assertThat(compareRuns(progress -> 0.8 + 0.4 * progress, progress -> 3 - progress))
        .isEqualTo(ComparisonOutcome.REGRESSED);
  }

  @Test
  void reportsRegressionWhenOnlyCandidateDrifts() {
    assertThat(compareRuns(progress -> 1, progress -> 1 + 0.5 * progress))
        .isEqualTo(ComparisonOutcome.REGRESSED);
  }

  @Test
  void ignoresRampThatBothRunsShare() {
    DoubleUnaryOperator rampSlowdown = progress -> 1 + 9 * progress;
    assertThat(compareRuns(rampSlowdown, rampSlowdown)).isEqualTo(ComparisonOutcome.UNCHANGED);
    assertThat(compareRuns(rampSlowdown, rampSlowdown.andThen(factor -> 1.2 * factor)))
        .isEqualTo(ComparisonOutcome.REGRESSED);
  }

  @Test
  void reportsRegressionWhenRampSaturatesEarlier() {
    assertThat(
            compareRuns(
                progress -> 1 + 20 * Math.max(0, progress - 0.8),
                progress -> 1 + 20 * Math.max(0, progress - 0.3)))
        .isEqualTo(ComparisonOutcome.REGRESSED);
  }

  private ComparisonOutcome compareRuns(
      DoubleUnaryOperator baselineSlowdown, DoubleUnaryOperator candidateSlowdown) {
    return SnapshotGenerator.compareRuns(
            generator.generateRun(
                labelIndex -> new LabelModel(baselineSlowdown, progress -> false)),
            generator.generateRun(
                labelIndex -> new LabelModel(candidateSlowdown, progress -> false)))
        .get(0)
        .outcome();
  }
}
