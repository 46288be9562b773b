package jtlanalyze.comparison;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.model.LabelKey;
import org.jspecify.annotations.Nullable;

/**
 * A per-label comparison of two runs. docs/compare-method.md describes the method.
 *
 * @param labels sorted by name
 */
public record Comparison(
    RunSnapshot baseline,
    RunSnapshot candidate,
    Tolerance tolerance,
    ComparedRow netTotal,
    List<ComparedRow> labels,
    Verdict verdict) {

  /** Compares two runs. {@code warnings} are those reported while reading both inputs. */
  public static Comparison of(
      RunSnapshot baseline,
      RunSnapshot candidate,
      VerdictCriteria criteria,
      List<Diagnostic> warnings) {
    ComparabilityChecker checker = new ComparabilityChecker(baseline, candidate);
    List<ComparedRow> rows = compareRows(baseline, candidate, criteria.tolerance(), checker);
    ComparedRow netTotal = rows.get(rows.size() - 1);
    List<ComparedRow> labels = rows.subList(0, rows.size() - 1);
    ComparisonOutcome outcome = countOutcomes(candidate, netTotal, labels).findOverallOutcome();
    List<Diagnostic> dataIssues = checker.findDataIssues(criteria);
    List<EvidenceIssue> evidenceIssues =
        new ArrayList<>(
            checker.findEvidenceIssues(
                labels.stream()
                    .filter(row -> row.outcome() == ComparisonOutcome.INCONCLUSIVE)
                    .map(row -> requireNonNull(row.label()))
                    .toList()));
    if (outcome == ComparisonOutcome.INCONCLUSIVE && dataIssues.isEmpty()) {
      evidenceIssues.add(new EvidenceIssue.InconclusiveMajority());
    }
    List<Diagnostic> allWarnings = new ArrayList<>(checker.findWarnings());
    allWarnings.addAll(warnings);
    return new Comparison(
        baseline,
        candidate,
        criteria.tolerance(),
        netTotal,
        labels,
        Verdict.of(outcome, dataIssues, evidenceIssues, allWarnings, criteria));
  }

  /** Returns the labels of both runs in order, then the net total. */
  private static List<ComparedRow> compareRows(
      RunSnapshot baseline,
      RunSnapshot candidate,
      Tolerance tolerance,
      ComparabilityChecker checker) {
    Set<LabelKey> allLabels = new TreeSet<>(baseline.labels().keySet());
    allLabels.addAll(candidate.labels().keySet());
    List<@Nullable LabelKey> rowLabels = new ArrayList<>(allLabels);
    rowLabels.add(null);

    List<SignificanceTestResults> testResults = new ArrayList<>();
    for (LabelKey label : rowLabels) {
      SignificanceTestResults rowTestResults =
          SignificanceTestResults.of(
              getLabelSnapshot(baseline, label),
              baseline.metadata().hasOutcomes(),
              getLabelSnapshot(candidate, label),
              candidate.metadata().hasOutcomes());
      testResults.add(
          label == null && checker.hasDifferentRequestMix()
              ? rowTestResults.withoutResponseTimeTests()
              : rowTestResults);
    }

    SignificanceThresholds thresholds = SignificanceThresholds.of(testResults);
    List<ComparedRow> comparedRows = new ArrayList<>();
    for (int i = 0; i < rowLabels.size(); i++) {
      LabelKey label = rowLabels.get(i);
      Map<ComparedMetric, ComparisonOutcome> outcomes =
          thresholds.classifyMetrics(testResults.get(i), tolerance);
      ComparisonOutcome outcome =
          SignificanceThresholds.classifyRow(testResults.get(i), outcomes, tolerance);
      if (label != null && !baseline.labels().containsKey(label)) {
        outcome = ComparisonOutcome.ADDED;
      } else if (label != null && !candidate.labels().containsKey(label)) {
        outcome = ComparisonOutcome.REMOVED;
      }
      comparedRows.add(
          new ComparedRow(
              label,
              getLabelSnapshot(baseline, label),
              getLabelSnapshot(candidate, label),
              testResults.get(i).changes(),
              outcomes,
              outcome));
    }

    return comparedRows;
  }

  public OutcomeCounts countOutcomes() {
    return countOutcomes(candidate, netTotal, labels);
  }

  private static OutcomeCounts countOutcomes(
      RunSnapshot candidate, ComparedRow netTotal, List<ComparedRow> labels) {
    OutcomeCounts counts = new OutcomeCounts(netTotal.outcome(), candidate);
    labels.forEach(row -> counts.addLabel(requireNonNull(row.label()), row.outcome()));
    return counts;
  }

  /** Returns the net total, then the labels sorted by outcome and descending median change. */
  public List<ComparedRow> sortRowsBySeverity() {
    Comparator<ComparedRow> order =
        Comparator.comparing(ComparedRow::outcome)
            .thenComparingDouble(row -> -computeSeverityPercent(row));
    return Stream.concat(Stream.of(netTotal), labels.stream().sorted(order)).toList();
  }

  private static double computeSeverityPercent(ComparedRow row) {
    double medianChangePercent =
        row.getChange(ComparedMetric.MEDIAN).computeRelativeChange().value();
    return Double.isNaN(medianChangePercent)
        ? 0
        : row.outcome() == ComparisonOutcome.IMPROVED ? -medianChangePercent : medianChangePercent;
  }

  private static LabelSnapshot getLabelSnapshot(RunSnapshot run, @Nullable LabelKey label) {
    return label == null ? run.netTotal() : run.labels().getOrDefault(label, LabelSnapshot.EMPTY);
  }
}
