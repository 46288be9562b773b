package jtlanalyze.input.jmeter;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jtlanalyze.input.DecodingErrorMarker;
import jtlanalyze.input.csv.ByteBlock;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.csv.CsvRowScanner;
import jtlanalyze.model.SampleField;
import org.jspecify.annotations.Nullable;

/**
 * Examines the unusual rows of one schema: those that are valid CSV but have lost data, and those
 * that are invalid but have only one interpretation. Not thread-safe.
 */
final class CsvRowInspector {
  private static final Set<SampleField> NUMERIC_COLUMNS =
      EnumSet.of(
          SampleField.ELAPSED,
          SampleField.BYTES,
          SampleField.SENT_BYTES,
          SampleField.GROUP_THREADS,
          SampleField.ALL_THREADS,
          SampleField.LATENCY,
          SampleField.SAMPLE_COUNT,
          SampleField.ERROR_COUNT,
          SampleField.IDLE_TIME,
          SampleField.CONNECT);

  /** The columns that JMeter leaves empty in some rows. */
  private static final Set<SampleField> OPTIONAL_COLUMNS =
      EnumSet.of(
          SampleField.RESPONSE_CODE,
          SampleField.RESPONSE_MESSAGE,
          SampleField.DATA_TYPE,
          SampleField.FAILURE_MESSAGE,
          SampleField.FILENAME,
          SampleField.ENCODING);

  private static final Pattern NUMBER_PATTERN = Pattern.compile("-?\\d[\\d.,]*(?:[eE][+-]?\\d+)?");

  private final CsvSchema schema;
  private final CsvRowScanner row;
  private final ByteBlock rowEndBytes = new ByteBlock();
  private @Nullable CsvRowScanner rowEndScanner;

  /** The methods examine the current row of {@code row}. */
  CsvRowInspector(CsvSchema schema, CsvRowScanner row) {
    this.schema = schema;
    this.row = row;
  }

  /** Accepts extra trailing fields if they are blank, because spreadsheets append them. */
  boolean hasExpectedFieldCount(CsvRowScanner scanner) {
    return scanner.getFieldCount() == schema.getColumnCount()
        || (scanner.getFieldCount() > schema.getColumnCount()
            && scanner.isBlankFrom(schema.getColumnCount()));
  }

  /**
   * Returns whether the row's NULs have overwritten data. A message or sample variable may quote a
   * binary response, so it may contain a range that is too short to have replaced a row.
   */
  boolean hasOverwrittenBytes() {
    for (int fieldIndex = 0; fieldIndex < row.getFieldCount(); fieldIndex++) {
      SampleField column = schema.findColumnAt(fieldIndex);
      boolean isFreeText =
          column == SampleField.RESPONSE_MESSAGE
              || column == SampleField.FAILURE_MESSAGE
              || (column == null && fieldIndex < schema.getColumnCount());
      int maxRangeLength = isFreeText ? 2 * schema.getColumnCount() - 1 : 0;
      ByteSlice field = row.getField(fieldIndex);
      int rangeLength = 0;
      for (int offset = field.startOffset; offset < field.endOffset; offset++) {
        rangeLength = field.bytes[offset] == 0 ? rangeLength + 1 : 0;
        if (rangeLength > maxRangeLength) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Returns whether two unmatched quotes have joined several rows. In that case the line of the
   * closing quote is a complete row by itself; the last line of a message that quotes rows is not.
   */
  boolean hasJoinedRows() {
    if (rowEndScanner == null) {
      rowEndScanner = new CsvRowScanner(schema.getDelimiter());
    }
    for (int i = 0; i < row.getMultilineFieldCount(); i++) {
      row.copyRowEnd(i, rowEndBytes);
      rowEndScanner.setInput(rowEndBytes.bytes, 0, rowEndBytes.length, 0);
      if (rowEndScanner.scanNextRow() == CsvRowScanner.ScanResult.ROW
          && hasExpectedFieldCount(rowEndScanner)
          && isNumber(rowEndScanner, schema.getColumnIndex(SampleField.ELAPSED))
          && (!schema.hasColumn(SampleField.SUCCESS)
              || isBoolean(rowEndScanner, schema.getColumnIndex(SampleField.SUCCESS)))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Joins the extra fields of a failed row into its failure message, if unquoted delimiters in that
   * message are the only interpretation.
   */
  void joinUnquotedFailureMessage() {
    int extraCount = row.getFieldCount() - schema.getColumnCount();
    int messageIndex = schema.getColumnIndex(SampleField.FAILURE_MESSAGE);
    int successIndex = schema.getColumnIndex(SampleField.SUCCESS);
    if (successIndex < 0
        || messageIndex < successIndex
        || row.getMultilineFieldCount() > 0
        || row.hasNul()
        || !row.getField(successIndex).decodeTextLeniently().equalsIgnoreCase("false")
        // A second success field belongs to a row that was appended to a truncated one.
        || isBoolean(row, successIndex + extraCount)) {
      return;
    }
    boolean isUnambiguous =
        messageIndex == schema.getColumnCount() - 1
            ? !row.isBlankFrom(schema.getColumnCount())
            : matchesColumnsAfter(messageIndex, extraCount)
                && IntStream.range(0, extraCount)
                    .noneMatch(shift -> matchesColumnsAfter(messageIndex, shift));
    if (isUnambiguous) {
      row.joinFields(messageIndex, extraCount);
    }
  }

  /**
   * Returns whether the fields, shifted by {@code shift}, fit the columns after {@code
   * messageIndex}, up to the next text column, which could contain the other delimiters.
   */
  private boolean matchesColumnsAfter(int messageIndex, int shift) {
    for (int columnIndex = messageIndex + 1; columnIndex < schema.getColumnCount(); columnIndex++) {
      SampleField column = schema.findColumnAt(columnIndex);
      boolean isNumber = isNumber(row, columnIndex + shift);
      if (column == null || !NUMERIC_COLUMNS.contains(column)) {
        return column != SampleField.URL || !isNumber;
      }
      if (!isNumber && !row.getField(columnIndex + shift).isBlank()) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns whether the last field, which ends the file without a line terminator, has a value that
   * can result only from truncation.
   */
  boolean isLastFieldTruncated(CsvPrefixValues prefixValues) {
    int fieldIndex = row.getFieldCount() - 1;
    SampleField column = schema.findColumnAt(fieldIndex);
    String text = row.getField(fieldIndex).decodeTextLeniently();
    if (fieldIndex >= schema.getColumnCount()) {
      return false;
    }
    if (text.endsWith("\uFFFD") || text.endsWith(DecodingErrorMarker.MARKER)) {
      return true;
    }
    if (column == SampleField.ALL_THREADS && !text.isEmpty()) {
      return isLess(fieldIndex, SampleField.GROUP_THREADS);
    }
    if (column != null && OPTIONAL_COLUMNS.contains(column)) {
      return false;
    }
    List<String> values = prefixValues.readLastColumnValues(schema);
    // In a small file, the last of these values is the field itself.
    List<String> earlierValues = values.subList(0, Math.max(0, values.size() - 1));
    if (earlierValues.isEmpty()) {
      return text.isEmpty() && column != null;
    }
    return earlierValues.stream().allMatch(value -> isShorterForm(column, text, value));
  }

  /** Returns whether {@code text} lacks a part that the complete {@code value} has. */
  private static boolean isShorterForm(@Nullable SampleField column, String text, String value) {
    if (column == SampleField.TIME_STAMP && !text.equals("0")) {
      return text.length() < value.length();
    }
    if (column == SampleField.THREAD_NAME) {
      return CsvSchemaInferrer.isThreadName(value) && !CsvSchemaInferrer.isThreadName(text);
    }
    if (column == SampleField.URL) {
      return isUrlOrNull(value) && !isUrlOrNull(text);
    }
    return text.isEmpty() && !value.isEmpty();
  }

  private static boolean isUrlOrNull(String text) {
    return text.equals("null") || text.contains(":/");
  }

  private boolean isLess(int fieldIndex, SampleField otherColumn) {
    long value = row.parseDigits(fieldIndex);
    return value >= 0 && value < row.parseDigits(schema.getColumnIndex(otherColumn));
  }

  private static boolean isNumber(CsvRowScanner scanner, int fieldIndex) {
    return scanner.parseDigits(fieldIndex) >= 0
        || NUMBER_PATTERN.matcher(scanner.getField(fieldIndex).decodeTextLeniently()).matches();
  }

  private static boolean isBoolean(CsvRowScanner scanner, int fieldIndex) {
    String text = scanner.getField(fieldIndex).decodeTextLeniently();
    return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
  }
}
