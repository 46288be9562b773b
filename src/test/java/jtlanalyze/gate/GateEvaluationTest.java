package jtlanalyze.gate;

import static jtlanalyze.model.LabelKind.REQUEST;
import static jtlanalyze.model.LabelKind.SUB_RESULT;
import static jtlanalyze.model.LabelKind.TRANSACTION;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.gate.GateIssue.UndefinedMetric;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.ApdexThresholds;
import jtlanalyze.metric.LabelApdexThresholds;
import jtlanalyze.metric.LabelTableBuilder;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.SampleField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateEvaluationTest {
  private AnalysisSettings settings = AnalysisSettings.createDefault(ZoneOffset.UTC);

  /** Requests of 10, 20, 30, 100 and 900 ms within two seconds; the fastest failed. */
  private final LabelTableBuilder samples =
      new LabelTableBuilder()
          .addSample("Login", REQUEST, 0, 10, false)
          .addSample("Login", REQUEST, 100, 30, true)
          .addSample("Step 1: pay", REQUEST, 200, 100, true)
          .addSample("Step 1: pay-0", SUB_RESULT, 200, 90, true)
          .addSample("/api/items/", REQUEST, 300, 20, true)
          .addSample("/api/users", REQUEST, 1100, 900, true)
          .addSample("Checkout", TRANSACTION, 0, 2000, true);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      median<=30ms          | 30   | PASSED
      median<30ms           | 30   | FAILED
      TP99.9 < 0.9s         | 900  | FAILED
      p80==100ms            | 100  | PASSED
      p80==101ms            | 100  | FAILED
      avg<1s                | 212  | PASSED
      ok.mean<250ms         | 262.5 | FAILED
      min>=20ms             | 10   | FAILED
      ok.min>=20ms          | 20   | PASSED
      errors<20%            | 20   | FAILED
      error_rate<=20%       | 20   | PASSED
      errors<=1             | 1    | PASSED
      count>4               | 5    | PASSED
      count>5               | 5    | FAILED
      tps>2                 | 2.5  | PASSED
      throughput>200/min    | 2.5  | FAILED
      ok.throughput>2/s     | 2    | FAILED
      apdex>=0.9            | 0.7  | FAILED
      Login: errors<1%      | 50   | FAILED
      Step 1: pay: max<1s   | 100  | PASSED
      /api/items/: max<1s   | 20   | PASSED
      Checkout: max<1s      | 2000 | FAILED
      """)
  void comparesMetricValueWithThreshold(
      String rule, double expectedValue, EvaluationStatus expectedStatus) {
    GateEvaluation evaluation = evaluateRules(samples, rule);
    assertThat(evaluation.results())
        .extracting(GateResult::actualValue)
        .containsExactly(expectedValue);
    assertThat(evaluation.getStatus()).isEqualTo(expectedStatus);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      *          | /api/items/,/api/users,Checkout,Login,Step 1: pay
      //api/.*/  | /api/items/,/api/users
      /Step.*/   | Step 1: pay,Step 1: pay-0
      """)
  void evaluatesEachLabelInScope(String scope, String expectedLabels) {
    assertThat(evaluateRules(samples, scope + ": max<3s").results())
        .extracting(result -> result.label().name())
        .containsExactly(expectedLabels.split(","));
  }

  @ParameterizedTest
  @CsvSource({"Logn, false, Login", "login, false, Login", "/user/, true, /api/users"})
  void suggestsNearestLabelForEmptyScope(String scope, boolean isRegex, String expectedLabel) {
    GateEvaluation evaluation = evaluateRules(samples, scope + ": max<3s");
    assertThat(evaluation.getStatus()).isEqualTo(EvaluationStatus.UNDECIDED);
    assertThat(evaluation.blockingIssues())
        .singleElement()
        .hasFieldOrPropertyWithValue("isRegex", isRegex)
        .hasFieldOrPropertyWithValue("nearestLabel", expectedLabel);
  }

  @ParameterizedTest
  @CsvSource({
    "SUCCESS, errors<1, NO_SUCCESS_COLUMN",
    "SUCCESS, ok.p95<1s, NO_SUCCESS_COLUMN",
    "SUCCESS, ok.throughput>1, NO_SUCCESS_COLUMN",
    "SUCCESS, apdex>0.1, NO_SUCCESS_COLUMN",
    "ELAPSED, p99<1s, NO_DISTRIBUTION",
    "ELAPSED, Login: max<1s, NO_DISTRIBUTION",
    "ELAPSED, min<1s, NO_DISTRIBUTION",
    "ELAPSED, ok.mean<1s, NO_DISTRIBUTION",
    "ELAPSED, apdex>0.1, NO_DISTRIBUTION"
  })
  void returnsNoVerdictWithoutRequiredColumn(
      SampleField column, String rule, UndefinedMetric.Cause expectedCause) {
    assertNoVerdict(evaluateRules(samples.removeColumn(column), "count>0", rule), expectedCause);
  }

  @ParameterizedTest
  @CsvSource({
    "throughput<9, NO_DURATION",
    "ok.throughput<9, NO_DURATION",
    "ok.p95<1s, NO_SUCCESSES"
  })
  void returnsNoVerdictWithoutTimestampsOrSuccesses(
      String rule, UndefinedMetric.Cause expectedCause) {
    assertNoVerdict(
        evaluateRules(new LabelTableBuilder().addRequestWithoutTimestamp("Login", 10, false), rule),
        expectedCause);
  }

  @Test
  void evaluatesCountsMeanAndRatesOfStatisticalBatches() {
    assertThat(
            evaluateRules(
                    samples.removeColumn(SampleField.ELAPSED),
                    "mean==212ms",
                    "errors==1",
                    "ok.throughput==2")
                .getStatus())
        .isEqualTo(EvaluationStatus.PASSED);
  }

  @Test
  void evaluatesRuleWithoutScopeOnTransactionsWithoutRequests() {
    LabelTableBuilder transactionTableBuilder =
        new LabelTableBuilder()
            .addSample("Browse", TRANSACTION, 0, 10, true)
            .addSample("Checkout", TRANSACTION, 0, 10, false);
    GateEvaluation evaluation = evaluateRules(transactionTableBuilder, "errors<1%");
    assertThat(evaluation.results()).extracting(GateResult::actualValue).containsExactly(50.0);
    assertThat(evaluation.getStatus()).isEqualTo(EvaluationStatus.FAILED);
  }

  @Test
  void appliesFirstMatchingApdexThresholdsToLabelRowsOnly() {
    settings =
        settings.withLabelApdexThresholds(
            List.of(
                new LabelApdexThresholds(Pattern.compile("users"), new ApdexThresholds(1, 2)),
                new LabelApdexThresholds(
                    Pattern.compile(".*users"), new ApdexThresholds(900, 1000)),
                new LabelApdexThresholds(Pattern.compile(".*"), new ApdexThresholds(10, 20))));
    assertThat(evaluateRules(samples, "//api/.*/: apdex>0", "apdex>0").results())
        .extracting(GateResult::actualValue)
        .containsExactly(0.5, 1.0, 0.7);
  }

  @Test
  void returnsNoVerdictForAnyRuleWithDataQualityIssue() {
    Diagnostic issue = () -> "malformed rows";
    GateEvaluation evaluation =
        GateEvaluation.of(parseRules("count>0", "count<0"), samples.build(), List.of(issue));
    assertThat(evaluation.results())
        .extracting(GateResult::status)
        .containsExactly(EvaluationStatus.UNDECIDED, EvaluationStatus.UNDECIDED);
    assertThat(evaluation.blockingIssues()).containsExactly(issue);
  }

  private static void assertNoVerdict(
      GateEvaluation evaluation, UndefinedMetric.Cause expectedCause) {
    assertThat(evaluation.getStatus()).isEqualTo(EvaluationStatus.UNDECIDED);
    assertThat(evaluation.blockingIssues())
        .singleElement()
        .hasFieldOrPropertyWithValue("cause", expectedCause);
  }

  private GateEvaluation evaluateRules(LabelTableBuilder builder, String... rules) {
    return GateEvaluation.of(parseRules(rules), builder.build(), List.of());
  }

  private List<Gate> parseRules(String... rules) {
    return Arrays.stream(rules).map(new GateParser(settings)::parse).toList();
  }
}
