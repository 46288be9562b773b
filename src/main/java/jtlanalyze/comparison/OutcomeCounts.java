package jtlanalyze.comparison;

import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.Map;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.text.NumberFormatter;

/** The outcomes of the net total and of the labels, in a comparison or a trend. */
public final class OutcomeCounts {
  private final ComparisonOutcome netTotalOutcome;
  private final RunSnapshot evaluatedRun;
  private final LabelKind netTotalKind;
  private final Map<ComparisonOutcome, Integer> labelCounts =
      new EnumMap<>(ComparisonOutcome.class);
  private int labelCount;
  private long requestCount;
  private long passedRequestCount;

  /** The labels are weighted by their requests in {@code evaluatedRun}. */
  public OutcomeCounts(ComparisonOutcome netTotalOutcome, RunSnapshot evaluatedRun) {
    this.evaluatedRun = evaluatedRun;
    netTotalKind = evaluatedRun.findNetTotalKind();
    this.netTotalOutcome = netTotalOutcome;
  }

  public void addLabel(LabelKey label, ComparisonOutcome outcome) {
    long labelRequestCount =
        label.kind() == netTotalKind
            ? evaluatedRun.labels().getOrDefault(label, LabelSnapshot.EMPTY).getSampleCount()
            : 0;
    labelCounts.merge(outcome, 1, Integer::sum);
    labelCount++;
    requestCount += labelRequestCount;
    passedRequestCount += isPassed(outcome) ? labelRequestCount : 0;
  }

  /**
   * Returns REGRESSED if any row is. IMPROVED and UNCHANGED require that the net total, or labels
   * with most of the requests, have one of the two. Otherwise returns INCONCLUSIVE.
   */
  public ComparisonOutcome findOverallOutcome() {
    if (hasOutcome(ComparisonOutcome.REGRESSED)) {
      return ComparisonOutcome.REGRESSED;
    }
    if (!isPassed(netTotalOutcome) && 2 * passedRequestCount <= requestCount) {
      return ComparisonOutcome.INCONCLUSIVE;
    }
    return hasOutcome(ComparisonOutcome.IMPROVED)
        ? ComparisonOutcome.IMPROVED
        : ComparisonOutcome.UNCHANGED;
  }

  /** Returns a one-line summary, such as "REGRESSED: 2 of 15 labels". */
  public String formatHeadline(Verdict verdict) {
    String countsText =
        labelCounts.entrySet().stream()
            .map(
                entry ->
                    NumberFormatter.formatInteger(entry.getValue()) + " " + entry.getKey().getKey())
            .collect(joining(", "));
    String reasonsText =
        verdict.listBlockingReasons().stream().map(NoVerdictReason::getKey).collect(joining(", "));
    return switch (verdict.getStatus()) {
      case UNDECIDED ->
          "NO VERDICT: " + (reasonsText.isEmpty() ? "these runs cannot be compared" : reasonsText);
      case FAILED -> "REGRESSED: " + describeRegressedRows();
      case PASSED ->
          (verdict.outcome() == ComparisonOutcome.INCONCLUSIVE
                  ? "INCONCLUSIVE, WHICH IS ALLOWED: "
                  : "NO REGRESSION FOUND: ")
              + countsText;
    };
  }

  /** Returns text such as "the net total and 2 of 15 labels". */
  public String describeRegressedRows() {
    int regressedCount = labelCounts.getOrDefault(ComparisonOutcome.REGRESSED, 0);
    String labelCountText =
        NumberFormatter.formatInteger(regressedCount)
            + " of "
            + NumberFormatter.formatCount(labelCount, "label");
    if (netTotalOutcome != ComparisonOutcome.REGRESSED) {
      return labelCountText;
    }
    return regressedCount == 0 ? "the net total" : "the net total and " + labelCountText;
  }

  private boolean hasOutcome(ComparisonOutcome outcome) {
    return netTotalOutcome == outcome || labelCounts.containsKey(outcome);
  }

  private static boolean isPassed(ComparisonOutcome outcome) {
    return outcome == ComparisonOutcome.IMPROVED || outcome == ComparisonOutcome.UNCHANGED;
  }
}
