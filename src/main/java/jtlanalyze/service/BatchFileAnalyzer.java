package jtlanalyze.service;

import java.io.IOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.OptionalAggregation;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.baseline.RunSnapshotStore;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.concurrent.SectionProfiler;
import jtlanalyze.diagnosis.DiagnosisOptions;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.gate.GateEvaluation;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.UnsupportedFormatException;
import jtlanalyze.input.archive.InputEntry;
import jtlanalyze.model.DataLoss;
import jtlanalyze.model.SampleField;
import jtlanalyze.output.ReportOutput;
import jtlanalyze.report.AnalysisReport;
import jtlanalyze.report.BatchRegression;
import jtlanalyze.report.FullReportWriter;
import jtlanalyze.report.batch.BatchFileSummary;
import jtlanalyze.report.batch.BatchReport;
import jtlanalyze.report.batch.BatchRun;
import org.jspecify.annotations.Nullable;

/** Analyzes the files of a batch independently and in parallel, retaining only the index data. */
final class BatchFileAnalyzer {
  /** Peak heap per file, excluding labels: packed samples, I/O buffers and chart images. */
  private static final long BYTES_PER_WORKER = 256L << 20;

  /**
   * The result for one candidate file. At most one of {@code file} and {@code skippedFile} is
   * non-null; both are null for an unrelated file.
   *
   * @param snapshotSupplier null if the file is excluded from trends
   */
  record FileResult(
      @Nullable BatchFileSummary file,
      @Nullable Supplier<RunSnapshot> snapshotSupplier,
      BatchReport.@Nullable SkippedFile skippedFile) {}

  private final BatchRequest request;
  private final FullReportWriter reportWriter;
  private final @Nullable ReportOutput reportDirectory;
  private final RunSnapshotStore snapshotStore;
  private final ProgressListener listener;
  private final Map<String, BatchRegression> regressionsByFileName = new HashMap<>();

  BatchFileAnalyzer(
      BatchRequest request,
      FullReportWriter reportWriter,
      @Nullable ReportOutput reportDirectory,
      RunSnapshotStore snapshotStore,
      ProgressListener listener) {
    this.request = request;
    this.reportWriter = reportWriter;
    this.reportDirectory = reportDirectory;
    this.snapshotStore = snapshotStore;
    this.listener = listener;
  }

  /** Returns one result per element of {@code candidates}, in the same order. */
  List<FileResult> analyzeFiles(List<CandidateFile> candidates) {
    ReadOptions readOptions = request.configuration().readOptions();
    long maxWorkersForHeap = Math.max(1, Runtime.getRuntime().maxMemory() / BYTES_PER_WORKER);
    int workerCount = (int) Math.min(readOptions.threadCount(), maxWorkersForHeap);
    // With fewer files than workers, the remaining threads are used as reader threads.
    int readerThreadCount =
        readOptions.threadCount() / Math.min(workerCount, Math.max(1, candidates.size()));
    TestLoader loader =
        new TestLoader(
            reportWriter.context(),
            request
                .configuration()
                .withReadOptions(
                    readOptions.withParallelism(
                        Math.max(1, readerThreadCount), readOptions.blockBytes())),
            ProgressListener.NONE);
    Map<CandidateFile, FileResult> results = new ConcurrentHashMap<>();
    // A separate context bounds the number of files in memory by workerCount.
    try (ExecutionContext workers = new ExecutionContext(workerCount, SectionProfiler.NO_OP)) {
      BatchDuplicateFinder.findSkipReasons(candidates, readOptions, reportWriter.context())
          .forEach(
              (candidate, reason) ->
                  results.put(candidate, createSkippedResult(candidate.name(), reason)));
      AtomicInteger startedCount = new AtomicInteger(results.size());
      List<CandidateFile> remainingCandidates =
          candidates.stream().filter(candidate -> !results.containsKey(candidate)).toList();
      workers.mapInParallel(
          CandidateFile.groupByPass(remainingCandidates, workerCount),
          group -> {
            CandidateFile.readEntries(
                    group,
                    (candidate, entry) -> {
                      listener.onFileStart(startedCount.incrementAndGet(), candidates.size());
                      results.put(candidate, tryAnalyzeFile(candidate, entry, loader));
                    })
                .forEach(
                    (candidate, message) ->
                        results.put(candidate, createErrorResult(candidate.name(), message)));
            return group;
          });
      return candidates.stream().map(results::get).toList();
    } finally {
      listener.onReadEnd();
    }
  }

  /**
   * Analyzes the regressed {@code runs} again, to replace their reports with reports that include
   * the regression. A regression is known only after all files are read, and retaining each
   * analysis until then would require unbounded memory.
   */
  void rewriteRegressedReports(List<CandidateFile> candidates, List<BatchRun> runs) {
    for (BatchRun run : runs) {
      BatchRun.PreviousRunComparison comparison = run.previousRunComparison();
      if (reportDirectory != null && comparison != null && run.hasRegressed()) {
        regressionsByFileName.put(
            run.file().name(),
            new BatchRegression(comparison.previousRunName(), comparison.regressionDetails()));
      }
    }
    if (!regressionsByFileName.isEmpty()) {
      analyzeFiles(
          candidates.stream()
              .filter(candidate -> regressionsByFileName.containsKey(candidate.name()))
              .toList());
    }
  }

  private FileResult tryAnalyzeFile(CandidateFile candidate, InputEntry entry, TestLoader loader)
      throws IOException {
    String fileName = candidate.name();
    try {
      if (entry.isBlank()) {
        throw UnsupportedFormatException.createForUnrelatedFormat(
            fileName, "is empty: it has no samples.");
      }
      return analyzeFile(candidate, entry, loader);
    } catch (UserException e) {
      return classifyRejectedFile(candidate, entry, e);
    } catch (OutOfMemoryError e) {
      return createErrorResult(
          fileName,
          "out of memory. Specify --threads 1, or increase the heap, as in JTL_ANALYZE_OPTS=-Xmx4g.");
    } catch (RuntimeException e) {
      listener.onInternalError(e);
      return createErrorResult(
          fileName,
          "an internal error in jtl-analyze. Please report it with the trace on standard error.");
    }
  }

  private static FileResult classifyRejectedFile(
      CandidateFile candidate, InputEntry entry, UserException rejection) throws IOException {
    String fileName = candidate.name();
    String reason = String.valueOf(rejection.getMessage());
    DataLoss dataLoss = entry.findLossInUnrecognizedContent();
    if (dataLoss != null) {
      return createErrorResult(fileName, dataLoss.formatMessage());
    }
    if (rejection instanceof UnsupportedFormatException formatException) {
      if (formatException.isSimilarFormat()) {
        return createSkippedResult(fileName, reason);
      }
      return candidate.mustContainResults()
          ? createErrorResult(fileName, reason)
          : new FileResult(null, null, null);
    }
    return candidate.mustContainResults()
            || entry.isLikelyResultFile()
            || rejection.getCause() instanceof IOException
        ? createErrorResult(fileName, reason)
        : createSkippedResult(
            fileName,
            fileName
                + " resembles results, but cannot be parsed. For the cause, analyze it alone.");
  }

  private FileResult analyzeFile(CandidateFile candidate, InputEntry entry, TestLoader loader) {
    String fileName = candidate.name();
    List<InputSource> inputs = List.of(entry.toInputSource());
    // Only a file's own report shows its diagnosis and findings.
    DiagnosedTest test =
        reportDirectory == null
            ? null
            : DiagnosedTest.loadTest(
                loader,
                inputs,
                EnumSet.allOf(OptionalAggregation.class),
                DiagnosisOptions.DEFAULT,
                List.of());
    Analysis analysis =
        test == null
            ? loader.analyzeInputs(inputs, EnumSet.of(OptionalAggregation.BASELINE))
            : test.analysis();
    if (!candidate.mustContainResults()
        && !analysis.hasColumn(SampleField.LABEL)
        && !analysis.hasColumn(SampleField.SUCCESS)) {
      return createSkippedResult(
          fileName,
          fileName
              + " has an elapsed column, but neither label nor success. If it contains results, name it *.jtl.");
    }
    GateEvaluation gateEvaluation = evaluateGates(analysis);
    if (test != null && reportDirectory != null) {
      BatchRegression regression = regressionsByFileName.get(fileName);
      reportWriter.writeReport(
          new AnalysisReport(
              fileName,
              analysis,
              test.diagnosis(),
              gateEvaluation,
              AnalysisReport.DEFAULT_JMETER_PERCENTILES,
              regression == null ? test.findings() : regression.prependTo(test.findings())),
          reportDirectory.resolveSubdirectory(candidate.reportDirectory()));
    }
    return new FileResult(
        BatchFileSummary.of(
            fileName,
            reportDirectory == null ? null : candidate.reportDirectory(),
            analysis,
            gateEvaluation),
        analysis.getRuns().getOverallRange() == null
            ? null
            : snapshotStore.storeSnapshot(RunSnapshot.of(fileName, analysis)),
        null);
  }

  /** Unread data makes a file an error even without gates. */
  private GateEvaluation evaluateGates(Analysis analysis) {
    GateEvaluation evaluation =
        GateEvaluation.of(request.gates(), analysis, request.configuration().malformedRowLimit());
    if (evaluation.hasGates()) {
      return evaluation;
    }
    return new GateEvaluation(
        evaluation.results(),
        analysis.inputSummary().listDataLosses().stream()
            .filter(
                loss ->
                    loss instanceof DataLoss dataLoss && dataLoss.type() == DataLoss.Type.UNREAD)
            .toList(),
        evaluation.warningIssues());
  }

  private static FileResult createSkippedResult(String fileName, String reason) {
    return new FileResult(null, null, new BatchReport.SkippedFile(fileName, reason));
  }

  private static FileResult createErrorResult(String fileName, String reason) {
    return new FileResult(BatchFileSummary.createForError(fileName, reason), null, null);
  }
}
