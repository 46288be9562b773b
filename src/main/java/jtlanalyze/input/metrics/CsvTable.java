package jtlanalyze.input.metrics;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import jtlanalyze.text.NumberFormatter;

/** CSV text with line feeds as line ends, which can be parsed repeatedly. */
record CsvTable(String fileName, String text, char delimiter) {
  private static final int MAX_COLUMN_COUNT = 10_000;

  /** Returns up to {@code maxCount} rows that are not blank. */
  List<CsvRow> readFirstRows(int maxCount) {
    List<CsvRow> rows = new ArrayList<>();
    parseRowsWhile(row -> rows.add(row) && rows.size() < maxCount);
    return rows;
  }

  /** Passes each row that is not blank to {@code action}. */
  void forEachRow(Consumer<CsvRow> action) {
    parseRowsWhile(
        row -> {
          action.accept(row);
          return true;
        });
  }

  private void parseRowsWhile(Predicate<CsvRow> visitor) {
    CsvParser parser = new CsvParser(createSettings());
    parser.beginParsing(new StringReader(text));
    long lineNumber = 1;
    try {
      for (String[] fields = parser.parseNext(); fields != null; fields = parser.parseNext()) {
        List<String> cells = new ArrayList<>(fields.length);
        for (String field : fields) {
          cells.add(field == null ? "" : field.strip());
        }
        CsvRow row = new CsvRow(fileName, lineNumber, cells);
        if (row.countUsedCells() > 0 && !visitor.test(row)) {
          return;
        }
        lineNumber = parser.getContext().currentLine() + 1;
      }
    } catch (TextParsingException e) {
      throw new CsvRow(fileName, lineNumber, List.of())
          .createException(
              "more than "
                  + NumberFormatter.formatInteger(MAX_COLUMN_COUNT)
                  + " fields. Export only the series of interest.");
    } finally {
      parser.stopParsing();
    }
  }

  private CsvParserSettings createSettings() {
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(delimiter);
    settings.getFormat().setLineSeparator("\n");
    settings.setReadInputOnSeparateThread(false);
    settings.setInputBufferSize(64 * 1024);
    settings.setCommentProcessingEnabled(false);
    settings.setSkipEmptyLines(false);
    settings.setIgnoreTrailingWhitespaces(false);
    settings.setMaxCharsPerColumn(-1);
    settings.setMaxColumns(MAX_COLUMN_COUNT);
    settings.setErrorContentLength(0);
    return settings;
  }
}
