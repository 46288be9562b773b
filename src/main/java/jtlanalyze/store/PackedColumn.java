package jtlanalyze.store;

import java.util.Arrays;

/**
 * One bit-packed column of a chunk. The high bits common to all values are stored once; adjacent
 * rows are similar, so a complete row takes about 14 bytes.
 *
 * <p>Performance-critical: the values are split into {@code 64 / bitWidth} lanes per word, so that
 * each loop applies one operation to every array element and the JIT compiler can vectorize it.
 */
record PackedColumn(long sharedHighBits, int bitWidth, long wordOffset) {
  static final PackedColumn ZEROS = new PackedColumn(0, 0, 0);

  /** Overwrites the first {@code rowCount} elements of {@code values}. */
  static PackedColumn packValues(
      long[] values, int rowCount, SpillingLongBuffer buffer, long[] words) {
    int bitWidth = Long.SIZE - Long.numberOfLeadingZeros(computeDifferingBits(values, rowCount));
    long mask = (1L << bitWidth) - 1;
    long sharedHighBits = values[0] & ~mask;
    int laneLength = bitWidth == 0 ? 0 : computeLaneLength(rowCount, bitWidth);
    Arrays.fill(words, 0, laneLength, 0);
    for (int laneStart = 0, shift = 0;
        bitWidth > 0 && laneStart < rowCount;
        laneStart += laneLength, shift += bitWidth) {
      int valueCount = Math.min(laneLength, rowCount - laneStart);
      System.arraycopy(values, laneStart, values, 0, valueCount);
      insertLane(values, valueCount, mask, shift, words);
    }
    return new PackedColumn(sharedHighBits, bitWidth, buffer.append(words, laneLength));
  }

  void unpackValues(long[] values, int rowCount, SpillingLongBuffer.Reader reader) {
    if (bitWidth == 0) {
      Arrays.fill(values, 0, rowCount, sharedHighBits);
      return;
    }
    int laneLength = computeLaneLength(rowCount, bitWidth);
    long[] words = reader.read(wordOffset, laneLength);
    // Lane 0 is extracted last, because the other lanes use its range of values as scratch space.
    for (int laneIndex = (rowCount - 1) / laneLength; laneIndex >= 0; laneIndex--) {
      int valueCount = Math.min(laneLength, rowCount - laneIndex * laneLength);
      extractLane(words, valueCount, laneIndex * bitWidth, values);
      System.arraycopy(values, 0, values, laneIndex * laneLength, laneIndex == 0 ? 0 : valueCount);
    }
  }

  private static int computeLaneLength(int rowCount, int bitWidth) {
    int laneCount = Long.SIZE / bitWidth;
    return (rowCount + laneCount - 1) / laneCount;
  }

  /**
   * Returns the mask of bits in which any value differs from {@code values[0]}. Values are
   * non-negative, so the sign bit is never set.
   */
  private static long computeDifferingBits(long[] values, int rowCount) {
    long firstValue = values[0];
    long differingBits = 0;
    for (int i = 0; i < rowCount; i++) {
      differingBits |= values[i] ^ firstValue;
    }
    return differingBits;
  }

  private static void insertLane(
      long[] values, int valueCount, long mask, int shift, long[] words) {
    for (int i = 0; i < valueCount; i++) {
      words[i] |= (values[i] & mask) << shift;
    }
  }

  private void extractLane(long[] words, int valueCount, int shift, long[] values) {
    long mask = (1L << bitWidth) - 1;
    long highBits = sharedHighBits;
    for (int i = 0; i < valueCount; i++) {
      values[i] = highBits | ((words[i] >>> shift) & mask);
    }
  }
}
