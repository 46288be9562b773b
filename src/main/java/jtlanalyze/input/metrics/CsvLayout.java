package jtlanalyze.input.metrics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import jtlanalyze.input.jmeter.decoding.TimeColumnParser;
import org.jspecify.annotations.Nullable;

/**
 * The delimiter, header and time column of a CSV file of metrics.
 *
 * @param firstDataLineNumber follows the header, and any row of units
 * @param timeCellCount 2 if the date and the time of day are in adjacent columns, otherwise 1
 */
record CsvLayout(
    char delimiter, CsvRow header, long firstDataLineNumber, int timeIndex, int timeCellCount) {
  private static final int MAX_HEADER_SEARCH_ROWS = 100;
  private static final Pattern TIME_HEADING_PATTERN =
      Pattern.compile(
          "(?i)[\\W_]*(ts|t|(date|unix)?[ _]?time([ _]?stamp)?|date|epoch|unix)([ _]*\\(?(ms|s|utc)\\)?)?\\W*");
  private static final Pattern SUMMARY_ROW_PATTERN =
      Pattern.compile("(?i)(total|sum|average|mean):?");

  /** Returns null if {@code prefixText} has no header with a time column. */
  static @Nullable CsvLayout detectLayout(String fileName, String prefixText) {
    List<CsvLayout> candidates = new ArrayList<>();
    for (char delimiter : new char[] {';', '\t', '|', ','}) {
      List<CsvRow> rows =
          new CsvTable(fileName, prefixText, delimiter).readFirstRows(MAX_HEADER_SEARCH_ROWS);
      for (int i = 0; i + 1 < rows.size(); i++) {
        if (isHeader(rows.get(i))) {
          boolean hasUnitsRow = i + 2 < rows.size() && isUnitsRow(rows.get(i + 1), rows.get(i));
          addCandidates(rows.get(i), rows.get(hasUnitsRow ? i + 2 : i + 1), delimiter, candidates);
        }
      }
    }
    // A title may contain a time too. Among equal candidates, max() returns the first.
    return candidates.stream()
        .max(
            Comparator.comparingInt((CsvLayout layout) -> layout.header.countUsedCells())
                .thenComparing(CsvLayout::hasTimeHeading))
        .orElse(null);
  }

  private static boolean isHeader(CsvRow row) {
    return row.countUsedCells() >= 2
        && row.cells().stream()
            .noneMatch(cell -> TimeColumnParser.isDate(cell) || TimeColumnParser.isEpochTime(cell));
  }

  private static boolean isUnitsRow(CsvRow row, CsvRow header) {
    return header.cells().stream().anyMatch(CsvLayout::isTimeHeading)
        && row.cells().size() == header.cells().size()
        && isHeader(row)
        && row.cells().stream()
            .noneMatch(cell -> isTimeHeading(cell) || Quantity.parse(cell) != null);
  }

  private static void addCandidates(
      CsvRow header, CsvRow row, char delimiter, List<CsvLayout> candidates) {
    int initialCount = candidates.size();
    CsvLayout namedLayout = null;
    for (int index = 0; index < header.cells().size() && row.cells().size() >= 2; index++) {
      String cell = row.getCell(index);
      boolean isDate = TimeColumnParser.isDate(cell);
      boolean hasTwoCells = !isDate && TimeColumnParser.isDate(cell + " " + row.getCell(index + 1));
      CsvLayout layout =
          new CsvLayout(delimiter, header, row.lineNumber(), index, hasTwoCells ? 2 : 1);
      // Elsewhere, a number of ten digits is more likely a count of bytes.
      boolean allowsEpochTime = index == 0 || layout.hasTimeHeading();
      if (isDate || hasTwoCells || (allowsEpochTime && TimeColumnParser.isEpochTime(cell))) {
        candidates.add(layout);
      } else if (layout.hasTimeHeading()) {
        namedLayout = layout;
      }
    }
    // The parser then reports the value that is not a time.
    if (namedLayout != null && candidates.size() == initialCount) {
      candidates.add(namedLayout);
    }
  }

  private boolean hasTimeHeading() {
    return isTimeHeading(header.getCell(timeIndex));
  }

  private static boolean isTimeHeading(String heading) {
    return heading.length() < 32 && TIME_HEADING_PATTERN.matcher(heading).matches();
  }

  /**
   * Returns whether the column at {@code index} contains the time, or repeats it in another form.
   */
  boolean isTimeColumn(int index) {
    return (index >= timeIndex && index < timeIndex + timeCellCount)
        || header.getCell(index).matches("(?i)_start|_stop|date(time)?|timestamp|epoch");
  }

  String getTimeText(CsvRow row) {
    return timeCellCount == 1
        ? row.getCell(timeIndex)
        : row.getCell(timeIndex) + " " + row.getCell(timeIndex + 1);
  }

  /** Returns false for a title, a header, a comment and a row of totals. */
  boolean isDataRow(CsvRow row) {
    return row.lineNumber() >= firstDataLineNumber
        && !row.cells().equals(header.cells())
        && !row.getCell(0).startsWith("#")
        && !row.getCell(0).startsWith("sep=")
        && !SUMMARY_ROW_PATTERN.matcher(row.getCell(timeIndex)).matches()
        && !(row.getCell(timeIndex).isEmpty()
            && SUMMARY_ROW_PATTERN.matcher(row.getCell(0)).matches());
  }
}
