package jtlanalyze.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneOffset;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.metric.AnalysisSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateParserTest {
  private final GateParser parser = new GateParser(AnalysisSettings.createDefault(ZoneOffset.UTC));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      p95<500ms              | p95               | LESS_THAN        | 500
      TP99.9 <= 1.5s         | p99.9             | LESS_OR_EQUAL    | 1500
      median==1m30s          | p50               | EQUAL            | 90000
      max<2m                 | maxMs             | LESS_THAN        | 120000
      max<2min               | maxMs             | LESS_THAN        | 120000
      floor99>0.5ms          | floor99           | GREATER_THAN     | 0.5
      p1>5ms                 | p1                | GREATER_THAN     | 5
      avg<1s                 | meanMs            | LESS_THAN        | 1000
      OK.Avg<1s              | ok.meanMs         | LESS_THAN        | 1000
      ok.max<1h              | ok.maxMs          | LESS_THAN        | 3600000
      errors<.5%             | errorPercent      | LESS_THAN        | 0.5
      errors < 5 %           | errorPercent      | LESS_THAN        | 5
      errors=5               | failures          | EQUAL            | 5
      error_rate<1%          | errorPercent      | LESS_THAN        | 1
      error_rate==0          | errorPercent      | EQUAL            | 0
      count>=10000           | count             | GREATER_OR_EQUAL | 10000
      tps>100                | throughput        | GREATER_THAN     | 100
      throughput>90/min      | throughput        | GREATER_THAN     | 1.5
      ok.throughput>9.5/s    | successThroughput | GREATER_THAN     | 9.5
      ok.tps>60/min          | successThroughput | GREATER_THAN     | 1
      apdex>=0.9             | apdex             | GREATER_OR_EQUAL | 0.9
      Step 1: a<b: max<1s    | maxMs             | LESS_THAN        | 1000
      """)
  void parsesMetricOperatorAndThreshold(
      String rule,
      String expectedKey,
      RelationalOperator expectedOperator,
      double expectedThreshold) {
    Gate gate = parser.parse(rule);
    assertThat(gate.getMetric().key()).isEqualTo(expectedKey);
    assertThat(gate)
        .hasFieldOrPropertyWithValue("operator", expectedOperator)
        .hasFieldOrPropertyWithValue("threshold", expectedThreshold);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      p95<500              | a time needs a unit
      max<500m             | write 500ms for milliseconds, or 500min
      Login: p95 < 10.5 M  | write 10.5ms for milliseconds, or 10.5min
      p95<-5ms             | a time needs a unit
      p95                  | METRIC OP VALUE
      p95=>5ms             | METRIC OP VALUE
      p95!=5ms             | METRIC OP VALUE
      p95<1s and errors<1% | METRIC OP VALUE
      p101<1s              | no metric
      p0.95<50ms           | write p95.
      ok.tp0.999<1s        | write ok.tp99.9.
      db CPU: p0.5<80      | write p50.
      count>10.000         | thousands separators
      count>10,000         | thousands separators
      ok.errors<1%         | no metric
      ok.ok.p95<1s         | no metric
      errors<0.01          | write 1%
      errors<101%          | 0% to 100%
      error_rate<0.01      | percent sign
      error_rate<1         | percent sign
      error_rate<0ms       | 0% to 100%
      count>5%             | an integer
      apdex>90             | 0 to 1
      throughput>5ms       | 100/s
      /(/: p95<1s          | not a regular expression
      """)
  void rejectsInvalidRule(String rule, String expectedHint) {
    assertThatThrownBy(() -> parser.parse(rule))
        .isInstanceOf(UserException.class)
        .hasMessageContainingAll(rule, expectedHint);
  }

  @Test
  void masksSecretInScope() {
    assertThat(parser.parse("/login?token=abc123: p95<1s").getRule())
        .doesNotContain("abc123")
        .endsWith(": p95<1s");
  }

  @Test
  void parsesRuleFileWithComments() {
    assertThat(
            parser.parseLines(
                "gates.txt",
                "\uFEFF# limits\r\n\r\np95<1s # was: p95<2s\r\nStep 1: pay #2: max<1s\r\n"))
        .extracting(Gate::getRule)
        .containsExactly("p95<1s", "Step 1: pay #2: max<1s");
  }

  @ParameterizedTest
  @CsvSource({"'# p95<1s', has no rules", "'p95<1s\np99<2', line 2"})
  void rejectsEmptyOrInvalidRuleFile(String content, String expectedHint) {
    assertThatThrownBy(() -> parser.parseLines("gates.txt", content))
        .isInstanceOf(UserException.class)
        .hasMessageContainingAll("gates.txt", expectedHint);
  }
}
