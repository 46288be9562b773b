package jtlanalyze.service;

import java.util.List;
import java.util.Objects;
import jtlanalyze.baseline.RunSnapshotStore;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.output.ReportDirectory;
import jtlanalyze.report.FullReportWriter;
import jtlanalyze.report.batch.BatchReport;

/** Analyzes many result files separately, and writes their reports and an index with trends. */
public record BatchService(ExecutionContext context, ProgressListener listener) {
  /** Returns a report without runs, and writes nothing, if no result file is found. */
  public ServiceResult<BatchReport> analyzeBatch(BatchRequest request) {
    List<CandidateFile> candidates =
        InputFileScanner.findCandidates(context, request.rootPaths(), request.globFilter());
    try (ReportDirectory directory = request.reportOptions().openDirectory(context);
        RunSnapshotStore snapshotStore = new RunSnapshotStore()) {
      FullReportWriter writer = request.reportOptions().createReportWriter(context);
      BatchFileAnalyzer analyzer =
          new BatchFileAnalyzer(request, writer, directory, snapshotStore, listener);
      List<BatchFileAnalyzer.FileResult> results = analyzer.analyzeFiles(candidates);
      BatchTrendBuilder.BatchTrends trends =
          new BatchTrendBuilder(request, writer, directory).buildTrends(results);
      analyzer.rewriteRegressedReports(candidates, trends.runs());
      BatchReport report =
          new BatchReport(
              request.resolveTitle(),
              request.configuration().settings(),
              trends.runs(),
              trends.histories(),
              results.stream()
                  .map(BatchFileAnalyzer.FileResult::skippedFile)
                  .filter(Objects::nonNull)
                  .toList());
      if (directory != null && !report.runs().isEmpty()) {
        report.writeAllFiles(
            context, directory, writer.chartKinds().isEmpty() ? null : writer.chartWriter());
        directory.commit();
      }
      return new ServiceResult<>(
          report, request.reportOptions().createPageOptions(writer.chartWriter()));
    }
  }
}
