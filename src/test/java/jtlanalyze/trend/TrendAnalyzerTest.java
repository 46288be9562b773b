package jtlanalyze.trend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.comparison.ComparedMetric;
import jtlanalyze.comparison.ComparisonDiagnostic;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.comparison.EvidenceIssue;
import jtlanalyze.comparison.NoVerdictReason;
import jtlanalyze.comparison.SimulatedRun;
import jtlanalyze.comparison.SimulatedRun.Effect;
import jtlanalyze.comparison.VerdictCriteria;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.filter.FilterTerm;
import jtlanalyze.model.EvaluationStatus;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TrendAnalyzerTest {
  private static final int SAMPLE_COUNT = 200;
  private static final long DAY_MS = 86_400_000;

  private final SplittableRandom random = new SplittableRandom(5);
  private final List<TrendRun> runs = new ArrayList<>();

  @Test
  void locatesStepInOneLabel() {
    addRuns(12, runIndex -> runIndex < 7 ? 1 : 1.6);
    Trend trend = analyzeRuns(null);
    assertThat(trend.verdict().getStatus()).isEqualTo(EvaluationStatus.FAILED);
    assertThat(trend.labels())
        .extracting(TrendRow::outcome)
        .containsExactly(ComparisonOutcome.UNCHANGED, ComparisonOutcome.REGRESSED);
    TrendChange change = trend.labels().get(1).listChanges().get(0);
    assertThat(change.type()).isEqualTo(TrendChange.Type.STEP);
    assertThat(change.runIndex()).isEqualTo(7);
    assertThat(change.levels().computeRelativeChange().value()).isCloseTo(60, within(12.0));
  }

  @Test
  void detectsDriftThatNoPairOfConsecutiveRunsShows() {
    addRuns(20, runIndex -> Math.pow(1.035, runIndex));
    TrendRow row = analyzeRuns(null).labels().get(1);
    assertThat(row.outcome()).isEqualTo(ComparisonOutcome.REGRESSED);
    assertThat(row.listChanges())
        .extracting(TrendChange::type)
        .containsExactly(TrendChange.Type.DRIFT);
  }

  @Test
  void passesAfterRecoveryAndListsBothSteps() {
    addRuns(12, runIndex -> runIndex >= 4 && runIndex < 7 ? 2 : 1);
    Trend trend = analyzeRuns(null);
    assertThat(trend.verdict().outcome()).isEqualTo(ComparisonOutcome.UNCHANGED);
    assertThat(trend.labels().get(1).listChanges())
        .extracting(TrendChange::runIndex)
        .containsExactly(4, 7);
  }

  @Test
  void ignoresOutlierInFirstRunAsReference() {
    addRuns(10, runIndex -> runIndex == 0 ? 5 : runIndex < 7 ? 1 : 2);
    assertThat(analyzeRuns(null).verdict().getStatus()).isEqualTo(EvaluationStatus.FAILED);
  }

  @Test
  void derivesReferenceLevelFromSinceRun() {
    addRuns(10, runIndex -> runIndex < 8 ? 1 : 2);
    assertThat(analyzeRuns(runs.get(7)).verdict().getStatus()).isEqualTo(EvaluationStatus.FAILED);
    assertThat(analyzeRuns(runs.get(8)).verdict().getStatus()).isEqualTo(EvaluationStatus.PASSED);
    assertThat(analyzeRuns(runs.get(9)).verdict().listBlockingReasons())
        .containsExactly(NoVerdictReason.INCONCLUSIVE);
  }

  @Test
  void detectsErrorRateStepInLatestRun() {
    addRuns(6, runIndex -> 1);
    addRun(
        createHomeRun()
            .addSamples(
                "Pay",
                SAMPLE_COUNT,
                100,
                (progress, elapsedMs) -> progress > 0.85 ? -1 : elapsedMs),
        List.of());
    MetricTrend errors = analyzeRuns(null).labels().get(1).getMetric(ComparedMetric.ERRORS);
    assertThat(errors.outcome()).isEqualTo(ComparisonOutcome.REGRESSED);
    assertThat(errors.levels().candidate()).isCloseTo(15, within(0.001));
  }

  @Test
  void detectsLargeStepInShortestHistory() {
    addRuns(5, runIndex -> runIndex < 3 ? 1 : 2.5);
    assertThat(analyzeRuns(null).labels().get(1).outcome()).isEqualTo(ComparisonOutcome.REGRESSED);
  }

  @Test
  void returnsNoVerdictForTooFewRuns() {
    addRuns(4, runIndex -> 1);
    assertThat(analyzeRuns(null).verdict().blockingIssues())
        .containsExactly(
            new ComparisonDiagnostic.NotAllowed(new EvidenceIssue.TooFewRuns(4, 5, false)));
  }

  @Test
  void returnsNoVerdictWhileReferenceLabelIsMissing() {
    addRuns(5, runIndex -> 1);
    addRun(createHomeRun(), List.of());
    addRun(createHomeRun(), List.of());
    Trend trend = analyzeRuns(null);
    assertThat(trend.verdict().listBlockingReasons())
        .containsExactly(NoVerdictReason.REMOVED, NoVerdictReason.LOAD_MISMATCH);
    assertThat(trend.labels().get(1).outcome()).isEqualTo(ComparisonOutcome.REMOVED);
    assertThat(analyzeRuns(runs.get(5)).verdict().getStatus()).isEqualTo(EvaluationStatus.PASSED);
  }

  @Test
  void skipsCopiesOtherTestsAndRunsWithOtherFilters() {
    addRun(createHomeRun(), List.of(FilterTerm.parse("--from 10s")));
    addRun(new SimulatedRun(random).addSamples("Other", SAMPLE_COUNT, 100, Effect.NONE), List.of());
    addRuns(5, runIndex -> 1);
    runs.add(0, runs.get(6));
    Trend trend = analyzeRuns(null);
    assertThat(trend.runs())
        .extracting(totals -> totals.run().name())
        .containsExactly("2", "3", "4", "5", "6");
    assertThat(trend.skippedRuns())
        .containsExactly(
            new TrendDiagnostic.OtherFilters("0", runs.get(1).filters()),
            new TrendDiagnostic.Duplicate("6", "6"),
            new TrendDiagnostic.OtherTest("1"));
    assertThat(trend.verdict().getStatus()).isEqualTo(EvaluationStatus.PASSED);
  }

  /** Adds runs in which {@code slowdown} applies to the label Pay. */
  private void addRuns(int runCount, IntToDoubleFunction slowdown) {
    for (int i = 0; i < runCount; i++) {
      addRun(
          createHomeRun()
              .addSamples("Pay", SAMPLE_COUNT, 100 * slowdown.applyAsDouble(i), Effect.NONE),
          List.of());
    }
  }

  private SimulatedRun createHomeRun() {
    return new SimulatedRun(random).addSamples("Home", SAMPLE_COUNT, 100, Effect.NONE);
  }

  private void addRun(SimulatedRun run, List<FilterTerm> filters) {
    RunSnapshot originalSnapshot = run.createSnapshot();
    RunSnapshot.RunMetadata metadata =
        new RunSnapshot.RunMetadata(
            DAY_MS * (runs.size() + 1),
            originalSnapshot.metadata().activeMs(),
            0,
            true,
            true,
            1,
            originalSnapshot.metadata().rowCount(),
            0,
            originalSnapshot.metadata().dataQuality());
    RunSnapshot snapshot =
        new RunSnapshot(
            Integer.toString(runs.size()),
            metadata,
            filters,
            originalSnapshot.netTotal(),
            originalSnapshot.labels());
    runs.add(TrendRun.of(snapshot, () -> snapshot));
  }

  private Trend analyzeRuns(@Nullable TrendRun sinceRun) {
    try (ExecutionContext context = new ExecutionContext()) {
      return new TrendAnalyzer(context, VerdictCriteria.DEFAULT)
          .analyzeHistory(
              RunHistory.of(runs, sinceRun, List.of(), VerdictCriteria.DEFAULT), List.of());
    }
  }
}
