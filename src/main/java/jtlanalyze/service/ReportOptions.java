package jtlanalyze.service;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import jtlanalyze.chart.ChartSize;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.output.ChartFileWriter;
import jtlanalyze.output.ReportDirectory;
import jtlanalyze.output.html.PageOptions;
import jtlanalyze.report.FullReportWriter;
import jtlanalyze.report.chart.ChartKind;
import org.jspecify.annotations.Nullable;

/**
 * The report directory to write, and the charts of the report.
 *
 * @param outputDirectory null to write no files
 * @param chartKinds the charts of each test's report; empty for none
 * @param replacesJmeterDashboard whether to replace a JMeter dashboard in {@code outputDirectory}
 * @param rendersPage whether the caller renders the result as an HTML page, which needs chart data
 */
public record ReportOptions(
    @Nullable Path outputDirectory,
    Set<ChartKind> chartKinds,
    ChartSize chartSize,
    boolean replacesJmeterDashboard,
    boolean rendersPage) {
  public ReportOptions {
    chartKinds = Collections.unmodifiableSet(new TreeSet<>(chartKinds));
  }

  public ReportOptions(
      @Nullable Path outputDirectory, Set<ChartKind> chartKinds, ChartSize chartSize) {
    this(outputDirectory, chartKinds, chartSize, false, false);
  }

  public ReportOptions withJmeterDashboardReplacement(boolean isEnabled) {
    return new ReportOptions(outputDirectory, chartKinds, chartSize, isEnabled, rendersPage);
  }

  public ReportOptions withPageRendering(boolean isEnabled) {
    return new ReportOptions(
        outputDirectory, chartKinds, chartSize, replacesJmeterDashboard, isEnabled);
  }

  boolean requiresChartData() {
    return outputDirectory != null || rendersPage;
  }

  PageOptions createPageOptions(ChartFileWriter chartWriter) {
    return new PageOptions(
        chartWriter, chartKinds.stream().map(ChartKind::toString).collect(toSet()));
  }

  /** Opens {@code outputDirectory}, if any. Canceling {@code context} discards its staged files. */
  @Nullable ReportDirectory openDirectory(ExecutionContext context) {
    if (outputDirectory == null) {
      return null;
    }
    ReportDirectory directory =
        ReportDirectory.openDirectory(outputDirectory, replacesJmeterDashboard);
    context.addCancelAction(directory::close);
    return directory;
  }

  /** Creates a writer, and starts to load the graphics classes if charts are required. */
  FullReportWriter createReportWriter(ExecutionContext context) {
    FullReportWriter writer =
        new FullReportWriter(
            context,
            chartKinds,
            new ChartFileWriter(chartSize, rendersPage && outputDirectory != null));
    if (requiresChartData()) {
      writer.preloadChartRenderer();
    }
    return writer;
  }
}
