package jtlanalyze.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.List;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.LabelTableBuilder;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.LabelKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransactionCoverageCheckerTest {
  /** Requests take 10 ms, and each of the 20 transactions takes 5 s. */
  @ParameterizedTest
  @CsvSource({
    "100, 0, 5,  errors==0, UNDECIDED",
    "100, 0, 5,  errors<1%, UNDECIDED",
    "100, 0, 5,  errors<5%, PASSED",
    "100, 5, 5,  errors<=5, PASSED",
    "100, 2, 5,  errors<=4, UNDECIDED",
    "100, 2, 5,  errors==0, FAILED",
    "100, 0, 5,  p95<1s,    PASSED",
    "1,   0, 0,  p95<1s,    UNDECIDED",
    "1,   0, 0,  p95<6s,    PASSED",
    "1,   0, 1,  errors<6%, PASSED",
    "1,   0, 20, errors<6%, UNDECIDED",
    "1,   0, 20, Login: errors==0, PASSED",
    "0,   0, 1,  errors<6%, PASSED"
  })
  void blocksVerdictIfOmittedTransactionsViolateRule(
      int requestCount,
      int failedRequestCount,
      int failedTransactionCount,
      String rule,
      EvaluationStatus expectedStatus) {
    LabelTableBuilder builder = new LabelTableBuilder();
    for (int i = 0; i < requestCount; i++) {
      builder.addSample("Login", LabelKind.REQUEST, i, 10, i >= failedRequestCount);
    }
    for (int i = 0; i < 20; i++) {
      builder.addSample("Checkout", LabelKind.TRANSACTION, i, 5000, i >= failedTransactionCount);
    }
    LabelTable labels = builder.build();
    Gate gate = new GateParser(AnalysisSettings.createDefault(ZoneOffset.UTC)).parse(rule);
    GateEvaluation evaluation =
        new TransactionCoverageChecker(labels, SampleFilter.ALL)
            .checkEvaluation(GateEvaluation.of(List.of(gate), labels, List.of()));
    assertThat(evaluation.getStatus()).isEqualTo(expectedStatus);
  }
}
