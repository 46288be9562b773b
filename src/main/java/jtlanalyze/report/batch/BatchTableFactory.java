package jtlanalyze.report.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.TimeRange;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.Table;
import jtlanalyze.report.CellFactory;
import jtlanalyze.report.comparison.ComparisonTableFactory;
import jtlanalyze.text.CommonDirectory;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;

/** Creates the index table of a batch, with one row per file. */
final class BatchTableFactory {
  private static final Cell MISSING_CELL = Cell.ofText(NumberFormatter.MISSING_VALUE);

  private BatchTableFactory() {}

  static Table createRunTable(BatchReport batch, List<BatchRun> visibleRuns) {
    AnalysisSettings settings = batch.settings();
    List<Metric> metrics =
        new ArrayList<>(List.of(Metric.COUNT, Metric.ERROR_PERCENT, Metric.THROUGHPUT));
    metrics.addAll(Metric.createPercentileMetrics(settings));
    List<Table.Heading> headings = new ArrayList<>();
    headings.add(Table.Heading.createTextColumn("File"));
    headings.add(Table.Heading.createTextColumn("Status"));
    headings.add(Table.Heading.createTextColumn("Start").withDropPriority(2));
    boolean hasMultipleTests = batch.getTestCount() > 1;
    if (hasMultipleTests) {
      headings.add(Table.Heading.createNumericColumn("Test").withDropPriority(4));
    }
    metrics.forEach(
        metric ->
            headings.add(
                Table.Heading.createNumericColumn(metric.heading())
                    .withDropPriority(metric.unit() == MetricUnit.MS ? 1 : 3)));
    headings.add(Table.Heading.createTextColumn("Trend"));
    int commonPrefixLength =
        CommonDirectory.findCommonDirectory(
                batch.runs().stream().map(run -> run.file().name()).toList())
            .length();
    List<List<Cell>> rows = new ArrayList<>();
    for (BatchRun run : visibleRuns) {
      BatchFileSummary file = run.file();
      TimeRange timeRange = file.getTimeRange();
      BatchRun.PreviousRunComparison comparison = run.previousRunComparison();
      List<Cell> cells = new ArrayList<>();
      cells.add(Cell.ofText(file.name().substring(commonPrefixLength)));
      cells.add(
          file.getStatus() == EvaluationStatus.PASSED
              ? Cell.ofText(file.getStatusKey())
              : Cell.ofText(file.getStatusKey().toUpperCase(Locale.ROOT))
                  .withSeverity(Cell.Severity.ERROR));
      cells.add(
          timeRange == null
              ? MISSING_CELL
              : Cell.ofText(TimeFormatter.formatDateTime(timeRange.startMs(), settings.zone())));
      if (hasMultipleTests) {
        cells.add(
            run.testNumber() == 0 ? MISSING_CELL : CellFactory.createOrdinalCell(run.testNumber()));
      }
      metrics.forEach(
          metric ->
              cells.add(CellFactory.createValueCell(file.getNetTotalValue(metric), metric.unit())));
      cells.add(
          comparison == null
              ? MISSING_CELL
              : ComparisonTableFactory.createOutcomeCell(comparison.outcome()));
      rows.add(cells);
    }
    return new Table(headings, rows, batch.runs().size() - visibleRuns.size());
  }
}
