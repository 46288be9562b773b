package jtlanalyze.bench;

import java.util.List;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.DocumentWriter;
import jtlanalyze.output.document.Table;
import jtlanalyze.output.document.Table.Heading;
import jtlanalyze.output.document.TextDocumentWriter;
import jtlanalyze.output.document.TextStyle;
import jtlanalyze.stats.Percentile;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;

/** Renders timings as a table, with section names indented by depth. */
final class TimingTableRenderer {
  private static final List<Heading> HEADINGS =
      List.of(
          Heading.createTextColumn("Section (times in µs)"),
          Heading.createNumericColumn("Count"),
          Heading.createNumericColumn("Total"),
          Heading.createNumericColumn("Mean"),
          Heading.createNumericColumn(Percentile.P50.getHeading()),
          Heading.createNumericColumn(Percentile.P90.getHeading()),
          Heading.createNumericColumn(Percentile.P99.getHeading()),
          Heading.createNumericColumn("Max"));

  private TimingTableRenderer() {}

  static String renderTable(List<Timing> timings) {
    DocumentWriter document = new TextDocumentWriter(TextStyle.UNTRUNCATED);
    document.writeTable(
        Table.of(HEADINGS, timings, timings.size(), TimingTableRenderer::createCells));
    return document.renderText();
  }

  private static List<Cell> createCells(Timing timing) {
    int depth = timing.path().size() - 1;
    return List.of(
        Cell.ofText("  ".repeat(depth) + TextSanitizer.sanitizeName(timing.path().get(depth))),
        Cell.ofNumber((double) timing.count(), NumberFormatter.formatInteger(timing.count())),
        createDurationCell(timing.totalMicros()),
        createDurationCell(timing.meanMicros()),
        createDurationCell(timing.p50Micros()),
        createDurationCell(timing.p90Micros()),
        createDurationCell(timing.p99Micros()),
        createDurationCell(timing.maxMicros()));
  }

  private static Cell createDurationCell(double micros) {
    return Cell.ofNumber(micros, NumberFormatter.formatSignificant(micros));
  }
}
