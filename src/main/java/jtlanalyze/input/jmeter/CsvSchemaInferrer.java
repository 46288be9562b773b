package jtlanalyze.input.jmeter;

import static jtlanalyze.model.SampleField.ALL_THREADS;
import static jtlanalyze.model.SampleField.BYTES;
import static jtlanalyze.model.SampleField.CONNECT;
import static jtlanalyze.model.SampleField.DATA_TYPE;
import static jtlanalyze.model.SampleField.ELAPSED;
import static jtlanalyze.model.SampleField.FAILURE_MESSAGE;
import static jtlanalyze.model.SampleField.GROUP_THREADS;
import static jtlanalyze.model.SampleField.IDLE_TIME;
import static jtlanalyze.model.SampleField.LABEL;
import static jtlanalyze.model.SampleField.LATENCY;
import static jtlanalyze.model.SampleField.RESPONSE_CODE;
import static jtlanalyze.model.SampleField.RESPONSE_MESSAGE;
import static jtlanalyze.model.SampleField.SENT_BYTES;
import static jtlanalyze.model.SampleField.SUCCESS;
import static jtlanalyze.model.SampleField.THREAD_NAME;
import static jtlanalyze.model.SampleField.TIME_STAMP;
import static jtlanalyze.model.SampleField.URL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.input.InputWarning;
import jtlanalyze.input.ReadContext;
import jtlanalyze.model.SampleField;
import org.jspecify.annotations.Nullable;

/** Infers the schema of a headerless CSV file from the values in its first rows. */
final class CsvSchemaInferrer {
  private static final List<SampleField> LEADING_COLUMNS =
      List.of(
          TIME_STAMP,
          ELAPSED,
          LABEL,
          RESPONSE_CODE,
          RESPONSE_MESSAGE,
          THREAD_NAME,
          DATA_TYPE,
          SUCCESS);

  /** The default trailing columns in JMeter up to 2.11, 2.13, 3.0, 4.0 and 5; then all columns. */
  private static final List<List<SampleField>> TRAILING_COLUMN_VARIANTS =
      List.of(
          List.of(BYTES, LATENCY),
          List.of(BYTES, GROUP_THREADS, ALL_THREADS, LATENCY),
          List.of(FAILURE_MESSAGE, BYTES, GROUP_THREADS, ALL_THREADS, LATENCY, IDLE_TIME),
          List.of(
              FAILURE_MESSAGE,
              BYTES,
              SENT_BYTES,
              GROUP_THREADS,
              ALL_THREADS,
              LATENCY,
              IDLE_TIME,
              CONNECT),
          List.of(
              FAILURE_MESSAGE,
              BYTES,
              SENT_BYTES,
              GROUP_THREADS,
              ALL_THREADS,
              URL,
              LATENCY,
              IDLE_TIME,
              CONNECT),
          List.copyOf(EnumSet.range(FAILURE_MESSAGE, CONNECT)));

  private static final Pattern NUMBER_PATTERN = Pattern.compile("-?\\d{1,15}(\\.\\d+)?");
  private static final Pattern BOOLEAN_PATTERN = Pattern.compile("(?i)true|false");
  private static final Pattern RESPONSE_CODE_PATTERN =
      Pattern.compile("[1-5]\\d\\d|000|Non HTTP response code.*|");
  private static final Pattern THREAD_NAME_PATTERN = Pattern.compile(".* \\d+-\\d+");
  private static final Pattern DATA_TYPE_PATTERN = Pattern.compile("text|bin|");

  private final List<List<String>> rows;
  private final int columnCount;

  /** All {@code rows} must have the same field count. */
  CsvSchemaInferrer(List<List<String>> rows) {
    this.rows = rows;
    columnCount = rows.get(0).size();
  }

  CsvSchema inferSchema(char delimiter, ReadContext context) {
    for (List<SampleField> trailingColumns : TRAILING_COLUMN_VARIANTS) {
      List<SampleField> columnOrder =
          Stream.concat(LEADING_COLUMNS.stream(), trailingColumns.stream()).toList();
      if (columnOrder.size() == columnCount
          && matchesRowQuorum(row -> matchesColumnTypes(columnOrder, row))) {
        return new CsvSchema(delimiter, new ArrayList<>(columnOrder));
      }
    }
    CsvSchema partialSchema = new CsvSchema(delimiter, Arrays.asList(inferUnambiguousColumns()));
    context.addWarning(
        new InputWarning.InferredColumns(
            context.getFileName(), partialSchema.getColumns(), columnCount));
    return partialSchema;
  }

  /** Validates each value against its column, because two schemas can have equal column counts. */
  private static boolean matchesColumnTypes(List<SampleField> columnOrder, List<String> row) {
    for (int i = 0; i < columnOrder.size(); i++) {
      String value = row.get(i);
      boolean isValid =
          switch (columnOrder.get(i)) {
            case SUCCESS -> BOOLEAN_PATTERN.matcher(value).matches();
            case DATA_TYPE -> !isThreadName(value) && !isNumber(value);
            case FAILURE_MESSAGE, URL -> !isNumber(value);
            case BYTES, SENT_BYTES, IDLE_TIME, CONNECT, SAMPLE_COUNT, ERROR_COUNT ->
                isNumber(value);
            case GROUP_THREADS -> isAtMost(value, row.get(i + 1));
            case LATENCY ->
                isAtMost(value, row.get(1)) || row.get(4).startsWith("Number of samples");
            default -> true;
          };
      if (!isValid) {
        return false;
      }
    }
    return true;
  }

  /**
   * JMeter never reorders columns, so some are identifiable by value pattern and relative index.
   */
  private @Nullable SampleField[] inferUnambiguousColumns() {
    @Nullable SampleField[] columnOrder = new SampleField[columnCount];
    columnOrder[0] = TIME_STAMP;
    columnOrder[1] = ELAPSED;
    int successIndex = findMatchingColumn(BOOLEAN_PATTERN, 2, columnCount);
    int textEndIndex = successIndex < 0 ? columnCount : successIndex;
    int threadNameIndex = findMatchingColumn(THREAD_NAME_PATTERN, 3, textEndIndex);
    if (textEndIndex > 2 && !matchesRowQuorum(row -> isNumber(row.get(2)))) {
      columnOrder[2] = LABEL;
    }
    if (textEndIndex > 3
        && findMatchingColumn(RESPONSE_CODE_PATTERN, 3, 4) == 3
        && (successIndex >= 0 || threadNameIndex >= 0)) {
      columnOrder[3] = RESPONSE_CODE;
      boolean hasResponseMessage =
          threadNameIndex == 5
              || (threadNameIndex < 0
                  && textEndIndex > 4
                  && findMatchingColumn(DATA_TYPE_PATTERN, 4, 5) < 0);
      if (hasResponseMessage) {
        columnOrder[4] = RESPONSE_MESSAGE;
      }
    }
    if (threadNameIndex >= 0) {
      columnOrder[threadNameIndex] = THREAD_NAME;
    }
    if (successIndex >= 0) {
      columnOrder[successIndex] = SUCCESS;
      if (successIndex + 1 < columnCount
          && matchesRowQuorum(
              row ->
                  row.get(successIndex + 1).isEmpty()
                      || row.get(successIndex).equalsIgnoreCase("false"))
          && !matchesRowQuorum(row -> isNumber(row.get(successIndex + 1)))) {
        columnOrder[successIndex + 1] = FAILURE_MESSAGE;
      }
    }
    return columnOrder;
  }

  private int findMatchingColumn(Pattern pattern, int startIndex, int endIndex) {
    return IntStream.range(startIndex, endIndex)
        .filter(
            columnIndex -> matchesRowQuorum(row -> pattern.matcher(row.get(columnIndex)).matches()))
        .findFirst()
        .orElse(-1);
  }

  /** Returns whether at least 75% of {@code rows} match; the threshold tolerates malformed rows. */
  private boolean matchesRowQuorum(Predicate<List<String>> predicate) {
    return rows.stream().filter(predicate).count() * 4 >= rows.size() * 3L;
  }

  private static boolean isNumber(String value) {
    return NUMBER_PATTERN.matcher(value).matches();
  }

  private static boolean isAtMost(String value, String upperBound) {
    return isNumber(value)
        && isNumber(upperBound)
        && Double.parseDouble(value) <= Double.parseDouble(upperBound);
  }

  static boolean isThreadName(String value) {
    return THREAD_NAME_PATTERN.matcher(value).matches();
  }
}
