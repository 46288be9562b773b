package jtlanalyze.output.html;

import jtlanalyze.output.document.Cell;
import jtlanalyze.text.NumberFormatter;
import org.jspecify.annotations.Nullable;

/** Computes the attributes of a td element for table.jte. Null omits the attribute. */
public final class CellAttributes {
  private static final int MAX_FRACTION_DIGITS = 6;

  private static final int MAX_DIGIT_COUNT = 18;

  private CellAttributes() {}

  /** Returns the CSS classes of {@code cell}. A longer text gets a larger minimum width. */
  public static @Nullable String formatCssClasses(Cell cell, boolean isNumeric) {
    Cell.Severity severity = cell.severity();
    if (severity != null) {
      return (isNumeric ? "" : "text-cell ")
          + (severity == Cell.Severity.ERROR ? "error-text" : "warning");
    }
    if (isNumeric) {
      return null;
    }
    int length = cell.formatWithMarker().length();
    return length > 40 ? "text-cell multiline" : length > 18 ? "text-cell long" : "text-cell";
  }

  /**
   * Returns the data-sort attribute, or null if {@code cell} has no sort value or tables.js can
   * parse the value from its text.
   */
  public static @Nullable String formatSortValue(Cell cell) {
    return !Double.isFinite(cell.sortValue()) || isTextRoundedSortValue(cell)
        ? null
        : NumberFormatter.formatPlain(cell.sortValue(), MAX_FRACTION_DIGITS);
  }

  private static boolean isTextRoundedSortValue(Cell cell) {
    String text = cell.text();
    long digits = 0;
    int digitCount = 0;
    int decimalCount = -1;
    for (int i = text.startsWith("-") || text.startsWith("+") ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        digits = digits * 10 + (c - '0');
        digitCount++;
        decimalCount += decimalCount < 0 ? 0 : 1;
      } else if (c == '.' && decimalCount < 0) {
        decimalCount = 0;
      } else if (c != ',' && c != '%') {
        return false;
      }
    }
    double scale = Math.pow(10, Math.max(0, decimalCount));
    double displayedValue = (double) (text.startsWith("-") ? -digits : digits) / scale;
    return digitCount > 0
        && digitCount <= MAX_DIGIT_COUNT
        && Math.abs(displayedValue - cell.sortValue()) < 1 / scale;
  }
}
