package jtlanalyze.diagnosis;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.GroupByAggregator;
import jtlanalyze.concurrent.AsyncJob;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnosis.load.LoadStep;
import jtlanalyze.diagnosis.load.LoadStepAnalyzer;
import jtlanalyze.diagnosis.rate.TargetRateEvaluator;
import jtlanalyze.diagnosis.sample.ErrorOccurrences;
import jtlanalyze.diagnosis.sample.SampleRecord;
import jtlanalyze.diagnosis.sample.SlowestSampleFinder;
import jtlanalyze.diagnosis.timing.PhaseTimes;
import jtlanalyze.diagnosis.timing.TransactionChild;
import jtlanalyze.diagnosis.timing.TransactionChildFinder;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.gate.Gate;
import jtlanalyze.gate.GateEvaluator;
import jtlanalyze.gate.GateIssue;
import jtlanalyze.gate.ServerMetricEvaluator;
import jtlanalyze.metric.Breakdown;
import jtlanalyze.metric.Population;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.model.TimeRange;
import jtlanalyze.store.ChunkAggregator;
import jtlanalyze.store.FilteredSamples;

/** Computes a {@link Diagnosis}. The scans are independent and run in parallel. */
public record Diagnoser(
    ExecutionContext context,
    FilteredSamples samples,
    Analysis analysis,
    DiagnosisOptions options) {
  /** Diagnoses the test. {@code serverMetrics} may extend beyond it. */
  public Diagnosis computeDiagnosis(List<ServerMetric> serverMetrics) {
    ServerMetricEvaluator serverMetricEvaluator = new ServerMetricEvaluator(serverMetrics);
    validateRules(serverMetricEvaluator);
    GroupByAggregator aggregator =
        new GroupByAggregator(context, samples, analysis.inputSummary().getCommonColumns());
    LoadStepAnalyzer stepAnalyzer =
        new LoadStepAnalyzer(aggregator, analysis, options.sloRules(), serverMetricEvaluator);
    // The longest job starts first.
    AsyncJob<List<LoadStep>> stepsJob =
        context.startJob(() -> stepAnalyzer.computeSteps(options.stepDurationMs()));
    AsyncJob<Map<LabelKey, List<TransactionChild>>> childrenJob =
        context.startJob(() -> TransactionChildFinder.findChildren(samples, analysis.labelTable()));

    AsyncJob<Map<String, Breakdown<String>>> breakdownJob =
        context.startJob(
            () ->
                new ColumnBreakdownBuilder(aggregator).buildBreakdowns(options.breakdownColumns()));
    boolean hasDistribution = analysis.getNetTotal().hasDistribution();
    ChunkAggregator<List<SampleRecord>> slowestAggregator =
        SlowestSampleFinder.createAggregator(samples, hasDistribution ? options.slowestCount() : 0);
    ChunkAggregator<Map<String, ErrorOccurrences>> errorAggregator =
        ErrorOccurrences.createAggregator(
            samples,
            analysis.settings().population() == Population.NET
                ? samples.countInNetTotal()
                : samples.countInTotal());
    ChunkAggregator<Map<LabelKey, PhaseTimes>> phaseAggregator =
        PhaseTimes.createAggregator(samples);
    samples.table().runAggregators(List.of(slowestAggregator, errorAggregator, phaseAggregator));

    AsyncJob.runPendingJobs(List.of(childrenJob, breakdownJob));
    List<LoadStep> steps = stepsJob.awaitResult();
    return new Diagnosis(
        options,
        steps,
        stepAnalyzer.estimateCapacity(steps),
        breakdownJob.awaitResult(),
        slowestAggregator.computeResult(),
        errorAggregator.computeResult(),
        analysis.hasColumn(SampleField.LATENCY) ? phaseAggregator.computeResult() : Map.of(),
        childrenJob.awaitResult(),
        restrictToTest(serverMetrics),
        new TargetRateEvaluator(samples, analysis).evaluateTargets(options.targetRates()));
  }

  private void validateRules(ServerMetricEvaluator serverMetricEvaluator) {

    GateEvaluator evaluator =
        new GateEvaluator(
            analysis.labelTable(), serverMetricEvaluator, analysis.getRuns().getOverallRange());
    for (Gate rule :
        Stream.concat(options.sloRules().stream(), options.targetRates().stream()).toList()) {
      for (Diagnostic issue : evaluator.evaluateGates(List.of(rule), List.of()).blockingIssues()) {
        // A metric that is undefined for one label or step does not prevent reporting the others.
        if (!(issue instanceof GateIssue.UndefinedMetric)) {
          throw new UserException(issue.formatMessage());
        }
      }
    }
  }

  private List<ServerMetric> restrictToTest(List<ServerMetric> serverMetrics) {
    TimeRange testRange = analysis.getRuns().getOverallRange();
    // A reading at the start of the test's first second belongs to it.
    return testRange == null
        ? List.of()
        : serverMetrics.stream()
            .map(
                metric ->
                    metric.sliceByTime(
                        new TimeRange(testRange.startMs() / 1000 * 1000, testRange.endMs())))
            .filter(metric -> !metric.isEmpty())
            .toList();
  }
}
