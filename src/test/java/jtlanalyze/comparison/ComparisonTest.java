package jtlanalyze.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.BlockStatistics;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.comparison.SimulatedRun.Effect;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private final SplittableRandom random = new SplittableRandom(7);

  @Test
  void reportsRegressionWhenOnlyTailLatencyIncreases() {
    ComparedRow row =
        compareRuns(
            5000,
            Effect.NONE,
            (progress, elapsedMs) -> random.nextInt(40) == 0 ? elapsedMs * 20 : elapsedMs);
    assertThat(row.outcome()).isEqualTo(ComparisonOutcome.REGRESSED);
    assertThat(row.outcomes())
        .containsEntry(ComparedMetric.MEDIAN, ComparisonOutcome.UNCHANGED)
        .containsEntry(ComparedMetric.P99, ComparisonOutcome.REGRESSED);
  }

  @Test
  void reportsNoRegressionForSingleStall() {
    ComparedRow row =
        compareRuns(
            50_000,
            Effect.NONE,
            (progress, elapsedMs) -> progress > 0.51 && progress < 0.53 ? 9000 : elapsedMs);
    assertThat(row.getChange(ComparedMetric.P99).candidate()).isEqualTo(9000);
    assertThat(row.outcome()).isNotEqualTo(ComparisonOutcome.REGRESSED);
  }

  @Test
  void reportsRegressionForSlowLastQuarter() {
    ComparedRow row =
        compareRuns(
            5000,
            Effect.NONE,
            (progress, elapsedMs) -> progress > 0.75 ? elapsedMs * 5 : elapsedMs);
    assertThat(row.outcome()).isEqualTo(ComparisonOutcome.REGRESSED);
  }

  @Test
  void reportsRegressionWhenOnlyErrorRateIncreases() {
    ComparedRow row = compareRuns(1000, createFailureEffect(1), createFailureEffect(8));
    assertThat(row.outcome()).isEqualTo(ComparisonOutcome.REGRESSED);
    assertThat(row.findCausingChanges())
        .extracting(MetricChange::metric)
        .containsExactly(ComparedMetric.ERRORS);
  }

  @Test
  void reportsRegressionForOutage() {
    ComparedRow row =
        compareRuns(5000, Effect.NONE, (progress, elapsedMs) -> progress > 0.8 ? -1 : elapsedMs);
    assertThat(row.outcomes()).containsEntry(ComparedMetric.ERRORS, ComparisonOutcome.REGRESSED);
  }

  @Test
  void reportsRegressionWhenAllSamplesFail() {
    assertThat(compareRuns(30, Effect.NONE, createFailureEffect(100)).outcome())
        .isEqualTo(ComparisonOutcome.REGRESSED);
  }

  @Test
  void reportsImprovementWhenFastFailuresAreFixed() {
    ComparedRow row =
        compareRuns(
            2000, (progress, elapsedMs) -> random.nextBoolean() ? -1 : elapsedMs, Effect.NONE);
    assertThat(row.outcome()).isEqualTo(ComparisonOutcome.IMPROVED);
  }

  @Test
  void reportsUnchangedForSignificantChangeWithinTolerance() {
    assertThat(
            compareRuns(50_000, Effect.NONE, (progress, elapsedMs) -> elapsedMs * 1.05).outcome())
        .isEqualTo(ComparisonOutcome.UNCHANGED);
    assertThat(compareRuns(5000, (progress, elapsedMs) -> 2, (progress, elapsedMs) -> 6).outcome())
        .isEqualTo(ComparisonOutcome.UNCHANGED);
    assertThat(compareRuns(50_000, createFailureEffect(1), createFailureEffect(2)).outcome())
        .isEqualTo(ComparisonOutcome.UNCHANGED);
  }

  @Test
  void comparesConstantResponseTimes() {
    assertThat(
            compareRuns(50, (progress, elapsedMs) -> 100, (progress, elapsedMs) -> 110).outcome())
        .isEqualTo(ComparisonOutcome.UNCHANGED);
    assertThat(compareRuns(50, (progress, elapsedMs) -> 0, (progress, elapsedMs) -> 200).outcome())
        .isEqualTo(ComparisonOutcome.REGRESSED);
  }

  @Test
  void detectsSlowdownUnderSharedLoadRamp() {
    ComparedRow row =
        compareRuns(
            5000,
            (progress, elapsedMs) -> elapsedMs * (1 + 9 * progress),
            (progress, elapsedMs) -> 1.2 * elapsedMs * (1 + 9 * progress));
    assertThat(row.outcomes()).containsEntry(ComparedMetric.MEDIAN, ComparisonOutcome.REGRESSED);
    assertThat(row.getChange(ComparedMetric.MEDIAN).difference().lowerBound()).isPositive();
  }

  @Test
  void reportsInconclusiveForTooFewSamples() {
    ComparedRow row = compareRuns(5, Effect.NONE, (progress, elapsedMs) -> elapsedMs * 10);
    assertThat(row.outcome()).isEqualTo(ComparisonOutcome.INCONCLUSIVE);
    assertThat(row.getChange(ComparedMetric.MEDIAN).difference().hasInterval()).isFalse();
  }

  @Test
  void reportsNewSlowLabelAsAddedWithoutRegressingNetTotal() {
    Comparison comparison =
        SimulatedRun.compareSnapshots(
            createRun(2000, Effect.NONE).addSamples("old", 20, 100, Effect.NONE).createSnapshot(),
            createRun(2000, Effect.NONE)
                .addSamples("new", 2000, 900, Effect.NONE)
                .createSnapshot());
    assertThat(comparison.labels())
        .extracting(ComparedRow::outcome)
        .containsExactly(
            ComparisonOutcome.UNCHANGED, ComparisonOutcome.ADDED, ComparisonOutcome.REMOVED);
    assertThat(comparison.netTotal().outcome()).isEqualTo(ComparisonOutcome.INCONCLUSIVE);
    assertThat(comparison.verdict().warnings())
        .anyMatch(warning -> warning instanceof ComparisonDiagnostic.DifferentLoads);
  }

  @Test
  void preservesComparedPercentilesWhenQuantizing() {
    Analysis analysis = createRun(20_000, (progress, elapsedMs) -> elapsedMs * 30).analyzeSamples();
    Histogram originalTimes = analysis.getNetTotal().successTimes();
    Histogram quantizedTimes = RunSnapshot.of("run", analysis).netTotal().successTimes();
    assertThat(quantizedTimes.getDistinctCount()).isLessThan(originalTimes.getDistinctCount() / 10);
    for (Percentile percentile : BlockStatistics.PERCENTILES) {
      assertThat(PercentileMethod.EXACT.computePercentile(quantizedTimes, percentile))
          .isEqualTo(PercentileMethod.EXACT.computePercentile(originalTimes, percentile));
    }
    for (int rank = 1; rank <= originalTimes.getCount(); rank++) {
      assertThat((double) quantizedTimes.getValueAtRank(rank) / originalTimes.getValueAtRank(rank))
          .isBetween(1.0, 1.01);
    }
  }

  private Effect createFailureEffect(int errorPercent) {
    return (progress, elapsedMs) -> random.nextInt(100) < errorPercent ? -elapsedMs : elapsedMs;
  }

  private SimulatedRun createRun(int sampleCount, Effect effect) {
    return new SimulatedRun(random).addSamples("a", sampleCount, 100, effect);
  }

  private ComparedRow compareRuns(int sampleCount, Effect baselineEffect, Effect candidateEffect) {
    return SimulatedRun.compareSnapshots(
            createRun(sampleCount, baselineEffect).createSnapshot(),
            createRun(sampleCount, candidateEffect).createSnapshot())
        .labels()
        .get(0);
  }
}
