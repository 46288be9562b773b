package jtlanalyze.input.metrics;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.model.ServerMetricCollector;
import jtlanalyze.text.TextSanitizer;

/** Infers the type and number notation of a column from all its cells, and then parses them. */
final class CsvColumn {
  private final int index;
  private final String heading;
  private final boolean isValueColumn;
  private final Set<String> distinctTexts = new HashSet<>();
  private final Set<Character> decimalSeparators = new HashSet<>();
  private int numberCount;
  private int textCount;
  private int missingCount;
  private boolean hasInteger;
  private final Map<String, String> baseUnitsBySeries = new HashMap<>();

  CsvColumn(int index, String heading) {
    this.index = index;
    this.heading = heading;
    isValueColumn = heading.equalsIgnoreCase("value") || heading.equalsIgnoreCase("_value");
  }

  int getIndex() {
    return index;
  }

  String getHeading() {
    return heading;
  }

  /** Returns whether the text columns of a row are the whole name of its series. */
  boolean isValueColumn() {
    return isValueColumn;
  }

  void inspectCell(CsvRow row) {
    String text = row.getCell(index);
    Quantity quantity = Quantity.parse(text);
    if (quantity != null) {
      numberCount++;
      char separator = quantity.inferDecimalSeparator();
      if (separator != Quantity.UNKNOWN_SEPARATOR) {
        decimalSeparators.add(separator);
      } else if (!quantity.isAmbiguous()) {
        hasInteger = true;
      }
    } else if (Quantity.isMissing(text)) {
      missingCount++;
    } else {
      textCount++;
    }
    if (!text.isEmpty()
        && distinctTexts.size() <= ServerMetricCollector.MAX_SERIES_COUNT
        && (quantity == null || textCount > 0)) {
      distinctTexts.add(text);
    }
  }

  boolean isNumeric() {
    return numberCount > 0 && numberCount >= textCount;
  }

  boolean isText() {
    return textCount > numberCount;
  }

  boolean isConstantText() {
    return distinctTexts.size() == 1 && missingCount == 0;
  }

  /** Returns whether every row has one of a few values, such as a host name, unlike free text. */
  boolean isCategorical() {
    return missingCount == 0
        && distinctTexts.size() <= Math.min(textCount / 2, ServerMetricCollector.MAX_SERIES_COUNT);
  }

  Set<Character> getDecimalSeparators() {
    return decimalSeparators;
  }

  /**
   * Returns the value in the column's base unit, or NaN if it is missing.
   *
   * @param fileSeparators the decimal separators that any column of the file is known to use
   */
  double parseValue(CsvRow row, String seriesName, Set<Character> fileSeparators, char delimiter) {
    String text = row.getCell(index);
    Quantity quantity = Quantity.parse(text);
    if (quantity == null) {
      if (Quantity.isMissing(text)) {
        return Double.NaN;
      }
      throw createException(row, "which is not a number. Correct it, or leave the cell empty.");
    }
    if (!quantity.baseUnit().isEmpty()) {
      String expectedUnit =
          baseUnitsBySeries.computeIfAbsent(seriesName, name -> quantity.baseUnit());
      if (!expectedUnit.equals(quantity.baseUnit())) {
        throw createException(
            row,
            "which cannot be converted to "
                + TextSanitizer.quoteValue(expectedUnit)
                + " like the earlier values. Export the numbers unformatted.");
      }
    }
    return quantity.computeValue(
        quantity.isAmbiguous() ? resolveDecimalSeparator(row, fileSeparators, delimiter) : '.');
  }

  private char resolveDecimalSeparator(CsvRow row, Set<Character> fileSeparators, char delimiter) {
    Set<Character> separators = decimalSeparators.isEmpty() ? fileSeparators : decimalSeparators;
    if (separators.size() == 1) {
      return separators.iterator().next();
    }
    // Spreadsheets that group digits with points use semicolons, and omit them below 1000.
    if (separators.isEmpty()
        && row.getCell(index).contains(".")
        && !(delimiter == ';' && hasInteger)) {
      return '.';
    }
    throw createException(
        row, "whose separator could mark decimals or thousands. Export the numbers unformatted.");
  }

  private UserException createException(CsvRow row, String clause) {
    return row.createException(
        TextSanitizer.quoteValue(heading)
            + " is "
            + TextSanitizer.quoteValue(row.getCell(index))
            + ", "
            + clause);
  }
}
