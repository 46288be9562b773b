package jtlanalyze.gate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.live.CumulativeStatistics;
import jtlanalyze.live.Interval;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.quality.DataQualityAssessment;
import jtlanalyze.quality.MalformedRowLimit;
import jtlanalyze.text.TimeFormatter;

/**
 * Evaluates gates in watch mode: on each interval if {@code minViolationMs} is positive, otherwise
 * on the whole test. Warnings are always evaluated on the whole test.
 */
public final class WatchGateEvaluator {
  /**
   * A violation of at least this fraction of the test duration counts as covering the whole test.
   * The margin allows for the first samples in flight.
   */
  private static final double MIN_FULL_TEST_FRACTION = 0.95;

  private final List<Gate> gates;
  private final long minViolationMs;
  private final SampleFilter filter;
  private final List<ViolationTracker> violationTrackers;
  private final List<ReadSummary> rotatedFiles = new ArrayList<>();
  private final List<GateResult> rotatedFailures = new ArrayList<>();
  private long rotatedDurationMs;

  /** If {@code minViolationMs} is 0, gates are evaluated once, at the end of the test. */
  public WatchGateEvaluator(List<Gate> gates, long minViolationMs, SampleFilter filter) {
    this.filter = filter;
    this.gates = gates;
    this.minViolationMs = minViolationMs;
    violationTrackers =
        minViolationMs == 0
            ? List.of()
            : gates.stream().filter(gate -> !gate.isWarning()).map(ViolationTracker::new).toList();
  }

  /** Retains the failed gates and the lost rows of a file that was truncated or replaced. */
  public void recordRotatedFile(CumulativeStatistics statistics, List<ReadSummary> summaries) {
    rotatedFiles.addAll(summaries);
    rotatedDurationMs += statistics.getLabelTable().netTotal().activeDurationMs();
    if (minViolationMs == 0) {
      GateEvaluation.of(gates, statistics.getLabelTable(), List.of()).results().stream()
          .filter(result -> result.status() == EvaluationStatus.FAILED)
          .forEach(rotatedFailures::add);
    }
  }

  public boolean isEmpty() {
    return gates.isEmpty();
  }

  public void recordInterval(Interval interval) {
    violationTrackers.forEach(tracker -> tracker.recordInterval(interval));
  }

  /** Whether a gate has failed continuously for at least {@code minViolationMs}. */
  public boolean hasSustainedViolation() {
    return getLongestViolations().stream()
        .anyMatch(violation -> violation.getDurationMs() >= minViolationMs);
  }

  /**
   * Returns the FAILED evaluation once {@link #hasSustainedViolation}. Later input cannot change
   * it.
   */
  public WatchEvaluation createViolationEvaluation(CumulativeStatistics cumulativeStatistics) {
    ViolationPeriod longestViolation = getLongestViolations().get(0);
    String rule = longestViolation.latestResult().gate().getRule();
    String headline =
        "FAILED: '"
            + rule
            + "' failed for "
            + TimeFormatter.formatDuration(longestViolation.getDurationMs());
    return createIntervalEvaluation(
        EvaluationStatus.FAILED, headline, cumulativeStatistics.getLabelTable(), List.of());
  }

  /** Returns the evaluation of a test that was watched until it ended. */
  public WatchEvaluation createFinalEvaluation(
      CumulativeStatistics cumulativeStatistics,
      InputSummary inputSummary,
      MalformedRowLimit malformedRowLimit) {
    InputSummary allFiles =
        new InputSummary(
            Stream.concat(rotatedFiles.stream(), inputSummary.files().stream()).toList());
    // Runs are handled below: intervals are evaluated independently of them.
    List<Diagnostic> blockingIssues =
        new ArrayList<>(
            DataQualityAssessment.of(allFiles, 1).findBlockingIssues(malformedRowLimit));
    LabelTable labels = cumulativeStatistics.getLabelTable();
    if (minViolationMs == 0) {
      int runCount = cumulativeStatistics.getRuns().getTimeRanges().size();
      if (runCount > 1) {
        blockingIssues.add(new GateIssue.MultipleWatchedRuns(runCount));
      }
      GateEvaluation lastFileEvaluation =
          new TransactionCoverageChecker(labels, filter)
              .checkEvaluation(GateEvaluation.of(gates, labels, blockingIssues));
      GateEvaluation evaluation =
          new GateEvaluation(
              Stream.concat(rotatedFailures.stream(), lastFileEvaluation.results().stream())
                  .toList(),
              lastFileEvaluation.blockingIssues(),
              lastFileEvaluation.warningIssues());
      return new WatchEvaluation(
          evaluation.getStatus(),
          evaluation.formatHeadline(),
          evaluation.results(),
          List.of(),
          evaluation.blockingIssues(),
          evaluation.warningIssues());
    }
    violationTrackers.stream()
        .map(tracker -> tracker.findBlockingIssue(labels))
        .filter(Objects::nonNull)
        .forEach(blockingIssues::add);
    blockingIssues.addAll(findUnevaluatedSamples(labels));
    long testDurationMs = rotatedDurationMs + labels.netTotal().activeDurationMs();
    getLongestViolations().stream()
        .filter(
            violation ->
                violation.getDurationMs() >= MIN_FULL_TEST_FRACTION * (double) testDurationMs)
        .findFirst()
        .ifPresent(
            violation ->
                blockingIssues.add(
                    new GateIssue.TestTooShort(violation.latestResult().gate().getRule())));
    return createIntervalEvaluation(
        blockingIssues.isEmpty() ? EvaluationStatus.PASSED : EvaluationStatus.UNDECIDED,
        blockingIssues.isEmpty()
            ? "PASSED: no rule failed for " + TimeFormatter.formatDuration(minViolationMs)
            : "NO VERDICT: not every rule could be evaluated",
        labels,
        blockingIssues);
  }

  /** Returns an issue for each kind of sample that the evaluation of intervals has missed. */
  private List<GateIssue> findUnevaluatedSamples(LabelTable labels) {
    List<GateIssue> issues = new ArrayList<>();
    TransactionCoverageChecker checker = new TransactionCoverageChecker(labels, filter);
    gates.stream()
        .filter(gate -> !gate.isWarning())
        .forEach(gate -> checker.findIssue(gate).ifPresent(issues::add));
    SampleStatistics netTotal = labels.netTotal();
    long untimestampedFailureCount =
        netTotal.failureTimes().getCount()
            - (netTotal.timestampedCount() - netTotal.timestampedSuccessCount());
    if (untimestampedFailureCount > 0) {
      issues.add(new GateIssue.UntimestampedFailures(untimestampedFailureCount));
    }
    return issues;
  }

  private WatchEvaluation createIntervalEvaluation(
      EvaluationStatus status,
      String headline,
      LabelTable labels,
      List<Diagnostic> blockingIssues) {
    GateEvaluation warnings =
        GateEvaluation.of(gates.stream().filter(Gate::isWarning).toList(), labels, List.of());
    return new WatchEvaluation(
        status,
        headline + warnings.formatWarningSuffix(),
        warnings.results(),
        getLongestViolations(),
        blockingIssues,
        warnings.warningIssues());
  }

  /** Returns each gate's longest violation, sorted by descending duration. */
  private List<ViolationPeriod> getLongestViolations() {
    return violationTrackers.stream()
        .map(ViolationTracker::getLongestViolation)
        .filter(Objects::nonNull)
        .sorted(Comparator.comparingLong(ViolationPeriod::getDurationMs).reversed())
        .toList();
  }
}
