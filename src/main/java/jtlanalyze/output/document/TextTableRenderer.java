package jtlanalyze.output.document;

import java.io.IOException;
import java.io.Writer;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import jtlanalyze.output.TextContent;
import jtlanalyze.text.CiCommandEscaper;
import jtlanalyze.text.TextSanitizer;

/** Renders a table as aligned plain text columns. */
final class TextTableRenderer implements TextContent {
  private static final String COLUMN_SEPARATOR = "  ";

  /** Columns are dropped before text columns are truncated below this width. */
  private static final int PREFERRED_MIN_TEXT_WIDTH = 22;

  private static final int MIN_TEXT_WIDTH = 8;

  /** If truncation is disabled, a wider cell is followed by a line break. */
  private static final int MAX_TEXT_WIDTH = 60;

  private final Table table;
  private final TextStyle style;
  private final int[] columnWidths;

  /** The width that a numeric column reserves for markers, to keep its digits aligned. */
  private final int[] markerWidths;

  private final Set<Marker> markers = EnumSet.noneOf(Marker.class);

  TextTableRenderer(Table table, TextStyle style) {
    this.table = table;
    this.style = style;
    columnWidths = new int[table.headings().size()];
    markerWidths = new int[columnWidths.length];
    measureRow(table.createHeaderRow());
    table.rows().forEach(this::measureRow);
    for (int columnIndex = 0; columnIndex < columnWidths.length; columnIndex++) {
      columnWidths[columnIndex] =
          isNumeric(columnIndex)
              ? columnWidths[columnIndex] + markerWidths[columnIndex]
              : Math.min(columnWidths[columnIndex], MAX_TEXT_WIDTH);
    }
    if (style.truncationEnabled()) {
      fitColumnsToWidth();
    }
  }

  @Override
  public void writeTo(Writer out) throws IOException {
    writeLine(out, style.applyColor(TextStyle.AnsiColor.FAINT, formatRow(table.createHeaderRow())));
    for (List<Cell> row : table.rows()) {
      writeLine(out, formatRow(row));
    }
  }

  private static void writeLine(Writer out, String line) throws IOException {
    out.append(CiCommandEscaper.escapeLineCommands(line)).append('\n');
  }

  /** As {@link Table#formatLegend}, without another pass over the rows. */
  String formatLegend() {
    return Marker.formatLegend(markers);
  }

  private void measureRow(List<Cell> cells) {
    for (int columnIndex = 0; columnIndex < columnWidths.length; columnIndex++) {
      Cell cell = cells.get(columnIndex);
      if (cell.marker() != null) {
        markers.add(cell.marker());
      }
      int width = DisplayWidth.measureText(TextSanitizer.sanitizeLine(cell.text()));
      if (isNumeric(columnIndex)) {
        markerWidths[columnIndex] = Math.max(markerWidths[columnIndex], measureMarker(cell));
      } else {
        width += measureMarker(cell);
      }
      columnWidths[columnIndex] = Math.max(columnWidths[columnIndex], width);
    }
  }

  private static int measureMarker(Cell cell) {
    Marker marker = cell.marker();
    return marker == null ? 0 : marker.getSeparator().length() + marker.getSymbol().length();
  }

  private void fitColumnsToWidth() {
    while (computeTableWidth(PREFERRED_MIN_TEXT_WIDTH) > style.width() && dropColumn()) {
      // The loop condition drops one column per iteration.
    }
    int textWidthLimit = MAX_TEXT_WIDTH;
    while (textWidthLimit > MIN_TEXT_WIDTH && computeTableWidth(textWidthLimit) > style.width()) {
      textWidthLimit--;
    }
    for (int columnIndex = 0; columnIndex < columnWidths.length; columnIndex++) {
      columnWidths[columnIndex] =
          isNumeric(columnIndex)
              ? columnWidths[columnIndex]
              : Math.min(columnWidths[columnIndex], textWidthLimit);
    }
  }

  private boolean dropColumn() {
    int dropIndex = -1;
    int maxPriority = 0;
    for (int columnIndex = 0; columnIndex < columnWidths.length; columnIndex++) {
      int priority = table.headings().get(columnIndex).dropPriority();
      if (columnWidths[columnIndex] >= 0 && priority > maxPriority) {
        dropIndex = columnIndex;
        maxPriority = priority;
      }
    }
    if (dropIndex >= 0) {
      columnWidths[dropIndex] = -1;
    }
    return dropIndex >= 0;
  }

  private int computeTableWidth(int textWidthLimit) {
    return IntStream.range(0, columnWidths.length)
        .filter(columnIndex -> columnWidths[columnIndex] >= 0)
        .map(
            columnIndex ->
                COLUMN_SEPARATOR.length()
                    + (isNumeric(columnIndex)
                        ? columnWidths[columnIndex]
                        : Math.min(columnWidths[columnIndex], textWidthLimit)))
        .sum();
  }

  private String formatRow(List<Cell> cells) {
    StringBuilder line = new StringBuilder(style.width());
    int columnEndOffset = 0;
    for (int columnIndex = 0; columnIndex < columnWidths.length; columnIndex++) {
      int columnWidth = columnWidths[columnIndex];
      if (columnWidth < 0) {
        continue;
      }
      columnEndOffset += COLUMN_SEPARATOR.length() + columnWidth;
      Cell cell = cells.get(columnIndex);
      String text = TextSanitizer.sanitizeLine(cell.formatWithMarker());
      text = style.truncationEnabled() ? DisplayWidth.truncateMiddle(text, columnWidth) : text;
      int paddingWidth = columnWidth - DisplayWidth.measureText(text);
      line.append(COLUMN_SEPARATOR);
      if (paddingWidth < 0) {
        line.append(text).append('\n').append(" ".repeat(columnEndOffset));
        continue;
      }
      int rightPaddingWidth =
          isNumeric(columnIndex) ? markerWidths[columnIndex] - measureMarker(cell) : paddingWidth;
      line.append(" ".repeat(paddingWidth - rightPaddingWidth))
          .append(text)
          .append(" ".repeat(rightPaddingWidth));
    }
    return line.toString().stripTrailing();
  }

  private boolean isNumeric(int columnIndex) {
    return table.headings().get(columnIndex).numeric();
  }
}
