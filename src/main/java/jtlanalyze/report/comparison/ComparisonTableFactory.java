package jtlanalyze.report.comparison;

import static jtlanalyze.output.document.Table.Heading.createNumericColumn;
import static jtlanalyze.output.document.Table.Heading.createTextColumn;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.comparison.ComparedMetric;
import jtlanalyze.comparison.ComparedRow;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.comparison.MetricChange;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.model.LabelKey;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.Table;
import jtlanalyze.report.CellFactory;
import jtlanalyze.stats.Estimate;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;
import org.jspecify.annotations.Nullable;

/** Creates the tables and descriptions of a comparison for the human-readable formats. */
public final class ComparisonTableFactory {
  public static final String UNITS_NOTE = "exact percentiles of successes, in ms";

  private ComparisonTableFactory() {}

  /** Creates a table of all compared metrics of {@code row}. */
  static Table createMetricTable(ComparedRow row) {
    return Table.of(
        createChangeHeadings(createTextColumn("Metric"), createTextColumn("Verdict")),
        row.changes(),
        Table.UNLIMITED_ROWS,
        change -> {
          ComparisonOutcome outcome = row.outcomes().get(change.metric());
          return createChangeCells(
              change,
              Cell.ofText(change.metric().getHeading()),
              outcome == null ? Cell.ofText("not evaluated") : createOutcomeCell(outcome));
        });
  }

  /** Creates a table of the metric changes that caused {@code outcome} (REGRESSED or IMPROVED). */
  static Table createSignificantChangeTable(
      List<ComparedRow> rows, ComparisonOutcome outcome, int maxRowCount) {
    List<Map.Entry<ComparedRow, MetricChange>> significantChanges =
        rows.stream()
            .filter(row -> row.outcome() == outcome)
            .flatMap(row -> row.findCausingChanges().stream().map(change -> Map.entry(row, change)))
            .toList();
    return Table.of(
        createChangeHeadings(createTextColumn("Label"), createTextColumn("Metric")),
        significantChanges,
        maxRowCount,
        changeEntry ->
            createChangeCells(
                changeEntry.getValue(),
                createRowNameCell(changeEntry.getKey().label()),
                Cell.ofText(changeEntry.getValue().metric().getHeading())));
  }

  /** Creates a table with one row per element of {@code rows}, up to {@code maxRowCount}. */
  static Table createOverviewTable(List<ComparedRow> rows, int maxRowCount) {
    return Table.of(
        List.of(
            createTextColumn("Label"),
            createTextColumn("Verdict"),
            createNumericColumn("Count").withDropPriority(4),
            createNumericColumn("TP50"),
            createNumericColumn("Change"),
            createNumericColumn("95% interval").withDropPriority(2),
            createNumericColumn("TP95").withDropPriority(1),
            createNumericColumn("TP99").withDropPriority(5),
            createNumericColumn("Errors").withDropPriority(3)),
        rows,
        maxRowCount,
        row ->
            List.of(
                createRowNameCell(row.label()),
                createOutcomeCell(row.outcome()),
                Cell.ofNumber(
                    (double) row.candidate().getSampleCount(),
                    formatSampleCount(row.baseline()) + " → " + formatSampleCount(row.candidate())),
                createBaselineAndCandidateCell(row.getChange(ComparedMetric.MEDIAN)),
                createChangeCell(row.getChange(ComparedMetric.MEDIAN)),
                createIntervalCell(row.getChange(ComparedMetric.MEDIAN)),
                createBaselineAndCandidateCell(row.getChange(ComparedMetric.P95)),
                createBaselineAndCandidateCell(row.getChange(ComparedMetric.P99)),
                createBaselineAndCandidateCell(row.getChange(ComparedMetric.ERRORS))));
  }

  public static String formatRowName(ComparedRow row) {
    return createRowNameCell(row.label()).formatWithMarker();
  }

  /** {@code label} is null for the net total. */
  public static Cell createRowNameCell(@Nullable LabelKey label) {
    return label == null
        ? Cell.ofText("Net total")
        : CellFactory.createLabelCell(label.name(), label.kind());
  }

  /** Formats {@code change}, for example "TP50 47 ms → 60 ms, +27.7% (+17.0% to +38.3%)". */
  public static String describeChange(MetricChange change) {
    MetricUnit unit = change.metric().getUnit();
    return change.metric().getHeading()
        + " "
        + unit.formatWithSuffix(change.baseline())
        + " → "
        + unit.formatWithSuffix(change.candidate())
        + (Double.isNaN(change.difference().value()) ? "" : ", " + createChangeCell(change).text())
        + (change.difference().hasInterval() ? " (" + createIntervalCell(change).text() + ")" : "");
  }

  /**
   * Formats the name, row count, start time, duration, peak thread count and filters of {@code
   * snapshot}.
   */
  static String describeRun(RunSnapshot snapshot, ZoneId zone) {
    RunSnapshot.RunMetadata metadata = snapshot.metadata();
    List<String> phrases =
        new ArrayList<>(List.of(NumberFormatter.formatCount(metadata.rowCount(), "row")));
    if (metadata.startMs() > 0) {
      phrases.add(TimeFormatter.formatDateTime(metadata.startMs(), zone));
      phrases.add(TimeFormatter.formatDuration(metadata.activeMs()));
    }
    if (metadata.peakThreadCount() > 0) {
      phrases.add("up to " + NumberFormatter.formatCount(metadata.peakThreadCount(), "thread"));
    }
    snapshot.filters().forEach(filter -> phrases.add(filter.toString()));
    return snapshot.name() + " · " + String.join(" · ", phrases);
  }

  private static List<Table.Heading> createChangeHeadings(
      Table.Heading firstHeading, Table.Heading secondHeading) {
    return List.of(
        firstHeading,
        secondHeading,
        createNumericColumn("Baseline"),
        createNumericColumn("Candidate"),
        createNumericColumn("Change"),
        createNumericColumn("95% interval").withDropPriority(1));
  }

  private static List<Cell> createChangeCells(
      MetricChange change, Cell firstCell, Cell secondCell) {
    MetricUnit unit = change.metric().getUnit();
    return List.of(
        firstCell,
        secondCell,
        Cell.ofNumber(change.baseline(), unit.formatWithSuffix(change.baseline())),
        Cell.ofNumber(change.candidate(), unit.formatWithSuffix(change.candidate())),
        createChangeCell(change),
        createIntervalCell(change));
  }

  public static Cell createOutcomeCell(ComparisonOutcome outcome) {
    return outcome == ComparisonOutcome.REGRESSED
        ? Cell.ofText(outcome.name()).withSeverity(Cell.Severity.ERROR)
        : Cell.ofText(outcome.getKey());
  }

  private static String formatSampleCount(LabelSnapshot snapshot) {
    return snapshot.getSampleCount() == 0
        ? NumberFormatter.MISSING_VALUE
        : NumberFormatter.formatInteger(snapshot.getSampleCount());
  }

  /** Creates a cell that is sorted by the candidate's value. */
  public static Cell createBaselineAndCandidateCell(MetricChange change) {
    if (Double.isNaN(change.baseline()) && Double.isNaN(change.candidate())) {
      return Cell.ofText(NumberFormatter.MISSING_VALUE);
    }
    MetricUnit unit = change.metric().getUnit();
    return Cell.ofNumber(
        change.candidate(),
        unit.formatValue(change.baseline()) + " → " + unit.formatValue(change.candidate()));
  }

  public static Cell createChangeCell(MetricChange change) {
    return createSignedChangeCell(change, Estimate::value);
  }

  /** Creates a cell that is sorted by the lower bound of the confidence interval. */
  public static Cell createIntervalCell(MetricChange change) {
    if (!change.difference().hasInterval()) {
      return Cell.ofText(NumberFormatter.MISSING_VALUE);
    }
    Cell lowerBound = createSignedChangeCell(change, Estimate::lowerBound);
    Cell upperBound = createSignedChangeCell(change, Estimate::upperBound);
    return Cell.ofNumber(lowerBound.sortValue(), lowerBound.text() + " to " + upperBound.text());
  }

  private static Cell createSignedChangeCell(
      MetricChange change, ToDoubleFunction<Estimate> valueExtractor) {
    boolean isErrorRate = change.metric() == ComparedMetric.ERRORS;
    // A relative change is undefined for a baseline of 0 ms.
    boolean isAbsoluteMs = !isErrorRate && change.baseline() == 0;
    double value =
        valueExtractor.applyAsDouble(
            isAbsoluteMs ? change.difference() : change.computeRelativeChange());
    if (Double.isNaN(value)) {
      return Cell.ofText(NumberFormatter.MISSING_VALUE);
    }
    String formattedValue =
        NumberFormatter.formatFixed(value, isErrorRate ? 2 : Math.abs(value) < 100 ? 1 : 0);
    return Cell.ofNumber(
        value,
        (formattedValue.startsWith("-") ? "" : "+")
            + formattedValue
            + (isErrorRate ? " pp" : isAbsoluteMs ? " ms" : "%"));
  }
}
