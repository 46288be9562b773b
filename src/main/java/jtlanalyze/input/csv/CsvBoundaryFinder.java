package jtlanalyze.input.csv;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Splits CSV at line terminators. A terminator may be inside a quoted field, so it prefers one that
 * is followed by {@code rowPrefix}, the first bytes of the first row. A split inside a row causes a
 * reparse but loses no data.
 */
public final class CsvBoundaryFinder implements BlockSplitter.BoundaryFinder {
  private static final int ROW_PREFIX_BYTES = 3;
  private static final int MAX_CANDIDATE_LINES = 500;

  private final boolean live;
  private byte @Nullable [] rowPrefix;

  /** If {@code live}, no complete line is delayed until the next block. */
  public CsvBoundaryFinder(boolean live) {
    this.live = live;
  }

  @Override
  public int findSplitOffset(byte[] bytes, int length) {
    if (rowPrefix == null) {
      rowPrefix = Arrays.copyOf(bytes, Math.min(length, ROW_PREFIX_BYTES));
    }
    // A trailing CR may be the first byte of a CRLF.
    int endOffset = bytes[length - 1] == '\r' ? length - 1 : length;
    int lastLineStart = findLineStartBefore(bytes, endOffset);
    int lineStart = lastLineStart;
    for (int candidateCount = 0;
        lineStart > length / 2 && candidateCount < MAX_CANDIDATE_LINES && !live;
        candidateCount++) {
      int prefixEnd = Math.min(length, lineStart + rowPrefix.length);
      if (Arrays.equals(bytes, lineStart, prefixEnd, rowPrefix, 0, rowPrefix.length)
          && bytes[lineStart] != '\n') {
        return lineStart;
      }
      lineStart = findLineStartBefore(bytes, lineStart - 1);
    }
    return lastLineStart > 0 ? lastLineStart : endOffset;
  }

  static int findLineStartBefore(byte[] bytes, int endOffset) {
    int lineStart = endOffset;
    while (lineStart > 0 && !ByteBlock.isLineEnd(bytes[lineStart - 1])) {
      lineStart--;
    }
    return lineStart;
  }
}
