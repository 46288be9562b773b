package jtlanalyze.service;

import java.util.ArrayList;
import java.util.List;
import jtlanalyze.comparison.Comparison;
import jtlanalyze.comparison.FilterReconciler;
import jtlanalyze.comparison.VerdictCriteria;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.ReportDirectory;
import jtlanalyze.report.comparison.ComparisonReport;
import jtlanalyze.report.comparison.ReportContent;

/** Compares a candidate with a baseline and writes the report. */
public record ComparisonService(ExecutionContext context, ProgressListener listener) {
  public ServiceResult<ComparisonReport> compare(ComparisonRequest request) {
    AnalysisConfiguration configuration = request.configuration();
    try (ReportDirectory directory = request.reportOptions().openDirectory(context)) {
      TestLoader loader = new TestLoader(context, configuration, listener);
      ComparisonInput baseline =
          ComparisonInput.read(request.baseline(), loader)
              .applyFilter(configuration.sampleFilter());
      ComparisonInput candidate =
          ComparisonInput.read(request.candidate(), loader)
              .applyFilter(configuration.sampleFilter());
      List<Diagnostic> warnings = new ArrayList<>(baseline.warnings());
      warnings.addAll(candidate.warnings());
      FilterReconciler.validateSameFilters(
          baseline.snapshot(),
          candidate.snapshot(),
          baseline.isFromSummary() && candidate.isFromSummary(),
          warnings);
      Comparison comparison =
          Comparison.of(
              baseline.snapshot(),
              candidate.snapshot(),
              new VerdictCriteria(
                  request.tolerance(), configuration.malformedRowLimit(), request.allowedReasons()),
              warnings);
      ComparisonReport report =
          new ComparisonReport(
              request.resolveTitle(),
              comparison,
              configuration.settings().zone(),
              configuration.settings().metadata());
      ChartFileWriter chartWriter = new ChartFileWriter(request.reportOptions().chartSize());
      if (directory != null) {
        report.writeAllFiles(
            context,
            directory,
            chartWriter,
            new ReportContent(!request.reportOptions().chartKinds().isEmpty(), true));
        directory.commit();
      }
      return new ServiceResult<>(report, request.reportOptions().createPageOptions(chartWriter));
    }
  }
}
