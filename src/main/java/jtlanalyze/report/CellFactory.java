package jtlanalyze.report;

import java.time.Duration;
import java.time.ZoneId;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.diagnosis.sample.SampleRecord;
import jtlanalyze.gate.GateResult;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.Sample;
import jtlanalyze.model.TimeRange;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.Marker;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;

/** Creates the cells that several tables have in common. */
public final class CellFactory {
  private CellFactory() {}

  /** Creates a cell without a unit suffix. NaN is displayed as a missing value. */
  public static Cell createValueCell(double value, MetricUnit unit) {
    return Cell.ofNumber(value, unit.formatValue(value));
  }

  public static Cell createCountCell(long count) {
    return createValueCell((double) count, MetricUnit.COUNT);
  }

  /** Creates the cell of a row, run or test number, which has no digit grouping. */
  public static Cell createOrdinalCell(int ordinal) {
    return Cell.ofNumber(ordinal, Integer.toString(ordinal));
  }

  public static Cell createDurationCell(long durationMs) {
    return Cell.ofNumber((double) durationMs, TimeFormatter.formatDuration(durationMs));
  }

  /** Formats a time of day, with the date if the test spans a day or more. */
  static Cell createTimeCell(Analysis analysis, long epochMs) {
    TimeRange testRange = analysis.getRuns().getOverallRange();
    if (testRange == null || epochMs == Sample.NO_TIMESTAMP) {
      return Cell.ofNumber(Double.NaN, NumberFormatter.MISSING_VALUE);
    }
    ZoneId zone = analysis.settings().zone();
    return Cell.ofNumber(
        (double) epochMs,
        testRange.getDurationMs() < Duration.ofDays(1).toMillis()
            ? TimeFormatter.formatTimeOfDay(epochMs, zone)
            : TimeFormatter.formatDateTime(epochMs, zone));
  }

  /** Formats as "line 12", or as "gen1.jtl:12" if the test has several files. */
  static String formatPosition(Analysis analysis, SampleRecord sample) {
    return (analysis.inputSummary().files().size() > 1 ? sample.fileName() + ":" : "line ")
        + sample.lineNumber();
  }

  /** Creates the cell of a label, with a marker for every {@code kind} except REQUEST. */
  public static Cell createLabelCell(String name, LabelKind kind) {
    return createNameCell(name)
        .withMarker(
            switch (kind) {
              case REQUEST -> null;
              case SUB_RESULT -> Marker.SUB_RESULT;
              case TRANSACTION -> Marker.TRANSACTION;
              case TRUNCATED_TRANSACTION -> Marker.TRUNCATED_TRANSACTION;
            });
  }

  /** Creates the cell of a user-supplied {@code name}, which may be empty. */
  public static Cell createNameCell(String name) {
    return Cell.ofText(name.isEmpty() ? "(empty)" : name);
  }

  /** Creates the cell of the label or total that {@code gateResult} applies to. */
  public static Cell createGateTargetCell(GateResult gateResult) {
    LabelKey label = gateResult.label();
    if (gateResult.serverMetricName() != null) {
      return createNameCell(gateResult.serverMetricName());
    }
    if (label == null) {
      return Cell.ofText(
          gateResult.gate().isNetTotalScope() ? "Net total" : NumberFormatter.MISSING_VALUE);
    }
    return createLabelCell(label.name(), label.kind());
  }

  public static Cell createActualValueCell(GateResult gateResult) {
    return Cell.ofNumber(gateResult.actualValue(), gateResult.formatActualValue());
  }

  public static Cell createGateStatusCell(GateResult gateResult) {
    boolean isWarning = gateResult.gate().isWarning();
    return switch (gateResult.status()) {
      case PASSED -> Cell.ofText("ok");
      case FAILED ->
          isWarning
              ? Cell.ofText("warning").withSeverity(Cell.Severity.WARNING)
              : Cell.ofText("FAILED").withSeverity(Cell.Severity.ERROR);
      case UNDECIDED ->
          Cell.ofText(isWarning ? "warning: unknown" : "unknown")
              .withSeverity(Cell.Severity.WARNING);
    };
  }
}
