package jtlanalyze.stats;

import java.util.Arrays;

/**
 * Sorts the entries of a {@link HistogramBuilder}. Response times have few significant bits, so
 * this is several times faster than {@link Arrays#sort}, and takes the JIT a fraction of the time.
 */
final class RadixSorter {
  private static final int MAX_INSERTION_SORT_LENGTH = 24;
  private static final int DIGIT_BITS = 7;
  private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

  private RadixSorter() {}

  /** Sorts the first {@code length} non-negative {@code entries} by their high 32 bits. */
  static void sortByHighBits(long[] entries, int length) {
    if (length <= MAX_INSERTION_SORT_LENGTH) {
      sortByInsertion(entries, length);
      return;
    }
    long combinedBits = combineBits(entries, length);
    for (int shift = Integer.SIZE;
        shift < Long.SIZE && combinedBits >>> shift != 0;
        shift += DIGIT_BITS) {
      long[] source = Arrays.copyOf(entries, length);
      distributeEntries(source, shift, computeStartIndexes(source, shift), entries);
    }
  }

  private static void sortByInsertion(long[] entries, int length) {
    for (int i = 1; i < length; i++) {
      long entry = entries[i];
      int targetIndex = i;
      for (; targetIndex > 0 && entries[targetIndex - 1] > entry; targetIndex--) {
        entries[targetIndex] = entries[targetIndex - 1];
      }
      entries[targetIndex] = entry;
    }
  }

  private static long combineBits(long[] entries, int length) {
    long combinedBits = 0;
    for (int i = 0; i < length; i++) {
      combinedBits |= entries[i];
    }
    return combinedBits;
  }

  /** Returns, for each value of the digit at {@code shift}, the number of smaller digits. */
  private static int[] computeStartIndexes(long[] entries, int shift) {
    int[] startIndexes = new int[DIGIT_MASK + 2];
    for (long entry : entries) {
      startIndexes[((int) (entry >>> shift) & DIGIT_MASK) + 1]++;
    }
    for (int digit = 1; digit < startIndexes.length; digit++) {
      startIndexes[digit] += startIndexes[digit - 1];
    }
    return startIndexes;
  }

  private static void distributeEntries(
      long[] source, int shift, int[] nextIndexes, long[] target) {
    for (long entry : source) {
      target[nextIndexes[(int) (entry >>> shift) & DIGIT_MASK]++] = entry;
    }
  }
}
