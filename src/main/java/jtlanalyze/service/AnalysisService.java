package jtlanalyze.service;

import jtlanalyze.analysis.Analysis;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.gate.GateEvaluation;
import jtlanalyze.gate.GateEvaluator;
import jtlanalyze.gate.TransactionCoverageChecker;
import jtlanalyze.output.ReportDirectory;
import jtlanalyze.report.AnalysisReport;
import jtlanalyze.report.FullReportWriter;

/** Analyzes one test, evaluates its gates and writes its report. */
public record AnalysisService(ExecutionContext context, ProgressListener listener) {
  public ServiceResult<AnalysisReport> analyze(AnalysisRequest request) {
    try (ReportDirectory directory = request.reportOptions().openDirectory(context)) {
      FullReportWriter writer = request.reportOptions().createReportWriter(context);
      DiagnosedTest test =
          DiagnosedTest.loadTest(
              new TestLoader(context, request.configuration(), listener),
              request.inputs(),
              request.selectAggregations(),
              request.diagnosisOptions(),
              request.metricInputs());
      Analysis analysis = test.analysis();
      GateEvaluation gateEvaluation =
          new TransactionCoverageChecker(analysis.labelTable(), analysis.filter())
              .checkEvaluation(
                  new GateEvaluator(
                          analysis.labelTable(),
                          test.serverMetricEvaluator(),
                          analysis.getRuns().getOverallRange())
                      .evaluateGates(
                          request.gates(),
                          analysis
                              .dataQuality()
                              .findBlockingIssues(request.configuration().malformedRowLimit())));
      AnalysisReport report =
          new AnalysisReport(
              request.resolveTitle(),
              analysis,
              test.diagnosis(),
              gateEvaluation,
              request.jmeterPercentiles(),
              test.findings());
      if (directory != null) {
        context.getProfiler().runSection("write", () -> writer.writeReport(report, directory));
        directory.commit();
      }
      return new ServiceResult<>(
          report, request.reportOptions().createPageOptions(writer.chartWriter()));
    }
  }
}
