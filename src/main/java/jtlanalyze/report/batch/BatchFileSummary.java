package jtlanalyze.report.batch;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.gate.GateEvaluation;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricRegistry;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.TimeRange;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.report.StatisticsJsonWriter;
import org.jspecify.annotations.Nullable;

/**
 * The summary that a batch retains for one result file.
 *
 * @param reportDirectory relative to the batch's output directory; null if the file has no report
 * @param totals null if the analysis failed
 * @param gateEvaluation the gate results; also contains the error message if the analysis failed
 * @param dataLosses the warnings about skipped rows and unread data
 */
public record BatchFileSummary(
    String name,
    @Nullable String reportDirectory,
    @Nullable Totals totals,
    GateEvaluation gateEvaluation,
    List<Diagnostic> warnings,
    List<Diagnostic> dataLosses) {

  /**
   * The total metrics of a file, without their source histograms.
   *
   * @param timeRange null if no sample has a timestamp
   * @param netTotalsByMetricKey the metric values of the net total
   * @param totalJson the "total" object of summary.json
   * @param netTotalJson the "netTotal" object of summary.json
   */
  public record Totals(
      @Nullable TimeRange timeRange,
      Map<String, Double> netTotalsByMetricKey,
      String totalJson,
      String netTotalJson) {}

  /** The error that prevented the analysis of a file. */
  private record ReadFailure(String reason) implements Diagnostic {
    @Override
    public String formatMessage() {
      return reason;
    }
  }

  public static BatchFileSummary of(
      String name,
      @Nullable String reportDirectory,
      Analysis analysis,
      GateEvaluation gateEvaluation) {
    Map<String, Double> netTotalsByMetricKey = new HashMap<>();
    Stream.concat(
            listMetrics(analysis.settings()).stream(),
            new MetricRegistry(analysis.settings()).listTrailingMetrics().stream())
        .forEach(
            metric ->
                netTotalsByMetricKey.put(
                    metric.key(), metric.computeValue(analysis.getNetTotal())));
    StatisticsJsonWriter statisticsWriter = new StatisticsJsonWriter(analysis.settings());
    Totals totals =
        new Totals(
            analysis.getRuns().getOverallRange(),
            netTotalsByMetricKey,
            toJson(statisticsWriter, analysis.getTotal()),
            toJson(statisticsWriter, analysis.getNetTotal()));
    return new BatchFileSummary(
        name,
        reportDirectory,
        totals,
        gateEvaluation,
        analysis.warnings(),
        analysis.inputSummary().listDataLosses());
  }

  public static BatchFileSummary createForError(String name, String reason) {
    return new BatchFileSummary(
        name,
        null,
        null,
        new GateEvaluation(List.of(), List.of(new ReadFailure(reason))),
        List.of(),
        List.of());
  }

  /** Returns the metrics that {@link #getNetTotalValue} supports, except the trailing metrics. */
  static List<Metric> listMetrics(AnalysisSettings settings) {
    return Stream.concat(
            new MetricRegistry(settings).listScalarMetrics().stream(),
            Metric.createPercentileMetrics(settings).stream())
        .toList();
  }

  public EvaluationStatus getStatus() {
    return gateEvaluation.blockingIssues().isEmpty()
        ? gateEvaluation.getStatus()
        : EvaluationStatus.UNDECIDED;
  }

  /** Returns the status identifier used by all output formats. */
  String getStatusKey() {
    return switch (getStatus()) {
      case PASSED -> "ok";
      case FAILED -> "failed";
      case UNDECIDED -> "error";
    };
  }

  public @Nullable TimeRange getTimeRange() {
    return totals == null ? null : totals.timeRange;
  }

  /** Returns the value of {@code metric} for the net total, or NaN if it is unavailable. */
  double getNetTotalValue(Metric metric) {
    return totals == null
        ? Double.NaN
        : totals.netTotalsByMetricKey.getOrDefault(metric.key(), Double.NaN);
  }

  private static String toJson(StatisticsJsonWriter statisticsWriter, SampleStatistics statistics) {
    StringWriter buffer = new StringWriter();
    try {
      JsonOutput.renderLine(json -> statisticsWriter.writeFields(json, statistics)).writeTo(buffer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return buffer.toString().strip();
  }
}
