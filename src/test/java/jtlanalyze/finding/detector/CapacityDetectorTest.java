package jtlanalyze.finding.detector;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jtlanalyze.diagnosis.load.Capacity;
import jtlanalyze.diagnosis.load.LoadPeriod;
import jtlanalyze.diagnosis.load.LoadStep;
import jtlanalyze.diagnosis.load.SloResult;
import jtlanalyze.finding.result.CapacityLimit;
import jtlanalyze.finding.result.CapacityLowerBound;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.HealthyRun;
import jtlanalyze.finding.result.LoadLevel;
import jtlanalyze.finding.result.Saturation;
import jtlanalyze.finding.result.SustainedThroughput;
import jtlanalyze.finding.result.ValueFormatter;
import jtlanalyze.gate.GateParser;
import jtlanalyze.gate.GateResult;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.StatisticsAccumulator;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TimeRange;
import org.junit.jupiter.api.Test;

class CapacityDetectorTest {
  private static final ValueFormatter FORMATTER =
      new ValueFormatter(new TimeRange(0, 60_000), ZoneOffset.UTC, true, false);

  private final LoadStep lowStep = createStep(0, 10, 200, 0, 50);
  private final LoadStep highStep = createStep(1, 20, 300, 100, 120);

  private static LoadStep createStep(
      int stepIndex, int threadCount, int successCount, int failureCount, int elapsedMs) {
    StatisticsAccumulator accumulator = new StatisticsAccumulator();
    for (int i = 0; i < successCount + failureCount; i++) {
      accumulator.addSample(1000, elapsedMs, 1, i < successCount, 0, 0);
    }
    return new LoadStep(
        new LoadPeriod(stepIndex * 10_000L, (stepIndex + 1) * 10_000L, threadCount, 0, false),
        accumulator.buildStatistics(
            Set.of(SampleField.ELAPSED, SampleField.SUCCESS), TimeRange::getDurationMs),
        List.of());
  }

  private static LoadStep applySlo(LoadStep step, String rule) {
    LabelTable table = new LabelTable(List.of(), step.statistics(), step.statistics(), 0);
    GateResult result =
        new GateParser(AnalysisSettings.createDefault(ZoneOffset.UTC))
            .parse(rule)
            .evaluateRows(table)
            .get(0);
    return new LoadStep(step.period(), step.statistics(), List.of(new SloResult(result, true)));
  }

  private static DetectorInput createInput(Capacity capacity, LoadStep... steps) {
    return new DetectorInputBuilder()
        .addSeconds(0, 60, 8, "Home", 20, 0, 50)
        .build(new DiagnosisInput(List.of(steps), capacity, Map.of(), List.of(), null));
  }

  private static List<String> formatFindings(DetectorInput input, Finding... earlierFindings) {
    return new CapacityDetector()
        .detectFindings(input, List.of(earlierFindings)).stream()
            .map(finding -> finding.formatMessage(FORMATTER))
            .toList();
  }

  @Test
  void reportsHealthyRunWithoutCapacityLimit() {
    DetectorInput input =
        createInput(new Capacity(highStep, Capacity.Limit.NONE), lowStep, highStep);

    assertThat(DetectorRegistry.runDetectors(input))
        .hasExactlyElementsOfTypes(CapacityLowerBound.class, HealthyRun.class);
    assertThat(formatFindings(input))
        .containsExactly(
            "Capacity: at least 20 threads and 30 successful req/s. The test never reached a limit.");
  }

  @Test
  void selectsNextStepFromRampUp() {
    Capacity capacity = new Capacity(lowStep, Capacity.Limit.ERROR_RATE);
    DetectorInput input = createInput(capacity, lowStep, highStep, createStep(2, 15, 250, 0, 50));

    assertThat(DetectorRegistry.runDetectors(input))
        .hasExactlyElementsOfTypes(CapacityLimit.class, SustainedThroughput.class);
    assertThat(formatFindings(input))
        .containsExactly(
            "Capacity: 10 threads and 20 successful req/s, limited by errors. The next step, 20 threads and 30 successful req/s, raised the error rate from 0.00% to 25.00%.");
  }

  @Test
  void reportsFailedRuleOfNextStep() {
    Capacity capacity = new Capacity(lowStep, Capacity.Limit.SLO);

    assertThat(formatFindings(createInput(capacity, lowStep, applySlo(highStep, "p95<100ms"))))
        .singleElement()
        .asString()
        .endsWith("20 threads and 30 successful req/s, failed \"p95<100ms\" with 120 ms.");
  }

  @Test
  void neitherRepeatsNorContradictsSaturation() {
    LoadLevel level = new LoadLevel(10, 50, 20, 0);
    Saturation saturation = new Saturation(new TimeRange(0, 1), 12, 24, level, level, true, false);
    DetectorInput limitedInput =
        createInput(new Capacity(lowStep, Capacity.Limit.SATURATION), lowStep, highStep);
    DetectorInput unlimitedInput =
        createInput(new Capacity(highStep, Capacity.Limit.NONE), lowStep, highStep);

    assertThat(formatFindings(limitedInput).get(0)).endsWith("from 50 ms to 120 ms.");
    assertThat(formatFindings(limitedInput, saturation).get(0)).doesNotContain(" ms");
    assertThat(formatFindings(unlimitedInput, saturation).get(0))
        .doesNotContain("at least", "never");
  }

  @Test
  void reportsThatNoStepMeetsSlo() {
    DetectorInput input =
        createInput(null, applySlo(lowStep, "p95<5ms"), applySlo(highStep, "p95<5ms"));

    assertThat(formatFindings(input))
        .containsExactly(
            "No load step meets the SLO. The lowest, 10 threads and 20 successful req/s, failed \"p95<5ms\" with 50 ms.");
  }

  @Test
  void reportsNothingForSingleStep() {
    assertThat(formatFindings(createInput(null, lowStep))).isEmpty();
  }
}
