package jtlanalyze.gate;

import static jtlanalyze.model.ServerMetricFixtures.createMetric;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.LabelTableBuilder;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.model.TimeRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerMetricRuleTest {
  private static final double MISSING_READING = Double.NaN;
  private static final TimeRange TEST_RANGE = new TimeRange(10_000, 19_000);

  /** The first and the last reading are outside the test. */
  private static final ServerMetric CPU_METRIC =
      createMetric("db1 CPU", 9000, 1000, 99, 10, 20, 30, 40, 50, 60, 70, 80, 90, 50, 99);

  private final GateParser parser = new GateParser(AnalysisSettings.createDefault(ZoneOffset.UTC));

  @ParameterizedTest
  @CsvSource({
    "db1 CPU: max<90, 90, FAILED",
    "db1 CPU: max<=90%, 90, PASSED",
    "db1 CPU: min>-1.5, 10, PASSED",
    "db1 CPU: avg<50, 50, FAILED",
    "/db. CPU/: p90<81, 80, PASSED",
    "db1 CPU: median==50, 50, PASSED"
  })
  void evaluatesReadingsWithinTest(
      String rule, double expectedValue, EvaluationStatus expectedStatus) {
    GateEvaluation evaluation = evaluateGate(parser.parse(rule), CPU_METRIC);
    assertThat(evaluation.results())
        .singleElement()
        .returns(expectedValue, GateResult::actualValue)
        .returns("db1 CPU", GateResult::getTargetName)
        .returns(expectedStatus, GateResult::status);
    assertThat(evaluation.blockingIssues()).isEmpty();
  }

  static Stream<ServerMetric> createIncompleteMetrics() {
    return Stream.of(
        createMetric("db2 CPU", 0, 1000, 1, 1, 1),
        createMetric("db2 CPU", 10_000, 1000, 1, 1, 1, 1, 1),
        createMetric("db2 CPU", 15_000, 1000, 1, 1, 1, 1, 1),
        createMetric("db2 CPU", 14_000, 1000, 1),
        createMetric(
            "db2 CPU",
            10_000,
            1000,
            1,
            1,
            1,
            MISSING_READING,
            MISSING_READING,
            MISSING_READING,
            1,
            1,
            1,
            1));
  }

  @ParameterizedTest
  @MethodSource("createIncompleteMetrics")
  void returnsNoVerdictIfOneMetricInScopeDoesNotCoverTest(ServerMetric metric) {
    GateEvaluation evaluation = evaluateGate(parser.parse("/db. CPU/: max<95"), CPU_METRIC, metric);
    assertThat(evaluation.results())
        .extracting(GateResult::status)
        .containsExactly(EvaluationStatus.PASSED, EvaluationStatus.UNDECIDED);
    assertThat(evaluation.blockingIssues())
        .singleElement()
        .isInstanceOf(GateIssue.IncompleteReadings.class);
  }

  @Test
  void acceptsLongIntervalAndOneMissedReading() {
    assertThat(
            evaluateGate(
                    parser.parse("/.*/: max<2"),
                    createMetric("sparse", 2000, 6000, 1, 1, 1, 1),
                    createMetric("gap", 10_000, 1000, 1, 1, 1, MISSING_READING, 1, 1, 1, 1, 1, 1))
                .getStatus())
        .isEqualTo(EvaluationStatus.PASSED);
  }

  @Test
  void returnsNoVerdictWithoutMatchingMetric() {
    assertThat(evaluateGate(parser.parse("db1 cpu: max<80"), CPU_METRIC).blockingIssues())
        .singleElement()
        .hasFieldOrPropertyWithValue("nearestLabel", "db1 CPU");
    GateEvaluation evaluation = evaluateGate(parser.parse("db1 CPU: max<80"));
    assertThat(evaluation.getStatus()).isEqualTo(EvaluationStatus.UNDECIDED);
    assertThat(evaluation.blockingIssues())
        .singleElement()
        .isInstanceOf(GateIssue.NoServerMetrics.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"max<80", "*: max<80", "db1 CPU: ok.max<80", "db1 CPU: connect.max<80"})
  void rejectsUnitlessTimeWhileParsingIfItCannotBeServerMetric(String rule) {
    assertThatThrownBy(() -> parser.parse(rule))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("needs a unit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Login: p95<500", "/Log.*/: max<5%"})
  void rejectsUnitlessTimeOnLabelUnlessItIsWarning(String rule) {
    Gate gate = parser.parse(rule);
    assertThatThrownBy(() -> evaluateGate(gate, CPU_METRIC))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("needs a unit");
    assertThat(evaluateGate(gate.withLevel(GateLevel.WARNING), CPU_METRIC).warningIssues())
        .hasSize(1);
  }

  private static GateEvaluation evaluateGate(Gate gate, ServerMetric... metrics) {
    LabelTable labels =
        new LabelTableBuilder().addSample("Login", LabelKind.REQUEST, 0, 10, true).build();
    return new GateEvaluator(labels, new ServerMetricEvaluator(List.of(metrics)), TEST_RANGE)
        .evaluateGates(List.of(gate), List.of());
  }
}
