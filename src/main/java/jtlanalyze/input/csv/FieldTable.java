package jtlanalyze.input.csv;

import java.util.Arrays;

/**
 * The unquoted fields of consecutive rows, as ranges of one block of bytes. Column -1 has only
 * empty fields. Performance-critical; reused for each group of rows.
 */
public final class FieldTable {
  public static final int MAX_ROW_COUNT = 512;

  final ByteBlock content = new ByteBlock();
  final long[] lineNumbers = new long[MAX_ROW_COUNT];

  /** For each row, the index of its first field. Its other fields follow consecutively. */
  final int[] firstFieldIndexes = new int[MAX_ROW_COUNT];

  int[] startOffsets = {};
  int[] endOffsets = {};
  int rowCount;

  private final ByteSlice slice = new ByteSlice();

  void clear() {
    content.length = 0;
    rowCount = 0;
  }

  /** Replaces the rows with one, whose fields the caller supplies through {@link #copyField}. */
  public void startSingleRow(int columnCount, long lineNumber) {
    clear();
    reserveFields(columnCount);
    firstFieldIndexes[0] = 0;
    lineNumbers[0] = lineNumber;
    rowCount = 1;
  }

  /** Sets a field of the row of {@link #startSingleRow}. */
  public void copyField(int columnIndex, ByteSlice field) {
    startOffsets[columnIndex] = content.length;
    content.append(field.bytes, field.startOffset, field.endOffset);
    endOffsets[columnIndex] = content.length;
  }

  /**
   * Removes the rows, and copies {@code block} to the content, followed by {@code nulCount} NULs.
   * Returns the content, to which the offsets of {@link #appendRow} refer.
   */
  public byte[] replaceContent(ByteBlock block, int nulCount) {
    clear();
    content.ensureCapacity(block.length + nulCount + Long.BYTES);
    content.append(block.bytes, 0, block.length);
    Arrays.fill(content.bytes, block.length, block.length + nulCount, (byte) 0);
    return content.bytes;
  }

  /** Removes the rows and retains the content. */
  public void clearRows() {
    rowCount = 0;
  }

  /** Appends a row to a table that is not full. All rows must have the same {@code columnCount}. */
  public void appendRow(
      int[] fieldStartOffsets, int[] fieldEndOffsets, int columnCount, long lineNumber) {
    reserveFields(MAX_ROW_COUNT * columnCount);
    int firstFieldIndex = rowCount * columnCount;
    System.arraycopy(fieldStartOffsets, 0, startOffsets, firstFieldIndex, columnCount);
    System.arraycopy(fieldEndOffsets, 0, endOffsets, firstFieldIndex, columnCount);
    firstFieldIndexes[rowCount] = firstFieldIndex;
    lineNumbers[rowCount++] = lineNumber;
  }

  public int getRowCount() {
    return rowCount;
  }

  /** Returns one field. The slice is valid until the next call. */
  public ByteSlice getField(int columnIndex, int rowIndex) {
    if (columnIndex < 0) {
      return slice.set(content.bytes, 0, 0);
    }
    int fieldIndex = firstFieldIndexes[rowIndex] + columnIndex;
    return slice.set(content.bytes, startOffsets[fieldIndex], endOffsets[fieldIndex]);
  }

  /** Copies the number of each row's first line to {@code target}. */
  public void copyLineNumbers(int fromRow, int toRow, long[] target, int targetIndex) {
    System.arraycopy(lineNumbers, fromRow, target, targetIndex, toRow - fromRow);
  }

  /** Returns the content, with room to read a word at the start of any field. */
  byte[] getPaddedBytes() {
    content.ensureCapacity(content.length + Long.BYTES);
    return content.bytes;
  }

  /**
   * Writes {@code equalValue} to {@code target} for each row whose field equals that of {@code
   * fromRow}, which has 1 to 8 bytes, and {@link ByteSliceIntMap#ABSENT} for the other rows.
   */
  public void markEqualFields(
      int columnIndex, int fromRow, int toRow, int equalValue, int[] target, int targetIndex) {
    byte[] bytes = getPaddedBytes();
    ByteSlice firstField = getField(columnIndex, fromRow);
    int length = firstField.length();
    int unusedBitCount = Long.SIZE - length * Byte.SIZE;
    long word = ByteSlice.readWord(bytes, firstField.startOffset) << unusedBitCount;
    Arrays.fill(target, targetIndex, targetIndex + toRow - fromRow, equalValue);
    for (int row = fromRow; row < toRow; row++) {
      int fieldIndex = firstFieldIndexes[row] + columnIndex;
      if (endOffsets[fieldIndex] - startOffsets[fieldIndex] != length
          || ByteSlice.readWord(bytes, startOffsets[fieldIndex]) << unusedBitCount != word) {
        target[targetIndex + row - fromRow] = ByteSliceIntMap.ABSENT;
      }
    }
  }

  /**
   * Makes room for {@code fieldCount} fields. The table must have no rows unless it has that room.
   */
  private void reserveFields(int fieldCount) {
    if (startOffsets.length < fieldCount) {
      startOffsets = new int[fieldCount];
      endOffsets = new int[fieldCount];
    }
  }
}
