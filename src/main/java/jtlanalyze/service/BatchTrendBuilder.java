package jtlanalyze.service;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.comparison.Comparison;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.comparison.RunClusterer;
import jtlanalyze.comparison.VerdictCriteria;
import jtlanalyze.concurrent.AsyncJob;
import jtlanalyze.model.TimeRange;
import jtlanalyze.output.ReportOutput;
import jtlanalyze.report.BatchRegression;
import jtlanalyze.report.FullReportWriter;
import jtlanalyze.report.batch.BatchFileSummary;
import jtlanalyze.report.batch.BatchHistory;
import jtlanalyze.report.batch.BatchRun;
import jtlanalyze.report.comparison.ComparisonReport;
import jtlanalyze.report.comparison.ReportContent;
import jtlanalyze.report.trend.TrendReport;
import jtlanalyze.trend.RunHistory;
import jtlanalyze.trend.Trend;
import jtlanalyze.trend.TrendAnalyzer;
import jtlanalyze.trend.TrendRun;
import org.jspecify.annotations.Nullable;

/**
 * Groups the runs of a batch by test, compares each with the previous run, and evaluates each
 * test's history. Writes the reports of the histories and of the comparisons that regressed.
 *
 * @param output null to write no files
 */
record BatchTrendBuilder(
    BatchRequest request, FullReportWriter reportWriter, @Nullable ReportOutput output) {
  /** The runs sorted by start time, and the histories sorted by test number. */
  record BatchTrends(List<BatchRun> runs, List<BatchHistory> histories) {}

  BatchTrends buildTrends(List<BatchFileAnalyzer.FileResult> results) {
    List<BatchFileAnalyzer.FileResult> sortedResults =
        results.stream()
            .filter(result -> result.file() != null)
            .sorted(Comparator.comparingLong(BatchTrendBuilder::getStartMs))
            .toList();
    RunClusterer runClusterer = new RunClusterer();
    Map<Integer, TrendRun> baselinesByTest = new HashMap<>();
    SortedMap<Integer, List<TrendRun>> runsByTest = new TreeMap<>();
    Map<String, String> linksByRunName = new HashMap<>();
    List<AsyncJob<BatchRun>> runJobs = new ArrayList<>();
    for (BatchFileAnalyzer.FileResult result : sortedResults) {
      BatchFileSummary file = requireNonNull(result.file());
      Supplier<RunSnapshot> snapshotSupplier = result.snapshotSupplier();
      if (snapshotSupplier == null) {
        runJobs.add(reportWriter.context().startJob(() -> new BatchRun(file, 0, null)));
        continue;
      }
      RunSnapshot snapshot = snapshotSupplier.get();
      TrendRun run = TrendRun.of(snapshot, snapshotSupplier);
      int testNumber = 1 + runClusterer.assignCluster(snapshot);
      runsByTest.computeIfAbsent(testNumber, unused -> new ArrayList<>()).add(run);
      linksByRunName.put(run.name(), "../../" + file.reportDirectory() + "/index.html");
      // A run with data quality issues is neither compared nor used as the next baseline.
      TrendRun baseline =
          createCriteria().findDataIssues(run.name(), run.metadata()).isEmpty()
              ? baselinesByTest.put(testNumber, run)
              : null;
      runJobs.add(
          reportWriter
              .context()
              .startJob(
                  () ->
                      new BatchRun(
                          file,
                          testNumber,
                          baseline == null
                              ? null
                              : compareRuns(baseline, run, file.reportDirectory()))));
    }
    List<BatchRun> runs = AsyncJob.awaitResults(runJobs);
    return new BatchTrends(
        runs,
        runsByTest.entrySet().stream()
            .filter(testEntry -> testEntry.getValue().size() >= Trend.MIN_RUN_COUNT)
            .map(
                testEntry ->
                    evaluateHistory(testEntry.getKey(), testEntry.getValue(), linksByRunName))
            .toList());
  }

  private BatchRun.PreviousRunComparison compareRuns(
      TrendRun baseline, TrendRun candidate, @Nullable String reportDirectory) {
    Comparison comparison =
        Comparison.of(
            baseline.snapshotSupplier().get(),
            candidate.snapshotSupplier().get(),
            createCriteria(),
            List.of());
    if (output != null && comparison.verdict().outcome() == ComparisonOutcome.REGRESSED) {
      new ComparisonReport(
              baseline.name() + " → " + candidate.name(),
              comparison,
              request.configuration().settings().zone(),
              request.configuration().settings().metadata())
          .writeAllFiles(
              reportWriter.context(),
              output.resolveSubdirectory(
                  reportDirectory + "/" + BatchRegression.COMPARISON_DIRECTORY),
              reportWriter.chartWriter(),
              selectContent());
    }
    return BatchRun.PreviousRunComparison.of(comparison);
  }

  private BatchHistory evaluateHistory(
      int testNumber, List<TrendRun> runs, Map<String, String> linksByRunName) {
    Trend trend =
        new TrendAnalyzer(reportWriter.context(), createCriteria())
            .analyzeHistory(RunHistory.of(runs, null, List.of(), createCriteria()), List.of());
    if (output == null) {
      return BatchHistory.of(testNumber, null, trend);
    }
    String reportDirectory = "trends/" + testNumber;
    new TrendReport(
            "Trend of test " + testNumber,
            trend,
            request.configuration().settings().zone(),
            request.configuration().settings().metadata(),
            linksByRunName)
        .writeAllFiles(
            reportWriter.context(),
            output.resolveSubdirectory(reportDirectory),
            reportWriter.chartWriter(),
            selectContent());
    return BatchHistory.of(testNumber, reportDirectory, trend);
  }

  /** A CI server that collects every junit.xml must not fail a batch for a regression. */
  private ReportContent selectContent() {
    return new ReportContent(!reportWriter.chartKinds().isEmpty(), false);
  }

  private VerdictCriteria createCriteria() {
    return new VerdictCriteria(
        request.tolerance(), request.configuration().malformedRowLimit(), Set.of());
  }

  private static long getStartMs(BatchFileAnalyzer.FileResult result) {
    TimeRange timeRange = requireNonNull(result.file()).getTimeRange();
    return timeRange == null ? Long.MAX_VALUE : timeRange.startMs();
  }
}
