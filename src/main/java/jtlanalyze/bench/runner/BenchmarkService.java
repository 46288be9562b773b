package jtlanalyze.bench.runner;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import jtlanalyze.chart.ChartSize;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.ReportDirectory;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.TextStyle;
import org.jspecify.annotations.Nullable;

/** Runs the benchmarks of one request and writes their report. */
public final class BenchmarkService implements AutoCloseable {
  private final BenchmarkListener listener;
  private final @Nullable ReportDirectory reportDirectory;
  private final BenchmarkRunner runner;

  /** Opens the output directory, so that an invalid one is rejected before any benchmark runs. */
  public BenchmarkService(BenchmarkRequest request, BenchmarkListener listener) {
    this.listener = listener;
    Path outputDirectory = request.outputDirectory();
    reportDirectory =
        outputDirectory == null ? null : ReportDirectory.openDirectory(outputDirectory);
    runner = new BenchmarkRunner(request, listener);
  }

  /** Returns one result per selected benchmark. If all fail, the previous report is retained. */
  public List<BenchmarkResult> runBenchmarks() throws InterruptedException {
    List<BenchmarkResult> results;
    try {
      results = runner.runBenchmarks();
    } catch (IOException e) {
      throw new UserException("cannot run the benchmarks", e);
    }
    listener.onResults(results);
    if (reportDirectory != null
        && results.stream().anyMatch(BenchmarkResult.Success.class::isInstance)) {
      writeReport(results, reportDirectory);
    }
    return results;
  }

  /**
   * Terminates the running benchmark, and deletes temporary files and an uncommitted report.
   * Idempotent; may be called from another thread to cancel {@link #runBenchmarks}.
   */
  @Override
  public void close() {
    runner.close();
    if (reportDirectory != null) {
      reportDirectory.close();
    }
  }

  private void writeReport(List<BenchmarkResult> results, ReportDirectory directory) {
    directory.writeText(
        "report.txt",
        TextContent.of(BenchmarkTextRenderer.renderText(results, TextStyle.UNTRUNCATED)));
    directory.writeText("summary.json", BenchmarkJsonRenderer.renderJson(results));
    ChartFileWriter chartWriter = new ChartFileWriter(ChartSize.DEFAULT);
    BenchmarkChartFactory.createCharts(results)
        .forEach(chart -> chartWriter.writeChart(chart, directory));
    directory.commit();
    Optional.ofNullable(chartWriter.describeRenderFailure()).ifPresent(listener::onWarning);
    listener.onReportWritten(directory.getPath());
  }
}
