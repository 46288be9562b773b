package jtlanalyze.report.comparison;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.comparison.ComparedMetric;
import jtlanalyze.comparison.ComparedRow;
import jtlanalyze.comparison.Comparison;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.comparison.MetricChange;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.ReportMetadata;
import jtlanalyze.output.CsvOutput;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.JunitReportRenderer;
import jtlanalyze.output.TextContent;
import jtlanalyze.stats.Estimate;
import org.jspecify.annotations.Nullable;

/** Renders a comparison in the machine-readable formats: JSON, CSV and JUnit XML. */
public final class ComparisonDataRenderer {
  private static final List<String> CSV_HEADER =
      List.of(
          "label",
          "kind",
          "verdict",
          "figure",
          "baseline",
          "candidate",
          "change",
          "changeLow",
          "changeHigh",
          "figureVerdict");

  private ComparisonDataRenderer() {}

  public static TextContent renderJson(Comparison comparison, ReportMetadata metadata) {

    return JsonOutput.renderIndented(
        json -> {
          VerdictRenderer.writeJsonFields(json, comparison.verdict(), comparison.tolerance());
          JsonOutput.writeMetadata(json, metadata);
          json.writeStringField("baseline", comparison.baseline().name());
          json.writeStringField("candidate", comparison.candidate().name());

          JsonOutput.writeObject(json, "total", unused -> writeRow(json, comparison.netTotal()));
          JsonOutput.writeObjectArray(
              json, "labels", comparison.labels(), row -> writeRow(json, row));
        });
  }

  /** Renders one row per label and metric. */
  public static TextContent renderCsv(Comparison comparison) {
    return CsvOutput.renderCsv(
        CSV_HEADER,
        csv -> {
          comparison.labels().forEach(row -> writeRow(csv, row));
          writeRow(csv, comparison.netTotal());
        });
  }

  /** Renders one test case per row. Inconclusive, added and removed rows are SKIPPED. */
  static TextContent renderJunit(String title, Comparison comparison) {
    return VerdictRenderer.renderJunit(
        title,
        comparison.verdict(),
        "Comparison",
        Stream.concat(Stream.of(comparison.netTotal()), comparison.labels().stream())
            .map(ComparisonDataRenderer::createTestCase));
  }

  private static JunitReportRenderer.TestCase createTestCase(ComparedRow row) {
    List<MetricChange> reportedChanges =
        row.findCausingChanges().isEmpty()
            ? List.of(row.getChange(ComparedMetric.MEDIAN))
            : row.findCausingChanges();
    return VerdictRenderer.createTestCase(
        ComparisonTableFactory.formatRowName(row),
        row.outcome(),
        reportedChanges.stream()
            .map(ComparisonTableFactory::describeChange)
            .collect(joining("; ")));
  }

  private static void writeRow(JsonGenerator json, ComparedRow row) throws IOException {
    VerdictRenderer.writeRowIdentity(json, row.label(), row.outcome());
    JsonOutput.writeObject(
        json,
        "count",
        unused -> {
          writeCount(json, "baseline", row.baseline());
          writeCount(json, "candidate", row.candidate());
        });
    for (MetricChange change : row.changes()) {
      ComparisonOutcome outcome = row.outcomes().get(change.metric());
      JsonOutput.writeObject(
          json,
          change.metric().getKey(),
          unused -> {
            JsonOutput.writeNumber(json, "baseline", change.baseline());
            JsonOutput.writeNumber(json, "candidate", change.candidate());
            writeEstimate(json, "change", "interval", change.difference());
            if (change.metric() != ComparedMetric.ERRORS) {
              writeEstimate(
                  json, "changePercent", "intervalPercent", change.computeRelativeChange());
            }
            json.writeStringField("verdict", outcome == null ? null : outcome.getKey());
          });
    }
  }

  private static void writeCount(JsonGenerator json, String key, LabelSnapshot snapshot)
      throws IOException {
    JsonOutput.writeNumber(
        json,
        key,
        snapshot.blocks().getBlockCount() == 0 ? Double.NaN : (double) snapshot.getSampleCount());
  }

  public static void writeEstimate(
      JsonGenerator json, String valueKey, String intervalKey, Estimate estimate)
      throws IOException {
    JsonOutput.writeNumber(json, valueKey, estimate.value());
    json.writeFieldName(intervalKey);
    if (estimate.hasInterval()) {
      json.writeStartArray();
      JsonOutput.writeNumber(json, estimate.lowerBound());
      JsonOutput.writeNumber(json, estimate.upperBound());
      json.writeEndArray();
    } else {
      json.writeNull();
    }
  }

  private static void writeRow(CsvOutput csv, ComparedRow row) {
    for (MetricChange change : row.changes()) {
      csv.writeRow(
          formatCsvCells(row.label(), row.outcome(), change, row.outcomes().get(change.metric()))
              .toArray(String[]::new));
    }
  }

  /** Formats one metric of a row. {@code label} is null for the net total. */
  public static List<String> formatCsvCells(
      @Nullable LabelKey label,
      ComparisonOutcome rowOutcome,
      MetricChange change,
      @Nullable ComparisonOutcome metricOutcome) {
    return List.of(
        label == null ? "Net total" : CsvOutput.escapeText(label.name()),
        label == null ? "netTotal" : label.kind().getKey(),
        rowOutcome.getKey(),
        change.metric().getKey(),
        CsvOutput.formatNumber(change.baseline()),
        CsvOutput.formatNumber(change.candidate()),
        CsvOutput.formatNumber(change.difference().value()),
        CsvOutput.formatNumber(change.difference().lowerBound()),
        CsvOutput.formatNumber(change.difference().upperBound()),
        metricOutcome == null ? "" : metricOutcome.getKey());
  }
}
