package jtlanalyze.input.jmeter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.csv.CsvRowScanner;
import jtlanalyze.input.csv.FieldTable;
import jtlanalyze.input.jmeter.decoding.FieldRows;
import jtlanalyze.model.SampleField;
import org.jspecify.annotations.Nullable;

/** The delimiter of a CSV file and the index of each column in its rows. */
final class CsvSchema {
  private static final int MAX_HEADER_BYTES = 64 * 1024;
  private static final byte[] ELAPSED_NAME = "elapsed".getBytes(UTF_8);
  private static final long ELAPSED_WORD =
      ByteSlice.readPartialWord(ELAPSED_NAME, 0, ELAPSED_NAME.length);

  private final char delimiter;
  private final int columnCount;
  private final List<@Nullable SampleField> columnOrder;
  private final int[] columnIndexes = new int[SampleField.values().length];
  private final Set<SampleField> columns = EnumSet.noneOf(SampleField.class);
  private final List<String> variableNames = new ArrayList<>();
  private final IntArrayList variableColumnIndexes = new IntArrayList();

  /** A null in {@code columnOrder} is an ignored column. Of duplicates, the first is used. */
  CsvSchema(char delimiter, List<@Nullable SampleField> columnOrder) {
    this.delimiter = delimiter;
    this.columnOrder = columnOrder;
    columnCount = columnOrder.size();
    Arrays.fill(columnIndexes, -1);
    for (int columnIndex = 0; columnIndex < columnCount; columnIndex++) {
      SampleField column = columnOrder.get(columnIndex);
      if (column != null && columns.add(column)) {
        columnIndexes[column.ordinal()] = columnIndex;
      }
    }
  }

  static CsvSchema fromColumnNames(char delimiter, List<String> columnNames) {
    return fromColumnNames(delimiter, columnNames, columnNames);
  }

  /** A column whose {@code columnNames} entry is not a standard name is a sample variable. */
  private static CsvSchema fromColumnNames(
      char delimiter, List<String> columnNames, List<String> originalNames) {
    int columnCount = columnNames.size();
    while (columnCount > 0 && columnNames.get(columnCount - 1).isEmpty()) {
      columnCount--;
    }
    List<@Nullable SampleField> columnOrder = new ArrayList<>();
    columnNames
        .subList(0, columnCount)
        .forEach(name -> columnOrder.add(SampleField.findByName(name)));
    CsvSchema schema = new CsvSchema(delimiter, columnOrder);
    for (int columnIndex = 0; columnIndex < columnCount; columnIndex++) {
      String name = originalNames.get(columnIndex);
      if (columnOrder.get(columnIndex) == null && !name.isEmpty() && !name.equals("-")) {
        schema.variableNames.add(name);
        schema.variableColumnIndexes.add(columnIndex);
      }
    }
    return schema;
  }

  /** Parses a header line, detecting its delimiter. Returns null if the line is not a header. */
  static @Nullable CsvSchema parseHeader(byte[] bytes, int startOffset, int endOffset) {
    if (endOffset - startOffset > MAX_HEADER_BYTES
        || !containsElapsedName(bytes, startOffset, endOffset)) {
      return null;
    }
    String line =
        new String(bytes, startOffset, endOffset - startOffset, UTF_8).replace("\uFEFF", "");
    byte[] lineBytes = (line + "\n").getBytes(UTF_8);
    CsvSchema bestSchema = null;
    for (char delimiter : findCandidateDelimiters(line)) {
      for (List<String> columnNames :
          CsvRowScanner.readFirstRows(1, delimiter, lineBytes, 0, lineBytes.length)) {
        CsvSchema schema =
            fromColumnNames(
                delimiter, maskSampleVariables(columnNames, delimiter, line), columnNames);
        if (schema.isHeader(columnNames)
            && (bestSchema == null || schema.columns.size() > bestSchema.columns.size())) {
          bestSchema = schema;
        }
      }
    }
    return bestSchema;
  }

  /**
   * Searches for "elapsed" in any letter case. Performance-critical: runs for each malformed line.
   */
  private static boolean containsElapsedName(byte[] bytes, int startOffset, int endOffset) {
    long lowerCaseBits = 0x20202020202020L;
    for (int offset = startOffset; offset + ELAPSED_NAME.length <= endOffset; offset++) {
      if ((ByteSlice.readPartialWord(bytes, offset, ELAPSED_NAME.length) | lowerCaseBits)
          == ELAPSED_WORD) {
        return true;
      }
    }
    return false;
  }

  /**
   * Replaces the names of sample variables with "-", so that a variable named "hostname" or
   * "sampleCount" is not mapped to that column. JMeter writes these names last and quotes no
   * others.
   */
  private static List<String> maskSampleVariables(
      List<String> columnNames, char delimiter, String line) {
    List<String> maskedNames = new ArrayList<>(columnNames);
    String remainingLine = line.stripTrailing();
    for (int i = columnNames.size() - 1; i > 0; i--) {
      String quotedSuffix = delimiter + "\"" + columnNames.get(i) + "\"";
      if (!remainingLine.endsWith(quotedSuffix)) {
        break;
      }
      remainingLine = remainingLine.substring(0, remainingLine.length() - quotedSuffix.length());
      maskedNames.set(i, "-");
    }
    return remainingLine.contains("\"")
            || !remainingLine.toLowerCase(Locale.ROOT).contains("elapsed")
        ? columnNames
        : maskedNames;
  }

  /** Returns the ASCII punctuation and control characters in {@code line}, then comma and space. */
  static Set<Character> findCandidateDelimiters(String line) {
    Set<Character> delimiters = new LinkedHashSet<>();
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c > 0 && c < 128 && !Character.isLetterOrDigit(c) && "\" \r\n".indexOf(c) < 0) {
        delimiters.add(c);
      }
    }
    delimiters.add(',');
    delimiters.add(' ');
    return delimiters;
  }

  /** Distinguishes a header from a title or message fragment that contains "elapsed". */
  private boolean isHeader(List<String> columnNames) {
    if (!hasColumn(SampleField.ELAPSED)
        || columnNames.stream().anyMatch(name -> name.matches("\\d+"))) {
      return false;
    }
    return columns.size() >= 3 || (delimiter != ' ' && columns.size() * 2 >= columnCount);
  }

  char getDelimiter() {
    return delimiter;
  }

  int getColumnCount() {
    return columnCount;
  }

  Set<SampleField> getColumns() {
    return columns;
  }

  List<String> getVariableNames() {
    return variableNames;
  }

  int getVariableColumnIndex(int variableIndex) {
    return variableColumnIndexes.get(variableIndex);
  }

  /** Returns the names of the standard columns, then those of the sample variables. */
  List<String> getColumnNames() {
    return Stream.concat(columns.stream().map(SampleField::toString), variableNames.stream())
        .toList();
  }

  /** Returns the column at {@code columnIndex}, or null if it is not a standard column. */
  @Nullable SampleField findColumnAt(int columnIndex) {
    return columnIndex < columnCount ? columnOrder.get(columnIndex) : null;
  }

  boolean hasColumn(SampleField column) {
    return getColumnIndex(column) >= 0;
  }

  /** Returns the zero-based index of {@code column}, or -1 if it is absent. */
  int getColumnIndex(SampleField column) {
    return columnIndexes[column.ordinal()];
  }

  /** Returns a view of {@code table}, whose rows have this schema. */
  FieldRows createFieldRows(FieldTable table) {
    return new FieldRows(table, columnIndexes, variableNames, variableColumnIndexes.toArray());
  }

  boolean isEquivalentTo(CsvSchema other) {
    return delimiter == other.delimiter
        && columnCount == other.columnCount
        && Arrays.equals(columnIndexes, other.columnIndexes)
        && variableNames.equals(other.variableNames);
  }
}
