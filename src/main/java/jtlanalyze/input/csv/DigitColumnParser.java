package jtlanalyze.input.csv;

/**
 * Parses a column of decimal integers. Performance-critical: one loop gathers each field's digits
 * into a word, and another, which the JIT vectorizes, converts the words. Not thread-safe.
 */
public final class DigitColumnParser {
  // By row index. A field of more than eight digits has its last eight in lowWords.
  private long[] words = {};
  private long[] lowWords = {};

  /**
   * Writes {@link ByteSlice#parseDigits} of each row's field to {@code target}. Returns a value
   * that is negative if any field is not digits, and at least their maximum otherwise.
   */
  public long parseColumn(
      FieldTable table, int columnIndex, int fromRow, int toRow, long[] target, int targetIndex) {
    if (words.length < toRow) {
      words = new long[2 * toRow];
      lowWords = new long[2 * toRow];
    }
    // A column has either short numbers or timestamps.
    int lowDigitCount = table.getField(columnIndex, fromRow).length() > Long.BYTES ? Long.BYTES : 0;
    if (columnIndex < 0
        || !gatherWords(table, columnIndex, fromRow, toRow, lowDigitCount, words)
        || !areDigits(words, fromRow, toRow)) {
      return parseEachField(table, columnIndex, fromRow, toRow, target, targetIndex);
    }
    convertWords(words, fromRow, toRow);
    long upperBound = DigitWords.BASE;
    if (lowDigitCount > 0) {
      gatherLowWords(table, columnIndex, fromRow, toRow, lowWords);
      if (!areDigits(lowWords, fromRow, toRow)) {
        return parseEachField(table, columnIndex, fromRow, toRow, target, targetIndex);
      }
      convertWords(lowWords, fromRow, toRow);
      appendLowWords(words, lowWords, fromRow, toRow);
      upperBound *= DigitWords.BASE;
    }
    System.arraycopy(words, fromRow, target, targetIndex, toRow - fromRow);
    return upperBound;
  }

  /**
   * Gathers all but the last {@code lowDigitCount} digits. Returns false unless those are 1 to 8.
   */
  private static boolean gatherWords(
      FieldTable table, int columnIndex, int fromRow, int toRow, int lowDigitCount, long[] words) {
    byte[] bytes = table.getPaddedBytes();
    int countBits = 0;
    for (int row = fromRow; row < toRow; row++) {
      int fieldIndex = table.firstFieldIndexes[row] + columnIndex;
      int startOffset = table.startOffsets[fieldIndex];
      int digitCount = table.endOffsets[fieldIndex] - startOffset - lowDigitCount;
      countBits |= digitCount - 1;
      words[row] = DigitWords.alignDigits(ByteSlice.readWord(bytes, startOffset), digitCount);
    }
    return countBits >= 0 && countBits < Long.BYTES;
  }

  private static void gatherLowWords(
      FieldTable table, int columnIndex, int fromRow, int toRow, long[] words) {
    byte[] bytes = table.content.bytes;
    for (int row = fromRow; row < toRow; row++) {
      int endOffset = table.endOffsets[table.firstFieldIndexes[row] + columnIndex];
      words[row] =
          DigitWords.alignDigits(ByteSlice.readWord(bytes, endOffset - Long.BYTES), Long.BYTES);
    }
  }

  private static boolean areDigits(long[] words, int fromRow, int toRow) {
    long nonDigitBits = 0;
    for (int row = fromRow; row < toRow; row++) {
      nonDigitBits |= DigitWords.markNonDigits(words[row]);
    }
    return nonDigitBits == 0;
  }

  private static void convertWords(long[] words, int fromRow, int toRow) {
    for (int row = fromRow; row < toRow; row++) {
      words[row] = DigitWords.convertDigits(words[row]);
    }
  }

  private static void appendLowWords(long[] words, long[] lowWords, int fromRow, int toRow) {
    for (int row = fromRow; row < toRow; row++) {
      words[row] = words[row] * DigitWords.BASE + lowWords[row];
    }
  }

  private static long parseEachField(
      FieldTable table, int columnIndex, int fromRow, int toRow, long[] target, int targetIndex) {
    long combinedBits = 0;
    for (int row = fromRow; row < toRow; row++) {
      long value = table.getField(columnIndex, row).parseDigits();
      target[targetIndex + row - fromRow] = value;
      combinedBits |= value;
    }
    return combinedBits;
  }
}
