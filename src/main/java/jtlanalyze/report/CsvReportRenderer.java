package jtlanalyze.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricRegistry;
import jtlanalyze.output.CsvOutput;
import jtlanalyze.output.TextContent;

/** Renders statistics.csv: one row per label, then the total and the net total. */
public final class CsvReportRenderer {
  private final List<Metric> metrics;
  private final String percentileMethod;
  private final List<Metric> trailingMetrics;

  private CsvReportRenderer(AnalysisSettings settings) {
    MetricRegistry registry = new MetricRegistry(settings);
    metrics = new ArrayList<>(registry.listScalarMetrics());
    List<Metric> percentiles = Metric.createPercentileMetrics(settings);
    metrics.addAll(percentiles);
    percentiles.forEach(percentile -> metrics.add(percentile.restrictToSuccesses()));
    percentileMethod = settings.percentileMethod().toString();
    trailingMetrics = registry.listTrailingMetrics();
  }

  public static TextContent renderReport(Analysis analysis) {
    CsvReportRenderer renderer = new CsvReportRenderer(analysis.settings());
    return CsvOutput.renderCsv(
        renderer.listHeadings(),
        csv -> {
          for (LabelStatistics row : analysis.labelTable().listViewRows()) {
            csv.writeRow(
                renderer.formatCells(
                    row.name(),
                    row.kind().getKey(),
                    metric -> metric.computeValue(row.name(), row.statistics())));
          }
          csv.writeRow(
              renderer.formatCells(
                  "Total", "total", metric -> metric.computeValue(analysis.getTotal())));
          csv.writeRow(
              renderer.formatCells(
                  "Net total", "netTotal", metric -> metric.computeValue(analysis.getNetTotal())));
        });
  }

  private List<String> listHeadings() {
    List<String> headings = new ArrayList<>(List.of("label", "kind"));
    metrics.forEach(metric -> headings.add(metric.key()));
    headings.add("percentileMethod");
    trailingMetrics.forEach(metric -> headings.add(metric.key()));
    return headings;
  }

  private String[] formatCells(String label, String kind, ToDoubleFunction<Metric> valueFunction) {
    List<String> cells = new ArrayList<>(List.of(CsvOutput.escapeText(label), kind));
    Consumer<Metric> cellAppender =
        metric -> cells.add(CsvOutput.formatNumber(valueFunction.applyAsDouble(metric)));
    metrics.forEach(cellAppender);
    cells.add(percentileMethod);
    trailingMetrics.forEach(cellAppender);
    return cells.toArray(String[]::new);
  }
}
