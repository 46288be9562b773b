package jtlanalyze.service;

import java.util.List;
import java.util.Set;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.Analyzer;
import jtlanalyze.analysis.OptionalAggregation;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnosis.Diagnoser;
import jtlanalyze.diagnosis.Diagnosis;
import jtlanalyze.diagnosis.DiagnosisOptions;
import jtlanalyze.finding.Findings;
import jtlanalyze.gate.ServerMetricEvaluator;
import jtlanalyze.input.InputSource;
import jtlanalyze.model.ServerMetric;

/** The results that are computed from the samples of one test while its store is open. */
record DiagnosedTest(
    Analysis analysis,
    Diagnosis diagnosis,
    Findings findings,
    ServerMetricEvaluator serverMetricEvaluator) {
  static DiagnosedTest loadTest(
      TestLoader loader,
      List<InputSource> inputs,
      Set<OptionalAggregation> aggregations,
      DiagnosisOptions options,
      List<InputSource> metricInputs) {
    ExecutionContext context = loader.context();
    ServerMetricLoader metricLoader =
        new ServerMetricLoader(metricInputs, loader.configuration().readOptions(), context);
    return loader.loadSamples(
        inputs,
        (samples, inputSummary) -> {
          Analysis analysis =
              new Analyzer(context, samples, inputSummary, loader.configuration().settings())
                  .analyze(aggregations);
          List<ServerMetric> serverMetrics =
              metricLoader.mergeMetrics(
                  samples.serverMetrics(),
                  analysis.getRuns().getOverallRange(),
                  analysis.settings().zone());
          Diagnosis diagnosis =
              new Diagnoser(context, samples, analysis, options).computeDiagnosis(serverMetrics);
          return new DiagnosedTest(
              analysis,
              diagnosis,
              Findings.of(analysis, diagnosis, samples),
              new ServerMetricEvaluator(serverMetrics));
        });
  }
}
