package jtlanalyze.input.jmeter;

import jtlanalyze.input.ReadContext;
import jtlanalyze.input.csv.ByteSlice;

/**
 * A CSV line, or the NULs at its start, that produced no sample. Adjacent malformed lines may
 * belong to one row.
 *
 * @param lineIndex zero-based and relative to the block
 * @param precedingRowCount number of valid rows before this line in the block
 * @param overwrittenBytes the length of the line if it contains NULs, otherwise 0
 * @param hasOddQuoteCount whether the line opens or closes a quoted field
 * @param isFragment whether the line has too few delimiters to be a separate row
 * @param isTruncated whether the line appears to be a prefix of a row
 */
record MalformedLine(
    int lineIndex,
    int precedingRowCount,
    String reason,
    int overwrittenBytes,
    boolean hasOddQuoteCount,
    boolean isFragment,
    boolean isTruncated) {

  /** Classifies {@code line}. If it contains NULs, they replace {@code reason}. */
  static MalformedLine of(
      ByteSlice line,
      CsvSchema schema,
      int lineIndex,
      int precedingRowCount,
      String reason,
      boolean isTruncated) {
    int quoteCount = 0;
    int delimiterCount = 0;
    boolean hasNul = false;
    for (int offset = line.startOffset; offset < line.endOffset; offset++) {
      quoteCount += line.bytes[offset] == '"' ? 1 : 0;
      delimiterCount += line.bytes[offset] == schema.getDelimiter() ? 1 : 0;
      hasNul |= line.bytes[offset] == 0;
    }
    boolean hasOddQuoteCount = quoteCount % 2 == 1;
    // The line that closes a quoted field also has the fields after it.
    boolean isFragment =
        delimiterCount * 2 < schema.getColumnCount()
            || (hasOddQuoteCount && delimiterCount < schema.getColumnCount() - 1);
    return new MalformedLine(
        lineIndex,
        precedingRowCount,
        hasNul ? ReadContext.NUL_RANGE_REASON : reason,
        hasNul ? line.length() : 0,
        hasOddQuoteCount,
        isFragment && !hasNul,
        isTruncated);
  }

  boolean hasNuls() {
    return overwrittenBytes > 0;
  }
}
