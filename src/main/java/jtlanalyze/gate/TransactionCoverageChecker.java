package jtlanalyze.gate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.LabelKind;

/**
 * Detects rules that pass on the net total only because it omits transactions whose requests were
 * not saved, as in parent mode without sub-results, or that failed although their requests did not.
 */
public record TransactionCoverageChecker(LabelTable labels, SampleFilter filter) {
  /** Returns {@code evaluation} with each such result UNDECIDED. */
  public GateEvaluation checkEvaluation(GateEvaluation evaluation) {
    List<GateResult> results = new ArrayList<>();
    List<Diagnostic> blockingIssues = new ArrayList<>(evaluation.blockingIssues());
    List<Diagnostic> warningIssues = new ArrayList<>(evaluation.warningIssues());
    for (GateResult result : evaluation.results()) {
      Optional<GateIssue> issue =
          result.status() == EvaluationStatus.PASSED ? findIssue(result.gate()) : Optional.empty();
      issue.ifPresent((result.gate().isWarning() ? warningIssues : blockingIssues)::add);
      results.add(issue.isPresent() ? result.toUndecided() : result);
    }
    return new GateEvaluation(results, blockingIssues, warningIssues);
  }

  Optional<GateIssue> findIssue(Gate gate) {
    // A filter may exclude the requests of a transaction intentionally.
    if (!gate.isNetTotalScope()
        || !filter.preservesTransactions()
        || labels.isNetTotalOverTransactions()) {
      return Optional.empty();
    }
    return labels.rows().stream()
        .filter(row -> row.kind() == LabelKind.TRANSACTION && violatesGate(row, gate))
        .findFirst()
        .map(row -> new GateIssue.UncoveredTransaction(gate.getRule(), row.name()));
  }

  private boolean violatesGate(LabelStatistics transaction, Gate gate) {
    SampleStatistics requests = labels.netTotal();
    Metric metric = gate.getMetric();
    // Each transaction contains at least one request, so a higher count proves missing requests.
    if (transaction.statistics().getSampleCount() > requests.getSampleCount()) {
      return metric.phase() == null
          && metric.unit() != MetricUnit.PER_SECOND
          && !metric.equals(Metric.COUNT)
          && gate.evaluateValue(metric.computeValue(null, transaction.statistics()))
              == EvaluationStatus.FAILED;
    }
    // Likewise, the failures of one transaction label are a lower bound on the failed requests.
    int minFailureCount = transaction.statistics().failureTimes().getCount();
    int uncountedFailureCount = minFailureCount - requests.failureTimes().getCount();
    if (uncountedFailureCount <= 0) {
      return false;
    }
    double errorPercent =
        100.0 * minFailureCount / ((double) requests.getSampleCount() + uncountedFailureCount);
    return (metric.equals(Metric.FAILURES) && !gate.isSatisfiedBy(minFailureCount))
        || (metric.equals(Metric.ERROR_PERCENT) && !gate.isSatisfiedBy(errorPercent));
  }
}
