package jtlanalyze.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.ErrorStatistics;
import jtlanalyze.chart.Chart;
import jtlanalyze.diagnosis.Diagnosis;
import jtlanalyze.diagnosis.timing.TransactionChild;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.model.LabelKey;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.html.ChartJsonWriter;
import jtlanalyze.output.html.PageData;
import jtlanalyze.report.chart.ChartContext;
import jtlanalyze.report.chart.LabelChartFactory;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;

/** Writes per-label charts and errors, which the page loads when a label is expanded. */
final class LabelDetailsWriter {
  private static final int LABELS_PER_PART = 100;
  private static final int MAX_ERRORS_PER_LABEL = 10;

  private record LabelErrorCount(String errorText, long count) {}

  private final List<LabelStatistics> rows;
  private final LabelChartFactory chartFactory;
  private final String labelLimitNote;
  private final Map<LabelKey, List<TransactionChild>> transactionChildren;
  private final Map<LabelKey, List<LabelErrorCount>> errorCountsByLabel = new HashMap<>();

  /** The indexes of the label table rows in page order, which is the script's lookup order. */
  private final int[] includedRowIndexes;

  LabelDetailsWriter(
      Analysis analysis, Diagnosis diagnosis, ChartContext chartContext, int maxRowCount) {
    transactionChildren = diagnosis.transactionChildren();
    rows = analysis.labelTable().rows();
    chartFactory = new LabelChartFactory(chartContext);
    labelLimitNote = chartContext.formatLabelLimitNote();
    LabelTable labels = analysis.labelTable();
    includedRowIndexes =
        labels.sortRowIndexes(labels.findTopRowIndexes(maxRowCount)).stream()
            .mapToInt(i -> i)
            .toArray();
    for (ErrorStatistics error : analysis.errors()) {
      for (ErrorStatistics.LabelCount labelCount : error.labelCounts()) {
        errorCountsByLabel
            .computeIfAbsent(labelCount.label(), unused -> new ArrayList<>())
            .add(new LabelErrorCount(error.message(), labelCount.count()));
      }
    }
  }

  void writeTo(PageData data) {
    data.addFields(this::writeSharedFields);
    for (int startIndex = 0;
        startIndex < includedRowIndexes.length;
        startIndex += LABELS_PER_PART) {
      List<LabelStatistics> partRows =
          Arrays.stream(
                  includedRowIndexes,
                  startIndex,
                  Math.min(includedRowIndexes.length, startIndex + LABELS_PER_PART))
              .mapToObj(rows::get)
              .toList();
      data.addPart(
          "labels/" + startIndex / LABELS_PER_PART,
          json ->
              JsonOutput.writeObjectArray(json, "labels", partRows, row -> writeLabel(json, row)));
    }
  }

  /** Writes the fields that are common to all labels. */
  private void writeSharedFields(JsonGenerator json) throws IOException {
    json.writeNumberField("labelsPerPart", LABELS_PER_PART);
    json.writeStringField("labelLimitNote", labelLimitNote);
    JsonOutput.writeObjectArray(
        json,
        "labelCharts",
        // A statistical batch has no percentile chart, so the templates come from another label.
        rows.stream()
            .filter(chartFactory::hasCharts)
            .max(Comparator.comparing(row -> row.statistics().hasDistribution()))
            .map(chartFactory::createCharts)
            .orElse(List.of()),
        chart -> ChartJsonWriter.writeChart(json, chart));
  }

  /** Lists the errors of {@code label}, and of the descendants that failed within it. */
  private List<LabelErrorCount> listErrorCounts(LabelKey label, Set<LabelKey> visitedLabels) {
    boolean isDescendant = !visitedLabels.isEmpty();
    if (!visitedLabels.add(label)) {
      return List.of();
    }
    List<LabelErrorCount> errorCounts = new ArrayList<>();
    for (LabelErrorCount errorCount : errorCountsByLabel.getOrDefault(label, List.of())) {
      errorCounts.add(
          isDescendant
              ? new LabelErrorCount(label.name() + ": " + errorCount.errorText, errorCount.count)
              : errorCount);
    }
    for (TransactionChild child : transactionChildren.getOrDefault(label, List.of())) {
      if (child.failureCount() > 0) {
        errorCounts.addAll(listErrorCounts(child.label(), visitedLabels));
      }
    }
    return errorCounts;
  }

  private void writeLabel(JsonGenerator json, LabelStatistics row) throws IOException {
    json.writeArrayFieldStart("charts");
    if (chartFactory.hasCharts(row)) {
      for (Chart chart : chartFactory.createCharts(row)) {
        ChartJsonWriter.writeYValues(json, chart.plot());
      }
    }
    json.writeEndArray();
    List<LabelErrorCount> topErrors =
        listErrorCounts(new LabelKey(row.name(), row.kind()), new HashSet<>()).stream()
            .sorted(Comparator.comparingLong(errorCount -> -errorCount.count))
            .limit(MAX_ERRORS_PER_LABEL)
            .toList();
    JsonOutput.writeObjectArray(
        json,
        "errors",
        topErrors,
        errorCount -> {
          json.writeStringField(
              "text",
              TextSanitizer.sanitizeDocumentText(
                  TextSanitizer.truncateText(errorCount.errorText, 300)));
          json.writeStringField("count", NumberFormatter.formatInteger(errorCount.count));
        });
  }
}
