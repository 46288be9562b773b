package jtlanalyze.report.chart;

import static jtlanalyze.model.SampleField.ALL_THREADS;
import static jtlanalyze.model.SampleField.BYTES;
import static jtlanalyze.model.SampleField.CONNECT;
import static jtlanalyze.model.SampleField.ELAPSED;
import static jtlanalyze.model.SampleField.GROUP_THREADS;
import static jtlanalyze.model.SampleField.LATENCY;
import static jtlanalyze.model.SampleField.RESPONSE_CODE;
import static jtlanalyze.model.SampleField.SUCCESS;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import jtlanalyze.analysis.SeriesBucketMatrix.Measure;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.Plot;
import jtlanalyze.model.SampleField;

/** The charts of a single-test report, in page order. */
@SuppressWarnings("ImmutableEnumChecker") // The plot factories are stateless.
public enum ChartKind {
  RESPONSE_TIME_VS_REQUESTS(
      "Response time vs requests",
      "Each point pools the seconds in which that many requests ended. A median that rises with the request count means that response time depends on the load.",
      context ->
          LoadPlotFactory.createRequestRatePlot(
              context, context.getAnalysis().requestRateLevels(), "Median response time (ms)"),
      ELAPSED),
  LOAD_STEPS(LoadStepChartFactory::createCharts),
  THROUGHPUT_VS_THREADS(
      "Throughput vs threads",
      "Throughput rises with the threads until a resource is saturated; additional threads then only increase queuing.",
      ThreadPlotFactory::createThroughputPlot,
      ALL_THREADS),
  RESPONSE_TIME_VS_THREADS(
      "Response time vs threads",
      "Flat lines mean spare capacity. Where they turn upward, requests have begun to queue.",
      ThreadPlotFactory::createResponseTimePlot,
      ALL_THREADS),
  BREAKDOWN(BreakdownChartFactory::createCharts),
  PHASES(
      "Response time by phase",
      "Connect is the network and TLS, server the time to the first byte, and download the rest of the response.",
      PhasePlotFactory::createPhasePlot,
      LATENCY),
  SERVER_METRICS(ServerMetricChartFactory::createCharts),
  PERCENTILES_OVER_TIME(
      "Percentiles over time",
      "Successful requests only. Upper percentiles that diverge from the median mean that only some requests are slow.",
      TimeSeriesPlotFactory::createPercentilePlot,
      ELAPSED),
  RESPONSE_TIME_OVER_TIME(
      "Response time over time",
      "Lines that rise together indicate a shared resource; a single rising line indicates a cause in that request.",
      context ->
          TimeSeriesPlotFactory.createMeanByLabelPlot(
              context, Measure.ELAPSED_MS, "Mean response time (ms)")),
  RESPONSE_TIME_HEATMAP(
      "Response time heat map",
      "The stronger a cell's color, the more requests took that long at that time. Two bands are two kinds of response, such as cache hits and misses.",
      DistributionPlotFactory::createHeatMapPlot,
      ELAPSED),
  RESPONSE_TIME_PERCENTILES(
      "Response time percentiles",
      "The percentage of samples that were at least this fast. The axis expands the tail: 90%, 99% and 99.9% are equally far apart.",
      DistributionPlotFactory::createPercentilePlot,
      ELAPSED),
  RESPONSE_TIME_DISTRIBUTION(
      "Response time distribution",
      "The sample count by response time. A second mode is a second kind of response.",
      DistributionPlotFactory::createHistogramPlot,
      ELAPSED),
  RESPONSE_TIME_OVERVIEW(
      "Response time overview",
      "Requests by the Apdex thresholds: satisfying, tolerable, too slow, or failed.",
      DistributionPlotFactory::createOverviewPlot,
      ELAPSED,
      SUCCESS),
  TOTAL_PER_SECOND(
      "Requests per second",
      "Requests by the time they ended. A success rate that plateaus or decreases as failures appear indicates overload.",
      TimeSeriesPlotFactory::createTotalRatePlot),
  ERRORS_OVER_TIME(
      "Errors over time",
      "Failures by error, including failed assertions. The errors are stacked, so the top edge is the failure rate.",
      CategoryPlotFactory::createErrorPlot,
      SUCCESS),
  TRANSACTIONS_PER_SECOND(
      "Samples per second by label",
      "Each label's successes. The mix should stay the same throughout; a label that falls to zero is blocked or failing.",
      TimeSeriesPlotFactory::createRateByLabelPlot),
  HITS_PER_SECOND(
      "Hits per second",
      "Requests by the time they started: the load that was offered.",
      TimeSeriesPlotFactory::createHitRatePlot),
  CODES_PER_SECOND(
      "Response codes per second",
      "Codes that mostly failed are red. The first to appear is usually nearest to the cause.",
      CategoryPlotFactory::createResponseCodePlot,
      RESPONSE_CODE),
  ACTIVE_THREADS(
      "Active threads",
      "The thread groups are stacked, so the top edge is the total thread count.",
      CategoryPlotFactory::createActiveThreadsPlot,
      GROUP_THREADS),
  LATENCY_OVER_TIME(
      "Latency over time",
      "The time to the first byte. Where it is far below the response time, the download accounts for the difference.",
      context ->
          TimeSeriesPlotFactory.createMeanByLabelPlot(
              context, Measure.LATENCY_MS, "Mean latency (ms)"),
      LATENCY),
  LATENCY_VS_REQUESTS(
      "Latency vs requests",
      "As response time vs requests, for the time to the first byte.",
      context ->
          LoadPlotFactory.createRequestRatePlot(
              context, context.getBreakdowns().latencyLevels(), "Median latency (ms)"),
      ELAPSED,
      LATENCY),
  CONNECT_TIME_OVER_TIME(
      "Connect time over time",
      "Near zero while connections are reused. An increase indicates the network, TLS or a full accept queue.",
      context ->
          TimeSeriesPlotFactory.createMeanByLabelPlot(
              context, Measure.CONNECT_MS, "Mean connect time (ms)"),
      CONNECT),
  BYTES_PER_SECOND(
      "Bytes per second",
      "A plateau while the load still rises may be the limit of a network link.",
      TimeSeriesPlotFactory::createByteRatePlot,
      BYTES);

  private final Function<ChartContext, List<Chart>> chartFactory;
  private final List<SampleField> requiredColumns;

  /** A kind whose number of charts depends on the test. Their names start with the kind's. */
  ChartKind(Function<ChartContext, List<Chart>> chartFactory) {
    this.chartFactory = chartFactory;
    requiredColumns = List.of();
  }

  ChartKind(
      String title,
      String description,
      Function<ChartContext, Plot> plotFactory,
      SampleField... requiredColumns) {
    chartFactory =
        context ->
            List.of(
                new Chart(
                    toString(),
                    title,
                    description,
                    plotFactory.apply(context).withNote(formatPopulationNote(context))));
    this.requiredColumns = List.of(requiredColumns);
  }

  /**
   * Returns the charts that have points; none if the results lack one of {@code requiredColumns}.
   */
  public List<Chart> createCharts(ChartContext context) {
    return requiredColumns.stream().allMatch(context.getAnalysis()::hasColumn)
        ? chartFactory.apply(context).stream().filter(chart -> !chart.plot().isEmpty()).toList()
        : List.of();
  }

  /** Returns the first of {@link #createCharts}. */
  public Optional<Chart> createChart(ChartContext context) {
    return createCharts(context).stream().findFirst();
  }

  /** Returns the kind for which {@link #toString} returns {@code name}. */
  public static Optional<ChartKind> findByName(String name) {
    return Arrays.stream(values()).filter(kind -> kind.toString().equals(name)).findFirst();
  }

  private String formatPopulationNote(ChartContext context) {
    return switch (this) {
      case RESPONSE_TIME_VS_REQUESTS, LATENCY_VS_REQUESTS, HITS_PER_SECOND ->
          context.formatJmeterNote();
      case PERCENTILES_OVER_TIME,
          RESPONSE_TIME_HEATMAP,
          RESPONSE_TIME_DISTRIBUTION,
          RESPONSE_TIME_OVERVIEW,
          TOTAL_PER_SECOND,
          ERRORS_OVER_TIME,
          CODES_PER_SECOND,
          BYTES_PER_SECOND ->
          context.formatPopulationNote();
      default -> "";
    };
  }

  /** Returns the name used in command-line options and file names. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
