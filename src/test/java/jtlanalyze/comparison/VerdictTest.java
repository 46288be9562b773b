package jtlanalyze.comparison;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import jtlanalyze.baseline.BaselineReader;
import jtlanalyze.baseline.BaselineWriter;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.comparison.SimulatedRun.Effect;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.quality.MalformedRowLimit;
import org.junit.jupiter.api.Test;

class VerdictTest {
  private static final Effect FAILURE = (progress, elapsedMs) -> -elapsedMs;
  private static final Effect BACKGROUND_FAILURES =
      (progress, elapsedMs) -> (int) (progress * 1e6) % 50 == 0 ? -elapsedMs : elapsedMs;

  private final SplittableRandom random = new SplittableRandom(3);

  @Test
  void blocksVerdictForRemovedLabelUnlessAllowed() {
    RunSnapshot baseline =
        createRun(Effect.NONE).addSamples("Pay", 100, 100, Effect.NONE).createSnapshot();
    RunSnapshot candidate = createRun(Effect.NONE).createSnapshot();
    Verdict verdict = decideVerdict(baseline, candidate);
    assertThat(verdict.getStatus()).isEqualTo(EvaluationStatus.UNDECIDED);
    assertThat(verdict.listBlockingReasons()).containsExactly(NoVerdictReason.REMOVED);
    assertThat(decideVerdict(baseline, candidate, NoVerdictReason.INCONCLUSIVE).getStatus())
        .isEqualTo(EvaluationStatus.UNDECIDED);
    Verdict allowedVerdict = decideVerdict(baseline, candidate, NoVerdictReason.REMOVED);
    assertThat(allowedVerdict.getStatus()).isEqualTo(EvaluationStatus.PASSED);
    assertThat(allowedVerdict.warnings())
        .hasAtLeastOneElementOfType(EvidenceIssue.RemovedLabels.class);
  }

  @Test
  void failsOnRegressionDespiteRemovedLabelAndLoadMismatch() {
    Verdict verdict =
        decideVerdict(
            createRun(Effect.NONE).addSamples("Pay", 3000, 100, Effect.NONE).createSnapshot(),
            createRun((progress, elapsedMs) -> 1.5 * elapsedMs).createSnapshot());
    assertThat(verdict.getStatus()).isEqualTo(EvaluationStatus.FAILED);
    assertThat(verdict.warnings())
        .hasAtLeastOneElementOfType(EvidenceIssue.RemovedLabels.class)
        .hasAtLeastOneElementOfType(EvidenceIssue.LoadMismatch.class);
  }

  @Test
  void blocksVerdictForBaselineWithTooFewSamples() {
    RunSnapshot baseline =
        new SimulatedRun(random).addSamples("Home", 9, 100, Effect.NONE).createSnapshot();
    assertThat(
            decideVerdict(baseline, createRun(Effect.NONE).createSnapshot()).listBlockingReasons())
        .containsExactly(NoVerdictReason.INCONCLUSIVE);
  }

  @Test
  void blocksVerdictForNewLabelWithFailureMajority() {
    assertThat(
            decideVerdict(
                    createRun(BACKGROUND_FAILURES).createSnapshot(),
                    createRun(BACKGROUND_FAILURES)
                        .addSamples("Pay", 5, 100, FAILURE)
                        .createSnapshot())
                .blockingIssues())
        .containsExactly(
            new ComparisonDiagnostic.NotAllowed(
                new EvidenceIssue.UntestedLabels(EvidenceIssue.Symptom.FAILING, List.of("Pay"))));
  }

  @Test
  void blocksVerdictWhenOnlySampleOfLabelFails() {
    assertThat(
            decideVerdict(
                    createRun(Effect.NONE)
                        .addSamples("Setup", 1, 100, Effect.NONE)
                        .createSnapshot(),
                    createRun(Effect.NONE).addSamples("Setup", 1, 100, FAILURE).createSnapshot())
                .getStatus())
        .isNotEqualTo(EvaluationStatus.PASSED);
  }

  @Test
  void passesLabelsWithIdsThatFailAtBackgroundRate() {
    SimulatedRun baseline = createRun(BACKGROUND_FAILURES);
    SimulatedRun candidate = createRun(BACKGROUND_FAILURES);
    for (int i = 0; i < 500; i++) {
      baseline.addSamples("/order/" + i, 1, 100, BACKGROUND_FAILURES);
      candidate.addSamples("/order/" + (1000 + i), 1, 100, BACKGROUND_FAILURES);
    }
    assertThat(decideVerdict(baseline.createSnapshot(), candidate.createSnapshot()).getStatus())
        .isEqualTo(EvaluationStatus.PASSED);
  }

  @Test
  void blocksVerdictForStoredRunWithoutPercentiles() throws IOException {
    RunSnapshot run = createRun(Effect.NONE).createSnapshot();
    RunSnapshot.RunMetadata metadata =
        new RunSnapshot.RunMetadata(1, 1, 1, true, false, 1, 3000, 0, run.metadata().dataQuality());
    StringWriter summary = new StringWriter();
    BaselineWriter.renderMinimalSummary(
            new RunSnapshot("", metadata, List.of(), run.netTotal(), run.labels()))
        .writeTo(summary);
    RunSnapshot storedRun =
        BaselineReader.readSnapshot(
            "stored", new ByteArrayInputStream(summary.toString().getBytes(UTF_8)));
    assertThat(decideVerdict(storedRun, run, NoVerdictReason.values()).blockingIssues())
        .containsExactly(new ComparisonDiagnostic.NoPercentiles("stored"));
  }

  @Test
  void blocksVerdictForLabelThatLostNearlyAllSamples() {
    RunSnapshot baseline = createRunWithPay(200, 100);
    assertThat(decideVerdict(baseline, createRunWithPay(3, 100)).blockingIssues())
        .containsExactly(
            new ComparisonDiagnostic.NotAllowed(
                new EvidenceIssue.UntestedLabels(EvidenceIssue.Symptom.DEPLETED, List.of("Pay"))));
    assertThat(decideVerdict(createRunWithPay(40, 100), createRunWithPay(9, 100)).getStatus())
        .isEqualTo(EvaluationStatus.PASSED);
  }

  @Test
  void blocksVerdictForRareLabelWithLargeSlowdown() {
    RunSnapshot baseline = createRunWithPay(8, 100);
    assertThat(decideVerdict(baseline, createRunWithPay(8, 20_000)).blockingIssues())
        .containsExactly(
            new ComparisonDiagnostic.NotAllowed(
                new EvidenceIssue.UntestedLabels(EvidenceIssue.Symptom.SLOW, List.of("Pay"))));
    assertThat(decideVerdict(baseline, createRunWithPay(8, 150)).getStatus())
        .isEqualTo(EvaluationStatus.PASSED);
  }

  @Test
  void blocksVerdictIfOnlyCandidateLacksSuccessColumn() {
    RunSnapshot run = createRun(Effect.NONE).createSnapshot();
    RunSnapshot.RunMetadata metadata = run.metadata();
    RunSnapshot runWithoutOutcomes =
        new RunSnapshot(
            "candidate",
            new RunSnapshot.RunMetadata(
                metadata.startMs(),
                metadata.activeMs(),
                metadata.peakThreadCount(),
                false,
                true,
                1,
                3000,
                0,
                metadata.dataQuality()),
            List.of(),
            run.netTotal(),
            run.labels());
    assertThat(decideVerdict(run, runWithoutOutcomes).blockingIssues())
        .containsExactly(
            new ComparisonDiagnostic.NotAllowed(new EvidenceIssue.MissingOutcomes("candidate")));
    assertThat(decideVerdict(runWithoutOutcomes, runWithoutOutcomes).getStatus())
        .isEqualTo(EvaluationStatus.PASSED);
  }

  private RunSnapshot createRunWithPay(int sampleCount, int medianMs) {
    return createRun(Effect.NONE)
        .addSamples("Pay", sampleCount, medianMs, Effect.NONE)
        .createSnapshot();
  }

  private SimulatedRun createRun(Effect effect) {
    return new SimulatedRun(random).addSamples("Home", 3000, 100, effect);
  }

  private static Verdict decideVerdict(
      RunSnapshot baseline, RunSnapshot candidate, NoVerdictReason... allowedReasons) {
    VerdictCriteria criteria =
        new VerdictCriteria(Tolerance.DEFAULT, MalformedRowLimit.DEFAULT, Set.of(allowedReasons));
    return Comparison.of(baseline, candidate, criteria, List.of()).verdict();
  }
}
