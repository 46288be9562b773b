package jtlanalyze.report;

import static java.util.stream.Collectors.joining;
import static jtlanalyze.output.document.Table.Heading.createNumericColumn;
import static jtlanalyze.output.document.Table.Heading.createTextColumn;
import static jtlanalyze.report.CellFactory.createCountCell;
import static jtlanalyze.report.CellFactory.createNameCell;
import static jtlanalyze.report.CellFactory.createValueCell;

import java.util.List;
import java.util.function.ToLongFunction;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.ErrorStatistics;
import jtlanalyze.diagnosis.Diagnosis;
import jtlanalyze.diagnosis.sample.ErrorOccurrences;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.model.Sample;
import jtlanalyze.model.TimeRange;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.Table;
import jtlanalyze.text.NumberFormatter;

/** Creates the table of errors, with when and where each occurred. */
record ErrorTableFactory(Analysis analysis, Diagnosis diagnosis) {
  private static final int MAX_LABELS_PER_ERROR = 3;

  Table createTable(int maxRowCount) {
    return Table.of(
        List.of(
            createNumericColumn("Count"),
            createNumericColumn("Of errors").withDropPriority(1),
            createNumericColumn("Of all").withDropPriority(3),
            createNumericColumn("First").withDropPriority(2),
            createNumericColumn("Last").withDropPriority(2),
            createTextColumn("Error"),
            createTextColumn("Mostly on")),
        analysis.errors(),
        maxRowCount,
        error ->
            List.of(
                createCountCell(error.count()),
                createValueCell(
                    100.0
                        * (double) error.count()
                        / analysis.getPopulationTotal().failureTimes().getCount(),
                    MetricUnit.PERCENT),
                createValueCell(
                    100.0 * (double) error.count() / analysis.getPopulationTotal().getSampleCount(),
                    MetricUnit.PERCENT),
                createTimeCell(error, TimeRange::startMs),
                createTimeCell(error, TimeRange::endMs),
                Cell.ofText(ErrorStatistics.formatMessage(error.message())),
                Cell.ofText(
                    error.labelCounts().stream()
                            .limit(MAX_LABELS_PER_ERROR)
                            .map(
                                labelCount ->
                                    createNameCell(labelCount.label().name()).text()
                                        + " ("
                                        + NumberFormatter.formatInteger(labelCount.count())
                                        + ")")
                            .collect(joining(", "))
                        + formatExample(error))));
  }

  /** Creates the cell of the first or the last occurrence of {@code error}. */
  private Cell createTimeCell(ErrorStatistics error, ToLongFunction<TimeRange> endFunction) {
    ErrorOccurrences occurrences = diagnosis.errorOccurrences().get(error.message());
    TimeRange timeRange = occurrences == null ? null : occurrences.timeRange();
    return CellFactory.createTimeCell(
        analysis, timeRange == null ? Sample.NO_TIMESTAMP : endFunction.applyAsLong(timeRange));
  }

  private String formatExample(ErrorStatistics error) {
    ErrorOccurrences occurrences = diagnosis.errorOccurrences().get(error.message());
    return occurrences == null
        ? ""
        : "; see " + CellFactory.formatPosition(analysis, occurrences.example());
  }
}
