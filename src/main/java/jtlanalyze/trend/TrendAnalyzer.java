package jtlanalyze.trend;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.comparison.ComparabilityChecker;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.comparison.EvidenceIssue;
import jtlanalyze.comparison.LabelMix;
import jtlanalyze.comparison.NoVerdictReason;
import jtlanalyze.comparison.OutcomeCounts;
import jtlanalyze.comparison.Verdict;
import jtlanalyze.comparison.VerdictCriteria;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.model.LabelKey;

/** Computes the {@link Trend} of a history. */
public record TrendAnalyzer(ExecutionContext context, VerdictCriteria criteria) {
  /**
   * The reference is the run with the median row count among this many initial runs, since the
   * first may be an outlier.
   */
  private static final int REFERENCE_CANDIDATE_COUNT = 3;

  /** {@code warnings} are those reported while reading the latest run. */
  public Trend analyzeHistory(RunHistory history, List<Diagnostic> warnings) {
    RunSnapshot latestSnapshot = history.getLatestRun().snapshotSupplier().get();
    SeriesCollector collector = new SeriesCollector(latestSnapshot);
    collector.addRuns(context, history.runs());
    List<TrendRun> runs = collector.getRuns().stream().map(Trend.RunTotals::run).toList();
    TrendRun sinceRun = history.sinceRun();
    int sinceIndex = sinceRun == null ? -1 : runs.indexOf(sinceRun);
    if (sinceRun != null && sinceIndex < 0) {
      throw RunHistory.createSinceException(sinceRun);
    }
    RunSnapshot referenceSnapshot = selectReferenceRun(runs, sinceIndex).snapshotSupplier().get();
    RunSnapshot previousSnapshot =
        runs.get(Math.max(Math.max(0, sinceIndex), runs.size() - 2)).snapshotSupplier().get();

    List<List<MetricTrend>> rowMetrics =
        new HistoryEvaluator(context, criteria.tolerance(), sinceIndex, runs.size() - 1)
            .evaluateRows(collector.listRows());
    List<MetricTrend> netTotalMetrics = rowMetrics.get(rowMetrics.size() - 1);
    TrendRow netTotal = new TrendRow(null, TrendRow.classifyRow(netTotalMetrics), netTotalMetrics);
    List<TrendRow> labels =
        createLabelRows(rowMetrics, latestSnapshot, referenceSnapshot, previousSnapshot);
    OutcomeCounts counts = new OutcomeCounts(netTotal.outcome(), latestSnapshot);
    labels.forEach(row -> counts.addLabel(requireNonNull(row.label()), row.outcome()));

    ComparabilityChecker checker = new ComparabilityChecker(referenceSnapshot, latestSnapshot);
    List<EvidenceIssue> issues =
        new ArrayList<>(
            checker.findEvidenceIssues(
                labels.stream()
                    .filter(row -> row.outcome() == ComparisonOutcome.INCONCLUSIVE)
                    .map(row -> requireNonNull(row.label()))
                    .toList()));
    if (issues.stream().noneMatch(issue -> issue.getReason() == NoVerdictReason.REMOVED)) {
      // A label that was added after the reference runs can be missing too.
      LabelMix.of(previousSnapshot)
          .findRemovedLabels(LabelMix.of(latestSnapshot))
          .ifPresent(issues::add);
    }
    ComparisonOutcome outcome = counts.findOverallOutcome();
    if (outcome == ComparisonOutcome.INCONCLUSIVE) {
      issues.add(explainInconclusiveOutcome(runs.size(), sinceIndex));
    }
    List<Diagnostic> allWarnings = new ArrayList<>(checker.findWarnings());
    allWarnings.addAll(warnings);
    return new Trend(
        collector.getRuns(),
        sinceIndex,
        Stream.concat(history.skippedRuns().stream(), collector.getSkippedRuns().stream()).toList(),
        criteria.tolerance(),
        netTotal,
        labels,
        counts,
        Verdict.of(outcome, history.blockingIssues(), issues, allWarnings, criteria));
  }

  /** Selects the baseline for checking the labels and the load of the latest run. */
  private static TrendRun selectReferenceRun(List<TrendRun> runs, int sinceIndex) {
    if (sinceIndex >= 0 || runs.size() <= REFERENCE_CANDIDATE_COUNT) {
      return runs.get(Math.max(0, sinceIndex));
    }
    return runs.stream()
        .limit(REFERENCE_CANDIDATE_COUNT)
        .sorted(Comparator.comparingLong(run -> run.metadata().rowCount()))
        .toList()
        .get(REFERENCE_CANDIDATE_COUNT / 2);
  }

  private static List<TrendRow> createLabelRows(
      List<List<MetricTrend>> rowMetrics,
      RunSnapshot latestSnapshot,
      RunSnapshot referenceSnapshot,
      RunSnapshot previousSnapshot) {
    SortedMap<LabelKey, TrendRow> rows = new TreeMap<>();
    for (LabelKey label : latestSnapshot.labels().keySet()) {
      List<MetricTrend> metrics = rowMetrics.get(rows.size());
      boolean isAdded =
          !referenceSnapshot.labels().containsKey(label)
              && metrics.stream().noneMatch(MetricTrend::isTested);
      rows.put(
          label,
          new TrendRow(
              label, isAdded ? ComparisonOutcome.ADDED : TrendRow.classifyRow(metrics), metrics));
    }
    List<MetricTrend> emptyMetrics =
        SeriesCollector.createRowSeries().stream().map(MetricTrend::createUntested).toList();
    for (RunSnapshot earlierSnapshot : List.of(referenceSnapshot, previousSnapshot)) {
      LabelMix.of(earlierSnapshot)
          .findMissingLabels(LabelMix.of(latestSnapshot))
          .forEach(
              label ->
                  rows.put(label, new TrendRow(label, ComparisonOutcome.REMOVED, emptyMetrics)));
    }
    return List.copyOf(rows.values());
  }

  private static EvidenceIssue explainInconclusiveOutcome(int runCount, int sinceIndex) {
    if (runCount < Trend.MIN_RUN_COUNT) {
      return new EvidenceIssue.TooFewRuns(runCount, Trend.MIN_RUN_COUNT, false);
    }
    return runCount - sinceIndex < SeriesFit.MIN_POINT_COUNT_SINCE
        ? new EvidenceIssue.TooFewRuns(runCount - sinceIndex, SeriesFit.MIN_POINT_COUNT_SINCE, true)
        : new EvidenceIssue.InconclusiveMajority();
  }
}
