package jtlanalyze.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.List;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.LabelTableBuilder;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.LabelKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarningRuleTest {
  private static final Diagnostic DATA_QUALITY_ISSUE = () -> "a row is malformed";

  private final GateParser parser = new GateParser(AnalysisSettings.createDefault(ZoneOffset.UTC));
  private final LabelTable labels =
      new LabelTableBuilder().addSample("Login", LabelKind.REQUEST, 0, 100, true).build();

  @ParameterizedTest
  @CsvSource({
    "max<1s, max<1ms, PASSED, FAILED",
    "max<1s, Absent: max<1s, PASSED, UNDECIDED",
    "max<1ms, connect.max<1s, FAILED, UNDECIDED",
    "max<1ms, max<1s, FAILED, PASSED"
  })
  void preservesVerdict(
      String rule,
      String warningRule,
      EvaluationStatus expectedVerdict,
      EvaluationStatus expectedWarningStatus) {
    GateEvaluation evaluation =
        GateEvaluation.of(
            List.of(parser.parse(rule), parseWarning(warningRule)), labels, List.of());
    assertThat(evaluation.getStatus()).isEqualTo(expectedVerdict);
    assertThat(evaluation.blockingIssues()).isEmpty();
    assertThat(evaluation.listResults(GateLevel.WARNING))
        .extracting(GateResult::status)
        .containsExactly(expectedWarningStatus);
  }

  @Test
  void hasNoVerdictOrBlockingIssueWithWarningsOnly() {
    GateEvaluation evaluation =
        GateEvaluation.of(List.of(parseWarning("max<1s")), labels, List.of(DATA_QUALITY_ISSUE));
    assertThat(evaluation.hasGates()).isFalse();
    assertThat(evaluation.blockingIssues()).isEmpty();
    assertThat(evaluation.warningIssues()).containsExactly(DATA_QUALITY_ISSUE);
    assertThat(evaluation.results())
        .extracting(GateResult::status)
        .containsExactly(EvaluationStatus.UNDECIDED);
  }

  private Gate parseWarning(String rule) {
    return parser.parse(rule).withLevel(GateLevel.WARNING);
  }
}
