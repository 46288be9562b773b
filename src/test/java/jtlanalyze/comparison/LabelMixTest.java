package jtlanalyze.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelMixTest {
  @ParameterizedTest
  @CsvSource({"9, false", "10, true"})
  void reportsRemovedLabelsFromOnePercentOfRequests(int payCount, boolean isReported) {
    LabelMix baseline = createMix(1000 - payCount, 1, payCount, i -> "Pay");
    assertThat(baseline.findRemovedLabels(createMix(1000, 0, 0, i -> "")).isPresent())
        .isEqualTo(isReported);
  }

  @ParameterizedTest
  @CsvSource({
    "/order/%d, 1",
    "/order/%d, 30",
    "/session/ab%06xz, 30",
    "/%08x-abcd-abcd-abcd-0123456789ab, 30"
  })
  void ignoresLabelsWhoseIdsChanged(String format, int countPerLabel) {
    LabelMix baseline = createMix(1000, 50, countPerLabel, i -> format.formatted(i));
    LabelMix candidate = createMix(1000, 50, countPerLabel, i -> format.formatted(i + 100));
    assertThat(baseline.findRemovedLabels(candidate)).isEmpty();
    assertThat(baseline.differsFrom(candidate)).isFalse();
    assertThat(baseline.findRemovedLabels(createMix(1000, 1, 1, i -> format.formatted(100))))
        .isPresent();
  }

  @Test
  void ignoresRareLabelsThatOtherRareLabelsReplace() {
    assertThat(
            createMix(1000, 50, 1, i -> "/user/" + "a".repeat(i + 1))
                .findRemovedLabels(createMix(1000, 50, 1, i -> "/user/" + "b".repeat(i + 1))))
        .isEmpty();
  }

  @Test
  void reportsMissingNumberedStep() {
    assertThat(
            createMix(600, 4, 100, i -> "Step " + i)
                .findRemovedLabels(createMix(600, 3, 100, i -> "Step " + i)))
        .contains(new EvidenceIssue.RemovedLabels(List.of("Step 3"), 10));
  }

  @Test
  void reportsMissingTransactionButNotSubResult() {
    LabelKey homeLabel = new LabelKey("Home", LabelKind.REQUEST);
    LabelMix baseline =
        new LabelMix(
            Map.of(
                homeLabel,
                100L,
                new LabelKey("Buy", LabelKind.TRANSACTION),
                50L,
                new LabelKey("Home-0", LabelKind.SUB_RESULT),
                100L));
    assertThat(baseline.findRemovedLabels(new LabelMix(Map.of(homeLabel, 100L))))
        .contains(new EvidenceIssue.RemovedLabels(List.of("Buy"), 50));
  }

  private static LabelMix createMix(
      long homeCount, int labelCount, long countPerLabel, IntFunction<String> nameFactory) {
    Map<LabelKey, Long> counts =
        new HashMap<>(Map.of(new LabelKey("Home", LabelKind.REQUEST), homeCount));
    for (int i = 0; i < labelCount; i++) {
      counts.put(new LabelKey(nameFactory.apply(i), LabelKind.REQUEST), countPerLabel);
    }
    return new LabelMix(counts);
  }
}
