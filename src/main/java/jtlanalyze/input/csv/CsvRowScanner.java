package jtlanalyze.input.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtlanalyze.input.ReadOptions;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over the rows of a CSV block, whether or not they are well-formed. It finds the extent
 * of each row, so that an unmatched quote cannot consume the rest of the block, and {@link
 * CsvLineParser} parses the row. Each byte is passed as one character, which is safe for UTF-8.
 */
public final class CsvRowScanner {
  /** Bounds the rows that a chain of unmatched quotes can join, and so the cost of rescanning. */
  static final int MAX_MULTILINE_FIELDS = 16;

  static final int MAX_COLUMN_COUNT = 2048;

  public enum ScanResult {
    ROW,
    /** The row has an unexpected quote or more than {@code MAX_COLUMN_COUNT} columns. */
    MALFORMED,
    /** The block ended inside the row. */
    INCOMPLETE
  }

  private final char delimiter;
  private final ByteSlice slice = new ByteSlice();
  private final CsvLineParser lineParser;
  private @Nullable String[] fieldValues = {};
  private byte[] bytes = {};
  private int position;
  private int limit;
  private int lineCount;

  // The properties of the current row.
  private int rowStartOffset;
  private int rowLineIndex;
  private boolean hasNul;

  /** The offset at which a quoted field became invalid, {@code limit} if unclosed; otherwise -1. */
  private int quoteErrorOffset;

  /** The offset of the closing quote of each field that spans lines. */
  private final IntArrayList multilineQuoteOffsets = new IntArrayList();

  public CsvRowScanner(char delimiter) {
    this.delimiter = delimiter;
    lineParser = new CsvLineParser(delimiter);
  }

  /** Returns up to {@code maxRowCount} well-formed, non-blank rows at the start of the range. */
  public static List<List<String>> readFirstRows(
      int maxRowCount, char delimiter, byte[] bytes, int startOffset, int endOffset) {
    CsvRowScanner scanner = new CsvRowScanner(delimiter);
    scanner.setInput(bytes, startOffset, endOffset, 0);
    List<List<String>> rows = new ArrayList<>();
    while (scanner.hasNext() && rows.size() < maxRowCount) {
      if (scanner.scanNextRow() != ScanResult.ROW) {
        scanner.rewindToSecondLine();
      } else if (!scanner.isBlank()) {
        List<String> row = new ArrayList<>();
        for (int i = 0; i < scanner.getFieldCount(); i++) {
          row.add(scanner.getField(i).decodeTextLeniently());
        }
        rows.add(row);
      }
    }
    return rows;
  }

  public char getDelimiter() {
    return delimiter;
  }

  public void setInput(byte[] newBytes, int startOffset, int endOffset, int firstLineIndex) {
    bytes = newBytes;
    position = startOffset;
    limit = endOffset;
    lineCount = firstLineIndex;
  }

  public boolean hasNext() {
    return position < limit;
  }

  public ScanResult scanNextRow() {
    rowStartOffset = position;
    rowLineIndex = lineCount;
    quoteErrorOffset = -1;
    multilineQuoteOffsets.elementsCount = 0;
    int fieldCount = 0;
    do {
      position = skipField(fieldCount++ == 0 ? position : position + 1);
    } while (hasNext() && bytes[position] == delimiter);
    String row = new String(bytes, rowStartOffset, position - rowStartOffset, ISO_8859_1);
    hasNul = row.indexOf(0) >= 0;
    if (!skipLineEnd() || quoteErrorOffset == limit) {
      return ScanResult.INCOMPLETE;
    }
    return quoteErrorOffset < 0 && fieldCount <= MAX_COLUMN_COUNT && parseFields(row)
        ? ScanResult.ROW
        : ScanResult.MALFORMED;
  }

  /** Moves to the current row's second line. Returns false if its first line has no terminator. */
  public boolean rewindToSecondLine() {
    position = findLineEnd(rowStartOffset, limit);
    lineCount = rowLineIndex;
    return skipLineEnd();
  }

  /** Skips the NULs at the position, as if they were a row. Returns false if there are none. */
  public boolean skipNuls() {
    if (bytes[position] != 0) {
      return false;
    }
    rowStartOffset = position;
    rowLineIndex = lineCount;
    while (hasNext() && bytes[position] == 0) {
      position++;
    }
    return true;
  }

  /** Counts lines from the position on. */
  public void resetLineCount() {
    lineCount = 0;
  }

  /** Returns the length of the current row, including the text examined for a closing quote. */
  public int getScannedLength() {
    return Math.max(position, quoteErrorOffset) - rowStartOffset;
  }

  public boolean hasNul() {
    return hasNul;
  }

  /** Returns the number of fields in the current row that span lines. */
  public int getMultilineFieldCount() {
    return multilineQuoteOffsets.size();
  }

  /**
   * Copies the current row from the last line of a multiline field on, without that field's closing
   * quote.
   */
  public void copyRowEnd(int multilineFieldIndex, ByteBlock target) {
    int quoteOffset = multilineQuoteOffsets.get(multilineFieldIndex);
    target.length = 0;
    target.append(bytes, CsvBoundaryFinder.findLineStartBefore(bytes, quoteOffset), quoteOffset);
    target.append(bytes, quoteOffset + 1, position);
  }

  /** Joins the field at {@code fieldIndex}, the next {@code extraCount} and their delimiters. */
  public void joinFields(int fieldIndex, int extraCount) {
    int fieldStartOffset = rowStartOffset;
    int fieldEndOffset = rowStartOffset - 1;
    for (int i = 0; i <= fieldIndex + extraCount; i++) {
      fieldStartOffset = i <= fieldIndex ? fieldEndOffset + 1 : fieldStartOffset;
      fieldEndOffset = skipField(fieldEndOffset + 1);
    }
    int fieldCount = fieldValues.length - extraCount;
    System.arraycopy(
        fieldValues, fieldIndex + extraCount, fieldValues, fieldIndex, fieldCount - fieldIndex);
    fieldValues = Arrays.copyOf(fieldValues, fieldCount);
    fieldValues[fieldIndex] =
        new String(bytes, fieldStartOffset, fieldEndOffset - fieldStartOffset, ISO_8859_1);
  }

  public int getFieldCount() {
    return fieldValues.length;
  }

  /** Returns the field at {@code fieldIndex}. The slice is valid until the next call. */
  public ByteSlice getField(int fieldIndex) {
    String value = fieldIndex < 0 ? null : fieldValues[fieldIndex];
    return value == null
        ? slice.set(bytes, 0, 0)
        : slice.set(value.getBytes(ISO_8859_1), 0, value.length());
  }

  public long parseDigits(int fieldIndex) {
    return getField(fieldIndex).parseDigits();
  }

  public boolean isBlank() {
    return isBlankFrom(0);
  }

  public boolean isBlankFrom(int fieldIndex) {
    for (int i = fieldIndex; i < getFieldCount(); i++) {
      if (!getField(i).isBlank()) {
        return false;
      }
    }
    return true;
  }

  public int getRowStartOffset() {
    return rowStartOffset;
  }

  /** Returns the number of lines before the current row. */
  public int getRowLineIndex() {
    return rowLineIndex;
  }

  public int getPosition() {
    return position;
  }

  /** Returns the number of lines before {@link #getPosition}. */
  public int getLineCount() {
    return lineCount;
  }

  /**
   * Returns the end offset of the field at {@code startOffset}, or of its line if its quotes are
   * invalid.
   */
  private int skipField(int startOffset) {
    int fieldStartOffset = skipPadding(startOffset);
    if (fieldStartOffset == limit || bytes[fieldStartOffset] != '"') {
      return findFieldEnd(fieldStartOffset);
    }
    int quoteOffset = findClosingQuote(fieldStartOffset + 1);
    int fieldEnd = skipPadding(Math.min(limit, quoteOffset + 1));
    int firstLineEnd = findLineEnd(fieldStartOffset, quoteOffset);
    if (fieldEnd == limit
        || !isFieldEnd(bytes[fieldEnd])
        || fieldEnd - fieldStartOffset > ReadOptions.MAX_ROW_BYTES
        || multilineQuoteOffsets.size() >= MAX_MULTILINE_FIELDS) {
      quoteErrorOffset = fieldEnd;
      return findLineEnd(firstLineEnd, limit);
    }
    if (firstLineEnd < quoteOffset) {
      multilineQuoteOffsets.add(quoteOffset);
    }
    return fieldEnd;
  }

  private boolean skipLineEnd() {
    if (!hasNext()) {
      return false;
    }
    position +=
        bytes[position] == '\r' && position + 1 < limit && bytes[position + 1] == '\n' ? 2 : 1;
    lineCount++;
    return true;
  }

  /** Returns the offset of the first quote that is not doubled, or {@code limit}. */
  private int findClosingQuote(int startOffset) {
    for (int offset = startOffset; offset < limit; offset++) {
      if (bytes[offset] == '"' && (++offset == limit || bytes[offset] != '"')) {
        return offset - 1;
      }
    }
    return limit;
  }

  private int findFieldEnd(int startOffset) {
    int offset = startOffset;
    while (offset < limit && !isFieldEnd(bytes[offset])) {
      offset++;
    }
    return offset;
  }

  private int findLineEnd(int startOffset, int endOffset) {
    int offset = startOffset;
    while (offset < endOffset && !ByteBlock.isLineEnd(bytes[offset])) {
      offset++;
    }
    return offset;
  }

  /** Skips what univocity treats as whitespace: spaces and the control characters above 1. */
  private int skipPadding(int startOffset) {
    int offset = startOffset;
    while (offset < limit
        && bytes[offset] > 1
        && bytes[offset] <= ' '
        && !isFieldEnd(bytes[offset])) {
      offset++;
    }
    return offset;
  }

  private boolean isFieldEnd(byte b) {
    return b == delimiter || ByteBlock.isLineEnd(b);
  }

  /** Sets {@code fieldValues} and counts the quoted line terminators. Returns false on an error. */
  private boolean parseFields(String row) {
    String line = row;
    if (!multilineQuoteOffsets.isEmpty()) {
      line = row.replace("\r\n", "\n").replace('\r', '\n');
      lineCount += (int) line.chars().filter(c -> c == '\n').count();
    }
    @Nullable String[] values = lineParser.parseLine(line);
    fieldValues = values == null ? fieldValues : values;
    return values != null;
  }
}
