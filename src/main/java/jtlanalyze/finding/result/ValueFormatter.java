package jtlanalyze.finding.result;

import java.time.ZoneId;
import java.util.Comparator;
import jtlanalyze.diagnosis.load.LoadPeriod;
import jtlanalyze.diagnosis.load.LoadStep;
import jtlanalyze.diagnosis.load.SloResult;
import jtlanalyze.gate.GateResult;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.TimeRange;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;
import jtlanalyze.text.TimeFormatter;

/**
 * Formats the values in a message whose text depends on the test or the settings.
 *
 * @param hasOutcomes false if the input has no success column
 * @param countsTransactions whether the net total is over transactions
 */
public record ValueFormatter(
    TimeRange testRange, ZoneId zone, boolean hasOutcomes, boolean countsTransactions) {
  private static final long DAY_MS = 86_400_000;

  /** Formats successful requests per second; without outcomes, success is not known. */
  String formatSuccessThroughput(double throughput) {
    return NumberFormatter.formatSignificant(throughput)
        + (hasOutcomes ? " successful " : " ")
        + getRateUnit();
  }

  /** Formats the quantity that the test plan sets in {@code step}, and the throughput. */
  String formatLoadAndThroughput(LoadStep step) {
    LoadPeriod period = step.period();
    return (period.isRateDriven()
            ? NumberFormatter.formatSignificant(period.arrivalRate()) + " arrivals/s"
            : NumberFormatter.formatCount(period.threadCount(), "thread"))
        + " and "
        + formatSuccessThroughput(step.computeSuccessThroughput());
  }

  /** Formats the first rule that {@code step}, which must not meet the SLO, did not pass. */
  String formatSloViolation(LoadStep step) {
    GateResult result =
        step.sloResults().stream()
            .map(SloResult::gateResult)
            .filter(candidate -> candidate.status() != EvaluationStatus.PASSED)
            .min(Comparator.comparing(candidate -> candidate.status() != EvaluationStatus.FAILED))
            .orElseThrow();
    String ruleText = TextSanitizer.quoteValue(result.gate().getRule());
    LabelKey label = result.label();
    return result.status() == EvaluationStatus.FAILED
        ? "failed "
            + ruleText
            + " with "
            + result.formatActualValue()
            + (label == null ? "" : " for " + TextSanitizer.quoteValue(label.name()))
        : "has no value for " + ruleText;
  }

  /** Returns the singular noun for a sample of the net total. */
  String getSampleNoun() {
    return countsTransactions ? "transaction" : "request";
  }

  String getRateUnit() {
    return countsTransactions ? "transactions/s" : "req/s";
  }

  /** Formats {@code epochMs} as wall-clock time and as an offset from the start of the test. */
  String formatInstant(long epochMs) {
    String wallClockText =
        testRange.getDurationMs() < DAY_MS
            ? TimeFormatter.formatTimeOfDay(epochMs, zone)
            : TimeFormatter.formatDateTime(epochMs, zone);
    return wallClockText
        + " ("
        + TimeFormatter.formatDuration(
            Math.max(1, Math.round((epochMs - testRange.startMs()) / 1000.0)) * 1000)
        + " in)";
  }
}
