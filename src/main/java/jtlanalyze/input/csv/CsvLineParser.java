package jtlanalyze.input.csv;

import static java.util.Objects.requireNonNullElse;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import org.jspecify.annotations.Nullable;

/** Parses single rows with univocity. Not thread-safe. */
final class CsvLineParser {
  private static final int PARSER_BUFFER_CHARS = 4096;

  /** After a longer row the parser is replaced, because it retains its largest buffer. */
  private static final int MAX_RETAINED_CHARS = 1 << 20;

  /** Moves a character above the range of a byte. */
  private static final int CONTROL_SHIFT = 0x100;

  private final char delimiter;
  private @Nullable CsvParser parser;

  CsvLineParser(char delimiter) {
    this.delimiter = delimiter;
  }

  /** Returns the fields of {@code line}, with null for an empty one, or null if it is malformed. */
  @Nullable String @Nullable [] parseLine(String line) {
    CsvParser rowParser = parser == null ? createParser() : parser;
    parser = null;
    try {
      String shiftedLine = shiftControlCharacters(line, 0, CONTROL_SHIFT);
      @Nullable String[] values =
          requireNonNullElse(rowParser.parseLine(shiftedLine + "\n"), new String[1]);
      for (int i = 0; !shiftedLine.equals(line) && i < values.length; i++) {
        values[i] = values[i] == null ? null : shiftControlCharacters(values[i], CONTROL_SHIFT, 0);
      }
      parser = line.length() > MAX_RETAINED_CHARS ? null : rowParser;
      return values;
    } catch (TextParsingException e) {
      // The caller supplies the reason: univocity's message is a dump of its configuration.
      return null;
    }
  }

  /**
   * Shifts the control characters above CR, such as the escape of a color code, which univocity
   * would remove from the start of a field as whitespace.
   */
  private String shiftControlCharacters(String text, int oldShift, int newShift) {
    char[] characters = null;
    for (int i = 0; i < text.length(); i++) {
      int character = text.charAt(i) - oldShift;
      if (character > '\r' && character < ' ' && character != delimiter) {
        characters = characters == null ? text.toCharArray() : characters;
        characters[i] = (char) (character + newShift);
      }
    }
    return characters == null ? text : new String(characters);
  }

  private CsvParser createParser() {
    CsvParserSettings settings = new CsvParserSettings();
    settings.setReadInputOnSeparateThread(false);
    settings.setInputBufferSize(PARSER_BUFFER_CHARS);
    settings.setSkipBitsAsWhitespace(false);
    settings.getFormat().setDelimiter(delimiter);
    settings.getFormat().setLineSeparator("\n");
    // The default is NUL, which would be removed from quoted fields. No byte has this value.
    settings.getFormat().setCharToEscapeQuoteEscaping(Character.MAX_VALUE);
    settings.setCommentProcessingEnabled(false);
    settings.setSkipEmptyLines(false);
    settings.setIgnoreTrailingWhitespaces(false);
    settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
    settings.setMaxCharsPerColumn(-1);
    settings.setMaxColumns(CsvRowScanner.MAX_COLUMN_COUNT);
    settings.setErrorContentLength(0);
    return new CsvParser(settings);
  }
}
