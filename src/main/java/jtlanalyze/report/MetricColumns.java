package jtlanalyze.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricRegistry;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.Marker;
import jtlanalyze.output.document.Table;
import org.jspecify.annotations.Nullable;

/** The metric columns of a statistics table, shared by all output formats. */
public final class MetricColumns {
  private final List<Metric> metrics = new ArrayList<>();
  private final List<Table.Heading> headings = new ArrayList<>();

  private MetricColumns() {}

  /** Creates the columns of the human-readable formats. */
  public static MetricColumns createDefaultColumns(
      AnalysisSettings settings, SampleStatistics total) {
    MetricColumns columns = new MetricColumns();
    new MetricRegistry(settings)
        .listTableColumns(total)
        .forEach(column -> columns.addColumn(column.metric(), column.dropPriority()));
    return columns;
  }

  /** Creates the count and response time columns, applying {@code metricMapper} to each metric. */
  static MetricColumns createResponseTimeColumns(
      AnalysisSettings settings, UnaryOperator<Metric> metricMapper) {
    MetricColumns columns = new MetricColumns();
    columns.addColumn(metricMapper.apply(Metric.COUNT), 0);
    columns.addColumn(metricMapper.apply(Metric.MEAN), 3);
    columns.addColumn(metricMapper.apply(Metric.MIN), 4);
    Metric.createPercentileMetrics(settings)
        .forEach(percentile -> columns.addColumn(metricMapper.apply(percentile), 1));
    columns.addColumn(metricMapper.apply(Metric.MAX), 2);
    return columns;
  }

  /** Creates one column per element of {@code metrics}, in list order. */
  public static MetricColumns of(List<Metric> metrics, ToIntFunction<Metric> dropPriorityFunction) {
    MetricColumns columns = new MetricColumns();
    metrics.forEach(metric -> columns.addColumn(metric, dropPriorityFunction.applyAsInt(metric)));
    return columns;
  }

  public List<Table.Heading> createHeadings(Table.Heading... leadingHeadings) {
    List<Table.Heading> allHeadings = new ArrayList<>(List.of(leadingHeadings));
    allHeadings.addAll(headings);
    return allHeadings;
  }

  public List<Cell> createCells(SampleStatistics statistics, Cell... leadingCells) {
    return createRowCells(null, statistics, leadingCells);
  }

  /** As {@link #createCells}; {@code labelName} is null unless the row is a label's. */
  List<Cell> createRowCells(
      @Nullable String labelName, SampleStatistics statistics, Cell... leadingCells) {
    List<Cell> cells = new ArrayList<>(leadingCells.length + metrics.size());
    Collections.addAll(cells, leadingCells);
    for (Metric metric : metrics) {
      Cell cell =
          CellFactory.createValueCell(metric.computeValue(labelName, statistics), metric.unit());
      cells.add(
          metric.isUndersampledPercentile(statistics) ? cell.withMarker(Marker.EQUALS_MAX) : cell);
    }
    return cells;
  }

  private void addColumn(Metric metric, int dropPriority) {
    metrics.add(metric);
    headings.add(
        Table.Heading.createNumericColumn(metric.heading()).withDropPriority(dropPriority));
  }
}
