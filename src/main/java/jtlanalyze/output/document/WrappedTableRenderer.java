package jtlanalyze.output.document;

import java.util.List;
import java.util.Locale;
import jtlanalyze.text.TextSanitizer;

/** Renders a table whose last two columns are too wide for one line, such as the error table. */
final class WrappedTableRenderer {
  private static final int MAX_LINES_PER_CELL = 4;

  private final Table table;
  private final TextStyle style;
  private final int textColumnIndex;

  WrappedTableRenderer(Table table, TextStyle style) {
    this.table = table;
    this.style = style;
    textColumnIndex = table.headings().size() - 2;
  }

  void writeTo(StringBuilder out) {
    List<String> numericLines = renderNumericColumns();
    String heading = numericLines.get(0) + "  " + table.headings().get(textColumnIndex).text();
    String detailPrefix =
        table.headings().get(textColumnIndex + 1).text().toLowerCase(Locale.ROOT) + " ";
    String indent = " ".repeat(numericLines.get(0).length() + 2);
    out.append(style.applyColor(TextStyle.AnsiColor.FAINT, heading)).append('\n');
    for (int rowIndex = 0; rowIndex < table.rows().size(); rowIndex++) {
      List<Cell> cells = table.rows().get(rowIndex);
      out.append(numericLines.get(rowIndex + 1)).append("  ");
      out.append(String.join("\n" + indent, wrapCell(cells.get(textColumnIndex).text(), indent)))
          .append('\n');
      for (String line : wrapCell(detailPrefix + cells.get(textColumnIndex + 1).text(), indent)) {
        out.append(indent).append(style.applyColor(TextStyle.AnsiColor.FAINT, line)).append('\n');
      }
    }
  }

  /** Renders the columns before {@code textColumnIndex}: the header line, then one line per row. */
  private List<String> renderNumericColumns() {
    Table numericTable =
        Table.of(
            table.headings().subList(0, textColumnIndex),
            table.rows(),
            Table.UNLIMITED_ROWS,
            row -> row.subList(0, textColumnIndex));
    return new TextTableRenderer(
            numericTable, new TextStyle(style.width() * 2 / 5, false, style.truncationEnabled()))
        .renderToString()
        .lines()
        .toList();
  }

  /**
   * Wraps {@code text} only if truncation is enabled. File output keeps it on one line for grep.
   */
  private List<String> wrapCell(String text, String indent) {
    String line = TextSanitizer.sanitizeLine(text);
    int width = Math.max(10, style.width() - indent.length());
    return style.truncationEnabled()
        ? DisplayWidth.wrapText(TextSanitizer.truncateText(line, MAX_LINES_PER_CELL * width), width)
        : List.of(line);
  }
}
