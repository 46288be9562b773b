package jtlanalyze.finding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import jtlanalyze.diagnosis.attribution.Factor;
import jtlanalyze.diagnosis.attribution.RequestGroup;
import jtlanalyze.finding.result.FailingLabels;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.GroupErrors;
import jtlanalyze.finding.result.GroupOutliers;
import jtlanalyze.finding.result.GroupSlowdown;
import jtlanalyze.finding.result.SlowdownSource;
import jtlanalyze.finding.result.TailLatency;
import jtlanalyze.finding.result.TailPhase;
import org.junit.jupiter.api.Test;

/** Measures how often findings name an injected cause, and how often they name a false one. */
class AttributionSimulationIT {
  private static final int RUN_COUNT = 200;
  private static final long SEED = 1;

  private static final List<Function<RandomScenario, String>> CAUSE_INJECTORS =
      List.of(
          RandomScenario::injectLabelCause,
          RandomScenario::injectPhaseCause,
          RandomScenario::injectGeneratorCause,
          RandomScenario::injectVariableCause);

  @Test
  void namesInjectedCauseInNinetyPercentOfRuns() {
    SplittableRandom seedGenerator = new SplittableRandom(SEED);
    List<String> falseNegatives = new ArrayList<>();
    for (int i = 0; i < RUN_COUNT; i++) {
      RandomScenario scenario = new RandomScenario(seedGenerator.nextLong());
      String cause = CAUSE_INJECTORS.get(i % CAUSE_INJECTORS.size()).apply(scenario);
      Findings findings = scenario.detectFindings();
      if (findings.items().stream()
          .flatMap(AttributionSimulationIT::listNamedCauses)
          .noneMatch(cause::equals)) {
        falseNegatives.add("run " + i + ", " + cause + ": " + findings.messages());
      }
    }

    assertThat(falseNegatives).hasSizeLessThanOrEqualTo(RUN_COUNT / 10);
  }

  @Test
  void namesCauseInUnderFivePercentOfRunsWithNone() {
    SplittableRandom seedGenerator = new SplittableRandom(-SEED);
    List<String> falsePositives = new ArrayList<>();
    for (int i = 0; i < RUN_COUNT; i++) {
      RandomScenario scenario = new RandomScenario(seedGenerator.nextLong());
      scenario.addUniformAnomaly();
      Findings findings = scenario.detectFindings();
      if (findings.items().stream().anyMatch(finding -> isFalsePositive(finding, scenario))) {
        falsePositives.add("run " + i + ": " + findings.messages());
      }
    }

    assertThat(falsePositives).hasSizeLessThan(RUN_COUNT / 20);
  }

  /** Label response times differ in every run, so a slow label in the tail is a true positive. */
  private static boolean isFalsePositive(Finding finding, RandomScenario scenario) {
    return listNamedCauses(finding)
        .anyMatch(name -> !(finding instanceof TailLatency && scenario.isSlowLabel(name)));
  }

  /** Returns the names of labels, phases, generators and variables. */
  private static Stream<String> listNamedCauses(Finding finding) {
    if (finding instanceof GroupSlowdown slowdown) {
      return listNames(slowdown.slowGroup().group());
    }
    if (finding instanceof GroupOutliers groupOutliers) {
      return listNames(groupOutliers.outliers().group());
    }
    if (finding instanceof GroupErrors errors) {
      return listNames(errors.failures().group());
    }
    if (finding instanceof SlowdownSource slowdownSource) {
      return Stream.concat(
          Stream.ofNullable(slowdownSource.excess().labels())
              .flatMap(labels -> labels.names().stream()),
          Stream.ofNullable(slowdownSource.excess().phase())
              .map(phase -> phase.phase().toString()));
    }
    if (finding instanceof TailPhase tailPhase) {
      return Stream.of(tailPhase.phase().phase().toString());
    }
    if (finding instanceof FailingLabels failingLabels) {
      return failingLabels.labels().stream().map(FailingLabels.FailingLabel::name);
    }
    return finding instanceof TailLatency tailLatency
        ? tailLatency.labelNames().stream()
        : Stream.empty();
  }

  private static Stream<String> listNames(RequestGroup group) {
    return group.kind() == Factor.Kind.VARIABLE
        ? Stream.of(group.columnName())
        : group.valueNames().stream();
  }
}
