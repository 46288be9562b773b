package jtlanalyze.input.jmeter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.ReadContext;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.UnsupportedFormatException;
import jtlanalyze.input.csv.CsvRowScanner;
import jtlanalyze.input.jmeter.decoding.TimestampFormat;
import jtlanalyze.model.SampleField;
import jtlanalyze.text.NumberFormatter;

/**
 * The properties of a CSV file that are detected from its first bytes.
 *
 * @param prefixBytes the first bytes of the file, and a line terminator
 * @param dataOffset byte offset of the first row, after any title and header
 * @param lineCount number of lines before {@code dataOffset}
 */
@SuppressWarnings("ArrayRecordComponent") // Instances are never compared.
record CsvPreamble(
    CsvSchema schema,
    TimestampFormat timestampFormat,
    byte[] prefixBytes,
    int dataOffset,
    int lineCount) {
  private static final int MAX_HEADER_SEARCH_LINES = 100;
  private static final int MAX_INFERENCE_ROWS = 50;
  private static final int SECTOR_BYTES = 512;

  /** Matches the start of a headerless row: a timestamp, a delimiter and a number. */
  private static final Pattern ROW_START_PATTERN =
      Pattern.compile(
          "[\\s\\x00]*\"?(?:\\d{12,13}|\\d[.,]\\d+[eE]\\+12|\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}[ T_][\\d:]+"
              + "(?:[.,]\\d{3}(?!\\W\\D))?(?: ?[AP]M)?(?: ?(?:Z|UTC|GMT|[+-]\\d\\d:?\\d\\d))?)"
              + "(?:\\.0)?\"? *([^\\w\".:]|:(?=\\d+:\\D)) *\"?\\d+(?:\\.\\d+)?\"? *(?:\\1|$)");

  private static final Pattern SUMMARY_HEADER_PATTERN =
      Pattern.compile("(?im)^\\W*(sampler_)?label\\W.*(# ?samples|aggregate_report|average)");

  static CsvPreamble parse(byte[] prefixBytes, ReadOptions options, ReadContext context) {
    byte[] bytes = Arrays.copyOf(prefixBytes, prefixBytes.length + 1);
    bytes[prefixBytes.length] = '\n';
    CsvRowScanner scanner = new CsvRowScanner(',');
    scanner.setInput(bytes, 0, bytes.length, 0);
    CsvPreamble bestPreamble = null;
    List<String> scannedLines = new ArrayList<>();
    while (scanner.hasNext() && scanner.getLineCount() < MAX_HEADER_SEARCH_LINES) {
      scanner.scanNextRow();
      scanner.rewindToSecondLine();
      String line =
          new String(
                  bytes,
                  scanner.getRowStartOffset(),
                  scanner.getPosition() - scanner.getRowStartOffset(),
                  UTF_8)
              .stripTrailing();
      CsvSchema schema =
          CsvSchema.parseHeader(bytes, scanner.getRowStartOffset(), scanner.getPosition());
      Matcher rowMatcher = ROW_START_PATTERN.matcher(line);
      if (schema != null
          && (bestPreamble == null
              || schema.getColumns().size() > bestPreamble.schema.getColumns().size())) {
        bestPreamble =
            new CsvPreamble(
                schema,
                TimestampFormat.ANY,
                bytes,
                Math.min(prefixBytes.length, scanner.getPosition()),
                scanner.getLineCount());
      } else if (bestPreamble == null && rowMatcher.lookingAt()) {
        return parseHeaderless(
            bytes, rowMatcher.group(1).charAt(0), scannedLines, options, context);
      } else if (bestPreamble != null && !line.isBlank()) {
        break;
      }
      scannedLines.add(line);
    }
    if (bestPreamble != null) {
      return bestPreamble.includeRowsBeforeHeader().detectTimestampFormat(options, context);
    }
    if (!options.columnNames().isEmpty()) {
      return parseHeaderless(
          bytes,
          detectDelimiter(options.columnNames().size(), bytes, scannedLines),
          List.of(),
          options,
          context);
    }
    if (startsWithNulRange(prefixBytes)) {
      throw new UserException(
          context.getFileName()
              + " begins with "
              + ReadContext.NUL_RANGE_REASON
              + " instead of results, as after a crash or a log rotation. Use a complete copy.");
    }
    throw createUnsupportedFormatException(String.join("\n", scannedLines), context.getFileName());
  }

  /** Returns whether a disk sector, or all of a shorter file, is zeroed. */
  private static boolean startsWithNulRange(byte[] prefixBytes) {
    int length = Math.min(prefixBytes.length, SECTOR_BYTES);
    return Arrays.equals(prefixBytes, 0, length, new byte[length], 0, length);
  }

  private static CsvPreamble parseHeaderless(
      byte[] bytes,
      char delimiter,
      List<String> precedingLines,
      ReadOptions options,
      ReadContext context) {
    List<List<String>> rows =
        CsvRowScanner.readFirstRows(MAX_INFERENCE_ROWS, delimiter, bytes, 0, bytes.length);
    Map<Integer, List<List<String>>> rowsByFieldCount = new TreeMap<>(Comparator.reverseOrder());
    rows.forEach(
        row ->
            rowsByFieldCount.computeIfAbsent(row.size(), fieldCount -> new ArrayList<>()).add(row));
    if (options.columnNames().isEmpty()) {
      // An inferred schema has at least timeStamp and elapsed.
      rowsByFieldCount.remove(1);
    }
    if (rowsByFieldCount.isEmpty()) {
      throw createUnsupportedFormatException("", context.getFileName());
    }
    List<List<String>> typicalRows =
        Collections.max(rowsByFieldCount.values(), Comparator.comparingInt(List::size));
    int fieldCount = typicalRows.get(0).size();
    boolean hasUnrecognizedHeader =
        fieldCount > 1
            && rows.get(0).size() == fieldCount
            && rows.get(0).stream().noneMatch(name -> name.matches(".*\\d\\d.*|\\d"));
    if (options.columnNames().isEmpty()) {
      if (hasUnrecognizedHeader) {
        throw createUnsupportedFormatException(
            String.join("\n", precedingLines), context.getFileName());
      }
      CsvSchema schema = new CsvSchemaInferrer(typicalRows).inferSchema(delimiter, context);
      return new CsvPreamble(schema, TimestampFormat.ANY, bytes, 0, 0)
          .detectTimestampFormat(options, context);
    }
    if (options.columnNames().size() != fieldCount) {
      throw new UserException(
          context.getFileName()
              + " has "
              + NumberFormatter.formatCount(fieldCount, "column")
              + ", but --columns specifies "
              + options.columnNames().size()
              + ". Specify - for a column to skip.");
    }
    CsvRowScanner scanner = new CsvRowScanner(delimiter);
    scanner.setInput(bytes, 0, bytes.length, 0);
    if (hasUnrecognizedHeader) {
      scanner.scanNextRow();
    }
    CsvSchema schema = CsvSchema.fromColumnNames(delimiter, options.columnNames());
    int dataOffset = Math.min(bytes.length - 1, scanner.getPosition());
    return new CsvPreamble(schema, TimestampFormat.ANY, bytes, dataOffset, scanner.getLineCount())
        .detectTimestampFormat(options, context);
  }

  private static char detectDelimiter(int fieldCount, byte[] bytes, List<String> lines) {
    for (char delimiter : CsvSchema.findCandidateDelimiters(String.join("", lines))) {
      List<List<String>> rows =
          CsvRowScanner.readFirstRows(MAX_INFERENCE_ROWS, delimiter, bytes, 0, bytes.length);
      if (rows.stream().filter(row -> row.size() == fieldCount).count() * 2 > rows.size()) {
        return delimiter;
      }
    }
    return ',';
  }

  /** Starts the data at the first line before the header that is a row rather than a title. */
  private CsvPreamble includeRowsBeforeHeader() {
    CsvRowScanner scanner = new CsvRowScanner(schema.getDelimiter());
    scanner.setInput(prefixBytes, 0, prefixBytes.length, 0);
    for (int lineIndex = 0; lineIndex < lineCount - 1 && scanner.hasNext(); lineIndex++) {
      scanner.scanNextRow();
      scanner.rewindToSecondLine();
      int lineOffset = scanner.getRowStartOffset();
      String line = new String(prefixBytes, lineOffset, scanner.getPosition() - lineOffset, UTF_8);
      if (resemblesRow(line)) {
        return new CsvPreamble(schema, timestampFormat, prefixBytes, lineOffset, lineIndex);
      }
    }
    return this;
  }

  /** Returns whether {@code line} has a success value, or every column and a numeric elapsed. */
  private boolean resemblesRow(String line) {
    String[] fields =
        line.replace("\"", "").split(Pattern.quote(String.valueOf(schema.getDelimiter())), -1);
    return Arrays.stream(fields).anyMatch(field -> field.strip().matches("(?i)true|false"))
        || (fields.length >= schema.getColumnCount()
            && fields[schema.getColumnIndex(SampleField.ELAPSED)].strip().matches("[\\d.]+"));
  }

  private CsvPreamble detectTimestampFormat(ReadOptions options, ReadContext context) {
    int columnIndex = schema.getColumnIndex(SampleField.TIME_STAMP);
    List<String> timestamps =
        columnIndex < 0
            ? List.of()
            : readRows(MAX_INFERENCE_ROWS).stream().map(row -> row.get(columnIndex)).toList();
    return new CsvPreamble(
        schema,
        TimestampFormat.detectFormat(timestamps, options, context),
        prefixBytes,
        dataOffset,
        lineCount);
  }

  /** Returns those of the first {@code maxRowCount} rows that have every column. */
  List<List<String>> readRows(int maxRowCount) {
    return CsvRowScanner.readFirstRows(
            maxRowCount, schema.getDelimiter(), prefixBytes, dataOffset, prefixBytes.length)
        .stream()
        .filter(row -> row.size() >= schema.getColumnCount())
        .toList();
  }

  private static UnsupportedFormatException createUnsupportedFormatException(
      String prefixText, String fileName) {
    if (SUMMARY_HEADER_PATTERN.matcher(prefixText).find()) {
      return UnsupportedFormatException.createForSimilarFormat(
          fileName,
          "is a table of summary statistics, such as an Aggregate Report export, with no samples in it."
              + " Use the file that JMeter wrote with -l.");
    }
    return UnsupportedFormatException.createForUnrelatedFormat(
        fileName,
        "is not a JMeter result file: it has no header with an elapsed column, nor rows that begin as"
            + " JMeter's do. If it does contain samples, specify its columns with --columns.");
  }
}
