package jtlanalyze.gate;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.live.Interval;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.LabelKey;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a gate on each interval and tracks the duration of its violations. An interval in which
 * the metric is undefined neither starts nor ends a violation period.
 */
final class ViolationTracker {
  private final Gate gate;

  /** Keyed by label; the empty key is the net total. */
  private final Map<Optional<LabelKey>, ViolationPeriod> openViolations = new HashMap<>();

  private List<GateResult> lastNonEmptyResults = List.of();
  private @Nullable ViolationPeriod longestViolation;
  private boolean hasDecidedResult;
  private long previousEndMs;

  ViolationTracker(Gate gate) {
    this.gate = gate;
  }

  void recordInterval(Interval interval) {
    // A rotated file that continues the test also continues its violations.
    if (interval.isFirst()
        && Math.abs(interval.startMs() - previousEndMs) > interval.durationMs()) {
      openViolations.clear();
    }
    previousEndMs = interval.getEndMs();
    List<GateResult> results = evaluateInterval(interval);
    // A run covers its first and last intervals only partly, which lowers their throughput.
    if (gate.getMetric().unit() == MetricUnit.PER_SECOND
        && (interval.isFirst() || interval.isLast())) {
      return;
    }
    for (GateResult result : results) {
      Optional<LabelKey> label = Optional.ofNullable(result.label());
      hasDecidedResult |= result.status() != EvaluationStatus.UNDECIDED;
      if (result.status() == EvaluationStatus.PASSED) {
        openViolations.remove(label);
      } else if (result.status() == EvaluationStatus.FAILED) {
        ViolationPeriod previousViolation = openViolations.get(label);
        ViolationPeriod violation =
            new ViolationPeriod(
                result,
                previousViolation == null ? interval.startMs() : previousViolation.startMs(),
                interval.getEndMs());
        openViolations.put(label, violation);
        longestViolation =
            longestViolation == null || violation.getDurationMs() > longestViolation.getDurationMs()
                ? violation
                : longestViolation;
      }
    }
  }

  /** Returns null if the gate never failed. */
  @Nullable ViolationPeriod getLongestViolation() {
    return longestViolation;
  }

  /** Returns the reason why the intervals do not decide the gate, or null if they do. */
  @Nullable Diagnostic findBlockingIssue(LabelTable cumulativeTable) {
    // A header without the success column leaves all later intervals undecided.
    boolean hasLostOutcomes = !cumulativeTable.total().hasOutcomes() && gate.requiresOutcomes();
    if (hasDecidedResult && !hasLostOutcomes) {
      return null;
    }
    return GateEvaluation.of(List.of(gate), cumulativeTable, List.of()).blockingIssues().stream()
        .findFirst()
        .orElse(
            new GateIssue.UndefinedMetric(
                gate.getRule(), null, GateIssue.UndefinedMetric.Cause.NO_INTERVAL));
  }

  /**
   * If no label in scope has samples, evaluates the previous labels with count and throughput 0.
   */
  private List<GateResult> evaluateInterval(Interval interval) {
    List<GateResult> results = gate.evaluateRows(interval.labelTableWithLateSamples());
    if (!results.isEmpty()) {
      lastNonEmptyResults = results;
      return results;
    }
    SampleStatistics emptyStatistics = interval.createEmptyStatistics();
    List<LabelStatistics> idleRows =
        lastNonEmptyResults.stream()
            .map(result -> requireNonNull(result.label()))
            .map(label -> new LabelStatistics(label.name(), label.kind(), emptyStatistics))
            .toList();
    return gate.evaluateRows(new LabelTable(idleRows, emptyStatistics, emptyStatistics, 0));
  }
}
