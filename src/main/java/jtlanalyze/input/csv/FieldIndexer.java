package jtlanalyze.input.csv;

/**
 * The fast path for CSV: finds the fields of consecutive regular rows. It stops at the first row
 * that it cannot prove intact, which {@link CsvRowScanner} must then parse: one with another field
 * count, a NUL, a quote outside RFC 4180, or a multiline field that could be several joined rows.
 * Performance-critical. Not thread-safe.
 */
public final class FieldIndexer {
  private final FieldTable table = new FieldTable();
  private final TokenFinder tokenFinder = new TokenFinder();
  private byte[] bytes = {};
  private int[] tokenOffsets = {};

  private byte delimiter;
  private int columnCount;
  private int successIndex;
  private int tokenIndex;
  private int position;
  private int lineCount;

  // The state of the current row.
  private int firstFieldIndex;
  private int fieldStart;
  private int fieldEnd;
  private int quotedLineEndCount;
  private int multilineFieldCount;

  /**
   * The number of further quoted delimiters at which the text from the last line of the row's first
   * multiline field on could have the fields of a complete row.
   */
  private int quotedDelimiterLimit;

  /** Returns the rows of the last call to {@link #indexRows}. */
  public FieldTable getTable() {
    return table;
  }

  /** Returns the length of the indexed rows. */
  public int getConsumedBytes() {
    return position;
  }

  /** Returns the number of lines up to the end of the indexed rows. */
  public int getLineCount() {
    return lineCount;
  }

  /**
   * Indexes the regular rows at the start of a range that follows {@code firstLineIndex} lines.
   * Returns false if it stopped at an irregular row, and not for lack of bytes or of table
   * capacity.
   *
   * @param newSuccessIndex the index of the success column, or -1
   */
  public boolean indexRows(
      ByteSlice source,
      int firstLineIndex,
      char newDelimiter,
      int newColumnCount,
      int newSuccessIndex) {
    delimiter = (byte) newDelimiter;
    columnCount = newColumnCount;
    successIndex = newSuccessIndex < columnCount - 1 ? newSuccessIndex : -1;
    table.clear();
    // Quoted fields are unescaped in place, and the source may have to be parsed again.
    table.content.append(source.bytes, source.startOffset, source.endOffset);
    tokenOffsets = tokenFinder.findTokens(table.content, newDelimiter);
    bytes = table.content.bytes;
    tokenIndex = 0;

    position = 0;
    lineCount = firstLineIndex;
    splitAtTokens(tokenFinder.getTokenCount());
    while (indexPlainRows()) {
      if (!indexRow() && !skipEmptyLine()) {
        return tokenOffsets[tokenIndex] >= table.content.length;
      }
    }
    return true;
  }

  /** Makes a field of the bytes before each token, which is correct for most rows. */
  private void splitAtTokens(int tokenCount) {
    if (table.startOffsets.length < tokenOffsets.length) {
      table.startOffsets = new int[tokenOffsets.length];
    }
    table.endOffsets = tokenOffsets;
    table.startOffsets[0] = -1;
    System.arraycopy(tokenOffsets, 0, table.startOffsets, 1, tokenCount);
    incrementOffsets(table.startOffsets, tokenCount);
  }

  private static void incrementOffsets(int[] offsets, int offsetCount) {
    for (int i = 0; i < offsetCount; i++) {
      offsets[i]++;
    }
  }

  /**
   * Adds the following rows whose only special token is a line terminator after the last field.
   * Returns false if the table is full.
   */
  private boolean indexPlainRows() {
    while (table.rowCount < FieldTable.MAX_ROW_COUNT) {
      int lastToken = tokenFinder.findSpecialToken(tokenIndex);
      int endOffset = tokenOffsets[lastToken];
      int returnCount = bytes[endOffset] == '\r' ? 1 : 0;
      if (lastToken - tokenIndex != columnCount - 1
          || bytes[endOffset + returnCount] != '\n'
          || bytes[position] == ' ') {
        return true;
      }
      addRow(tokenIndex, 1);
      tokenIndex = lastToken + returnCount + 1;
      position = endOffset + returnCount + 1;
    }
    return false;
  }

  private void addRow(int firstFieldIndex, int rowLineCount) {
    table.firstFieldIndexes[table.rowCount] = firstFieldIndex;
    table.lineNumbers[table.rowCount++] = lineCount + 1L;
    lineCount += rowLineCount;
  }

  /** Skips the line that {@link #indexRow} rejected, if it is empty. */
  private boolean skipEmptyLine() {
    if (columnCount == 1
        || !ByteBlock.isLineEnd(bytes[position])
        || !consumeTerminator(columnCount - 1)) {
      return false;
    }
    position = tokenOffsets[tokenIndex++] + 1;
    lineCount++;
    return true;
  }

  /** Adds any regular row. Its fields replace tokens of the row that have already been read. */
  private boolean indexRow() {
    firstFieldIndex = tokenIndex;
    fieldStart = position;
    quotedLineEndCount = 0;
    multilineFieldCount = 0;
    for (int columnIndex = 0; columnIndex < columnCount; columnIndex++) {
      columnIndex += indexPlainFields(columnIndex);
      if (!indexField(columnIndex) || !consumeTerminator(columnIndex)) {
        return false;
      }
      int nextFieldStart = tokenOffsets[tokenIndex++] + 1;
      table.startOffsets[firstFieldIndex + columnIndex] = fieldStart;
      table.endOffsets[firstFieldIndex + columnIndex] = fieldEnd;
      fieldStart = nextFieldStart;
    }
    position = fieldStart;
    addRow(firstFieldIndex, quotedLineEndCount + 1);
    return true;
  }

  /** Adds the fields before the next special token, except a row's last. Returns their number. */
  private int indexPlainFields(int columnIndex) {
    int fieldCount =
        Math.min(
            tokenFinder.findSpecialToken(tokenIndex) - tokenIndex, columnCount - 1 - columnIndex);
    if (fieldCount == 0 || bytes[fieldStart] == ' ') {
      return 0;
    }
    int fieldIndex = firstFieldIndex + columnIndex;
    fieldStart = tokenOffsets[tokenIndex + fieldCount - 1] + 1;
    System.arraycopy(table.startOffsets, tokenIndex, table.startOffsets, fieldIndex, fieldCount);
    System.arraycopy(table.endOffsets, tokenIndex, table.endOffsets, fieldIndex, fieldCount);
    tokenIndex += fieldCount;
    return fieldCount;
  }

  /**
   * Narrows {@code fieldStart} and sets {@code fieldEnd}; returns false if the field is irregular.
   * Leaves {@code tokenIndex} at the last token examined.
   */
  private boolean indexField(int columnIndex) {
    while (fieldStart < tokenOffsets[tokenIndex] && bytes[fieldStart] == ' ') {
      fieldStart++;
    }
    if (bytes[fieldStart] == '"') {
      fieldStart++;
      return indexQuotedField(columnIndex);
    }
    while (isControlText(bytes[tokenOffsets[tokenIndex]]) && bytes[fieldStart] != '\t') {
      tokenIndex++;
    }
    fieldEnd = tokenOffsets[tokenIndex];
    return true;
  }

  /** A tab or an escape character within a field is text. */
  private boolean isControlText(byte b) {
    return (b == '\t' || (b > '\r' && b < ' ')) && b != delimiter;
  }

  private boolean consumeTerminator(int columnIndex) {
    int offset = tokenOffsets[tokenIndex];
    if (columnIndex < columnCount - 1) {
      return bytes[offset] == delimiter;
    }
    // Spreadsheets append empty fields.
    int extraFieldCount = 0;
    while (bytes[offset] == delimiter && tokenOffsets[tokenIndex + 1] == offset + 1) {
      tokenIndex++;
      offset++;
      if (++extraFieldCount + columnCount > CsvRowScanner.MAX_COLUMN_COUNT
          || canHaveFailureMessage()) {
        return false;
      }
    }
    if (bytes[offset] != '\r') {
      return bytes[offset] == '\n';
    }
    // A CR at the end of the range may be the first byte of a CRLF.
    boolean isLastByte = offset + 1 == table.content.length;
    tokenIndex += isLastByte || bytes[offset + 1] == '\n' ? 1 : 0;
    return !isLastByte;
  }

  /** The extra fields of a failed row may result from unquoted delimiters in its message. */
  private boolean canHaveFailureMessage() {
    if (successIndex < 0) {
      return false;
    }
    int startOffset = table.startOffsets[firstFieldIndex + successIndex];
    return startOffset == table.endOffsets[firstFieldIndex + successIndex]
        || Character.toLowerCase(bytes[startOffset]) != 't';
  }

  private boolean indexQuotedField(int columnIndex) {
    int previousLineEndCount = quotedLineEndCount;
    int delimiterCount = 0;
    int lastLineDelimiterCount = 0;
    boolean needsUnescaping = false;
    int offset = tokenOffsets[++tokenIndex];
    for (; bytes[offset] != '"' || bytes[offset + 1] == '"'; offset = tokenOffsets[++tokenIndex]) {
      byte token = bytes[offset];
      if (token == delimiter) {
        delimiterCount++;
        lastLineDelimiterCount++;
      } else if (token == '"') {
        needsUnescaping = true;
        tokenIndex++;
      } else if (ByteBlock.isLineEnd(token)) {
        needsUnescaping |= token == '\r';
        quotedLineEndCount += token == '\r' && bytes[offset + 1] == '\n' ? 0 : 1;
        lastLineDelimiterCount = 0;
      } else if (token == 0) {
        return false;
      }
    }
    boolean isMultiline = quotedLineEndCount > previousLineEndCount;
    quotedDelimiterLimit =
        isMultiline && multilineFieldCount == 0
            ? columnIndex - lastLineDelimiterCount
            : quotedDelimiterLimit - delimiterCount;
    multilineFieldCount += isMultiline ? 1 : 0;
    if (tokenOffsets[++tokenIndex] != offset + 1
        || (multilineFieldCount > 0 && quotedDelimiterLimit <= 0)
        || multilineFieldCount >= CsvRowScanner.MAX_MULTILINE_FIELDS) {
      return false;
    }
    fieldEnd = needsUnescaping ? unescapeField(fieldStart, offset) : offset;
    return true;
  }

  /** Replaces doubled quotes with one, and line terminators with LF. Returns the new end offset. */
  private int unescapeField(int startOffset, int endOffset) {
    int targetOffset = startOffset;
    for (int offset = startOffset; offset < endOffset; offset++) {
      byte b = bytes[offset];
      if (b == '"' || (b == '\r' && bytes[offset + 1] == '\n')) {
        offset++;
      }
      bytes[targetOffset++] = b == '\r' ? (byte) '\n' : b;
    }
    return targetOffset;
  }
}
