package jtlanalyze.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jtlanalyze.baseline.RunSnapshotStore;
import jtlanalyze.comparison.FilterReconciler;
import jtlanalyze.comparison.VerdictCriteria;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.ReportDirectory;
import jtlanalyze.report.comparison.ReportContent;
import jtlanalyze.report.trend.TrendReport;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.trend.RunHistory;
import jtlanalyze.trend.Trend;
import jtlanalyze.trend.TrendAnalyzer;
import jtlanalyze.trend.TrendRun;
import org.jspecify.annotations.Nullable;

/** Evaluates a history of runs and writes the report. */
public record TrendService(ExecutionContext context, ProgressListener listener) {
  public ServiceResult<TrendReport> analyzeTrend(TrendRequest request) {
    AnalysisConfiguration configuration = request.configuration();
    ReportOptions reportOptions = request.reportOptions();
    List<TrendInputScanner.RunFile> files = TrendInputScanner.findRunFiles(request.paths());
    files.forEach(
        file ->
            ComparisonRequest.rejectInputInOutputDirectory(
                file.input(), reportOptions.outputDirectory()));
    try (ReportDirectory directory = reportOptions.openDirectory(context);
        RunSnapshotStore snapshotStore = new RunSnapshotStore()) {
      TrendRunReader reader =
          new TrendRunReader(new TestLoader(context, configuration, listener), snapshotStore);
      Trend trend = computeTrend(request, reader.readFiles(files));
      TrendReport report =
          new TrendReport(
              request.resolveTitle(),
              trend,
              configuration.settings().zone(),
              configuration.settings().metadata(),
              createLinks(trend, reportOptions.outputDirectory()));
      ChartFileWriter chartWriter = new ChartFileWriter(reportOptions.chartSize());
      if (directory != null) {
        report.writeAllFiles(
            context,
            directory,
            chartWriter,
            new ReportContent(!reportOptions.chartKinds().isEmpty(), true));
        directory.commit();
      }
      return new ServiceResult<>(report, reportOptions.createPageOptions(chartWriter));
    }
  }

  private Trend computeTrend(TrendRequest request, List<TrendRunReader.ReadResult> results) {
    List<TrendRun> runs =
        results.stream().map(TrendRunReader.ReadResult::run).filter(Objects::nonNull).toList();
    List<Diagnostic> failures =
        results.stream().map(TrendRunReader.ReadResult::failure).filter(Objects::nonNull).toList();
    if (runs.isEmpty()) {
      throw new UserException(
          failures.isEmpty()
              ? "no summary or result file in "
                  + request.paths().stream().map(Path::toString).collect(joining(", "))
                  + "."
              : failures.get(0).formatMessage());
    }
    VerdictCriteria criteria =
        new VerdictCriteria(
            request.tolerance(),
            request.configuration().malformedRowLimit(),
            request.allowedReasons());
    Path sincePath = request.sincePath();
    RunHistory history =
        RunHistory.of(
            runs, sincePath == null ? null : findRun(runs, sincePath), failures, criteria);
    TrendRun latestRun = history.getLatestRun();
    FilterReconciler.validateApplicable(
        request.configuration().sampleFilter(), latestRun.name(), latestRun.filters());
    return new TrendAnalyzer(context, criteria)
        .analyzeHistory(
            history,
            results.stream()
                .filter(result -> latestRun.equals(result.run()))
                .flatMap(result -> result.warnings().stream())
                .toList());
  }

  /** Finds the run at {@code sincePath}, or else the only one whose path ends with it. */
  private static TrendRun findRun(List<TrendRun> runs, Path sincePath) {
    Path sinceFile = toRealPath(TrendInputScanner.resolveRunFile(sincePath));
    List<TrendRun> matches =
        runs.stream()
            .filter(run -> toRealPath(Path.of(run.name())).equals(sinceFile))
            .limit(1)
            .toList();
    if (matches.isEmpty()) {
      Path summaryPath = sincePath.resolve(TrendInputScanner.SUMMARY_FILE_NAME);
      matches =
          runs.stream()
              .filter(
                  run ->
                      Path.of(run.name()).endsWith(sincePath)
                          || Path.of(run.name()).endsWith(summaryPath))
              .toList();
    }
    if (matches.size() != 1) {
      throw new UserException(
          "--since "
              + sincePath
              + " matches "
              + NumberFormatter.formatCount(matches.size(), "run")
              + " of the history. Specify the path of one run.");
    }
    return matches.get(0);
  }

  /** Links each run to its report's page or, without one, to its file. */
  private static Map<String, String> createLinks(Trend trend, @Nullable Path outputDirectory) {
    Path pageDirectory =
        requireNonNullElse(outputDirectory, Path.of("")).toAbsolutePath().normalize();
    Map<String, String> linksByRunName = new HashMap<>();
    for (Trend.RunTotals totals : trend.runs()) {
      Path file = Path.of(totals.run().name()).toAbsolutePath().normalize();
      Path page = file.resolveSibling("index.html");
      Path target =
          file.endsWith(TrendInputScanner.SUMMARY_FILE_NAME) && Files.isRegularFile(page)
              ? page
              : file;
      if (Objects.equals(target.getRoot(), pageDirectory.getRoot())) {
        List<String> segments = new ArrayList<>();
        pageDirectory
            .relativize(target)
            .forEach(
                segment ->
                    segments.add(URLEncoder.encode(segment.toString(), UTF_8).replace("+", "%20")));
        linksByRunName.put(totals.run().name(), String.join("/", segments));
      }
    }
    return linksByRunName;
  }

  private static Path toRealPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      // A file that does not exist is still identified by its absolute path.
      return path.toAbsolutePath().normalize();
    }
  }
}
