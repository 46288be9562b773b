package jtlanalyze.input.metrics;

import java.time.DateTimeException;
import java.util.List;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.jmeter.decoding.TimeColumnParser;
import jtlanalyze.text.TextSanitizer;

/** The trimmed cells of a row that starts at the 1-based {@code lineNumber}. */
record CsvRow(String fileName, long lineNumber, List<String> cells) {
  /** Returns the empty string for an {@code index} beyond the last cell. */
  String getCell(int index) {
    return index < cells.size() ? cells.get(index) : "";
  }

  /** Returns the number of cells, without the empty ones at the end. */
  int countUsedCells() {
    int count = cells.size();
    while (count > 0 && cells.get(count - 1).isEmpty()) {
      count--;
    }
    return count;
  }

  /** Checks that the row has a cell for each column of {@code header}, and no further value. */
  void checkCellCount(CsvRow header) {
    if (cells.size() < header.countUsedCells() || countUsedCells() > header.cells.size()) {
      throw createException(
          "expected "
              + header.countUsedCells()
              + " fields, as in line "
              + header.lineNumber
              + ", found "
              + cells.size()
              + ". Correct or delete the line.");
    }
  }

  /** Parses {@code text}, which is the time of this row. */
  long parseEpochMs(String text, TimeColumnParser parser) {
    try {
      return parser.parseEpochMs(text);
    } catch (DateTimeException e) {
      throw createException(TextSanitizer.quoteValue(text) + " " + e.getMessage());
    }
  }

  UserException createException(String message) {
    return new UserException(fileName + ", line " + lineNumber + ": " + message);
  }
}
