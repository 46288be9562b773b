package jtlanalyze.report.trend;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.comparison.ComparedMetric;
import jtlanalyze.comparison.MetricChange;
import jtlanalyze.model.ReportMetadata;
import jtlanalyze.output.CsvOutput;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.report.comparison.ComparisonDataRenderer;
import jtlanalyze.report.comparison.VerdictRenderer;
import jtlanalyze.text.TimeFormatter;
import jtlanalyze.trend.MetricTrend;
import jtlanalyze.trend.Trend;
import jtlanalyze.trend.TrendChange;
import jtlanalyze.trend.TrendRow;

/** Renders a trend in the machine-readable formats: JSON, CSV and JUnit XML. */
final class TrendDataRenderer {
  private static final List<String> CSV_HEADER =
      List.of(
          "label",
          "kind",
          "verdict",
          "metric",
          "reference",
          "current",
          "change",
          "changeLow",
          "changeHigh",
          "metricVerdict",
          "lastChangeType",
          "lastChangeFile");

  private TrendDataRenderer() {}

  static TextContent renderJson(Trend trend, ReportMetadata metadata) {
    return JsonOutput.renderIndented(
        json -> {
          VerdictRenderer.writeJsonFields(json, trend.verdict(), trend.tolerance());
          JsonOutput.writeMetadata(json, metadata);
          json.writeStringField(
              "since", trend.sinceIndex() < 0 ? null : trend.getRunName(trend.sinceIndex()));
          JsonOutput.writeObjectArray(json, "runs", trend.runs(), totals -> writeRun(json, totals));
          JsonOutput.writeObjectArray(
              json,
              "skipped",
              trend.skippedRuns(),
              skippedRun -> {
                json.writeStringField("file", skippedRun.runName());
                json.writeStringField("reason", skippedRun.formatMessage());
              });
          JsonOutput.writeObject(json, "total", unused -> writeRow(json, trend, trend.netTotal()));
          JsonOutput.writeObjectArray(
              json, "labels", trend.labels(), row -> writeRow(json, trend, row));
        });
  }

  /** Renders one row per label and metric. */
  static TextContent renderCsv(Trend trend) {
    return CsvOutput.renderCsv(
        CSV_HEADER,
        csv -> {
          trend.labels().forEach(row -> writeRow(csv, trend, row));
          writeRow(csv, trend, trend.netTotal());
        });
  }

  static TextContent renderJunit(String title, Trend trend) {
    TrendTableFactory tableFactory = new TrendTableFactory(trend);
    return VerdictRenderer.renderJunit(
        title,
        trend.verdict(),
        "Trend",
        Stream.concat(Stream.of(trend.netTotal()), trend.labels().stream())
            .map(
                row ->
                    VerdictRenderer.createTestCase(
                        TrendTableFactory.formatRowName(row),
                        row.outcome(),
                        tableFactory.describeRow(row))));
  }

  private static void writeRun(JsonGenerator json, Trend.RunTotals totals) throws IOException {
    long startMs = totals.run().metadata().startMs();
    json.writeStringField("file", totals.run().name());
    json.writeStringField("start", startMs > 0 ? TimeFormatter.formatIsoInstant(startMs) : null);
    JsonOutput.writeNumber(json, "count", totals.requestCount());
    JsonOutput.writeNumber(json, ComparedMetric.THROUGHPUT.getKey(), totals.throughput());
    JsonOutput.writeNumber(json, ComparedMetric.MEDIAN.getKey(), totals.medianMs());
    JsonOutput.writeNumber(json, ComparedMetric.P95.getKey(), totals.p95Ms());
    JsonOutput.writeNumber(json, ComparedMetric.ERRORS.getKey(), totals.errorPercent());
  }

  private static void writeRow(JsonGenerator json, Trend trend, TrendRow row) throws IOException {
    VerdictRenderer.writeRowIdentity(json, row.label(), row.outcome());
    JsonOutput.writeObjectArray(
        json,
        "changes",
        row.listChanges(),
        change -> {
          json.writeStringField("type", change.type().getKey());
          json.writeNumberField("runIndex", change.runIndex());
          json.writeStringField("file", trend.getRunName(change.runIndex()));
          json.writeStringField("metric", change.levels().metric().getKey());
          writeLevels(json, "before", "after", change.levels());
        });
    for (MetricTrend metric : row.metrics()) {
      JsonOutput.writeObject(
          json,
          metric.series().getMetric().getKey(),
          unused -> {
            writeLevels(json, "reference", "current", metric.levels());
            json.writeStringField("verdict", metric.outcome().getKey());
          });
    }
  }

  private static void writeLevels(
      JsonGenerator json, String earlierKey, String laterKey, MetricChange levels)
      throws IOException {
    JsonOutput.writeNumber(json, earlierKey, levels.baseline());
    JsonOutput.writeNumber(json, laterKey, levels.candidate());
    ComparisonDataRenderer.writeEstimate(json, "change", "interval", levels.difference());
    JsonOutput.writeNumber(
        json,
        "changePercent",
        levels.baseline() > 0 ? 100 * levels.difference().value() / levels.baseline() : Double.NaN);
  }

  private static void writeRow(CsvOutput csv, Trend trend, TrendRow row) {
    for (MetricTrend metric : row.metrics()) {
      List<String> cells =
          new ArrayList<>(
              ComparisonDataRenderer.formatCsvCells(
                  row.label(), row.outcome(), metric.levels(), metric.outcome()));
      TrendChange lastChange =
          metric.changes().isEmpty() ? null : metric.changes().get(metric.changes().size() - 1);
      cells.add(lastChange == null ? "" : lastChange.type().getKey());
      cells.add(
          lastChange == null ? "" : CsvOutput.escapeText(trend.getRunName(lastChange.runIndex())));
      csv.writeRow(cells.toArray(String[]::new));
    }
  }
}
