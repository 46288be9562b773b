package jtlanalyze.gate;

import java.util.ArrayList;
import java.util.List;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.gate.GateIssue.UndefinedMetric.Cause;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.metric.Phase;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.TimeRange;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates gates on a whole test.
 *
 * @param testRange null if the samples have no timestamps
 */
public record GateEvaluator(
    LabelTable labels, ServerMetricEvaluator serverMetrics, @Nullable TimeRange testRange) {
  /** If {@code dataQualityIssues} is not empty, every result is UNDECIDED. */
  public GateEvaluation evaluateGates(
      List<Gate> gates, List<? extends Diagnostic> dataQualityIssues) {
    if (gates.isEmpty()) {
      return GateEvaluation.NONE;
    }
    serverMetrics.validateTimeUnits(gates, labels);
    List<Diagnostic> blockingIssues = new ArrayList<>();
    List<Diagnostic> warningIssues = new ArrayList<>();
    (gates.stream().allMatch(Gate::isWarning) ? warningIssues : blockingIssues)
        .addAll(dataQualityIssues);
    List<GateResult> results = new ArrayList<>();
    for (Gate gate : gates) {
      List<GateResult> gateResults =
          gate.isServerMetricRule()
              ? serverMetrics.evaluateMetrics(gate, testRange)
              : gate.evaluateNonEmptyRows(labels);
      GateIssue issue = findIssue(gate, gateResults);
      if (issue != null) {
        (gate.isWarning() ? warningIssues : blockingIssues).add(issue);
      }
      if (gateResults.isEmpty()) {
        results.add(GateResult.createUndecided(gate));
      }
      gateResults.forEach(
          result -> results.add(dataQualityIssues.isEmpty() ? result : result.toUndecided()));
    }
    return new GateEvaluation(results, blockingIssues, warningIssues);
  }

  private @Nullable GateIssue findIssue(Gate gate, List<GateResult> results) {
    if (gate.isServerMetricRule()) {
      return serverMetrics.findIssue(gate, testRange);
    }
    if (results.isEmpty()) {
      return gate.describeEmptyScope(labels);
    }
    Phase phase = gate.getMetric().phase();
    if (phase != null && labels.selectTable(gate.getMetric()) == null) {
      return new GateIssue.MissingPhase(gate.getRule(), phase);
    }
    return results.stream()
        .filter(result -> result.status() == EvaluationStatus.UNDECIDED)
        .findFirst()
        .map(
            result ->
                new GateIssue.UndefinedMetric(gate.getRule(), result.label(), findCause(result)))
        .orElse(null);
  }

  private Cause findCause(GateResult result) {
    SampleStatistics netTotal = labels.netTotal();
    Metric metric = result.gate().getMetric();
    boolean isSuccessSubset = metric.subset() == Metric.Subset.SUCCESSES;
    if (result.label() == null && netTotal.getSampleCount() == 0) {
      return Cause.NO_REQUESTS;
    }
    if (result.gate().isLatencyUnmeasured(result.label(), labels)) {
      return Cause.NO_LATENCY;
    }
    if (result.gate().requiresOutcomes() && !netTotal.hasOutcomes()) {
      return Cause.NO_SUCCESS_COLUMN;
    }
    if (metric.unit() == MetricUnit.PER_SECOND) {
      return Cause.NO_DURATION;
    }
    boolean isMeanOfAll = metric.formula().equals(Metric.MEAN.formula()) && !isSuccessSubset;
    boolean requiresDistribution =
        metric.unit() == MetricUnit.SCORE || (metric.unit() == MetricUnit.MS && !isMeanOfAll);
    if (requiresDistribution && !netTotal.hasDistribution()) {
      return Cause.NO_DISTRIBUTION;
    }
    return isSuccessSubset ? Cause.NO_SUCCESSES : Cause.NO_SAMPLES;
  }
}
