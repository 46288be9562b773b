package jtlanalyze.stats;

import java.util.Arrays;

/**
 * Counts up to 2^31 - 1 integer samples. Values start in {@code sparseEntries}; as that grows,
 * small values move to {@code denseCounts}, which is indexed by value. A low-volume label therefore
 * uses a few bytes, a high-volume label costs one increment per sample, and memory does not depend
 * on the magnitude of a value.
 */
public final class HistogramBuilder {
  private static final int[] NO_COUNTS = {};
  private static final int MAX_DENSE_LENGTH = 1 << 16;
  private static final int SPARSE_SIZE_THRESHOLD = 256;

  private int[] denseCounts = NO_COUNTS;

  /**
   * Values outside {@code denseCounts}: the value in the high 32 bits, so that entries sort by
   * value, and the count in the low 32 bits.
   */
  private long[] sparseEntries = new long[2];

  private int sparseSize;

  /** Adds {@code count} samples of {@code value}. Requires {@code count >= 1 && value >= 0}. */
  public void add(int value, int count) {
    if (value < denseCounts.length) {
      denseCounts[value] += count;
      return;
    }
    sparseEntries[sparseSize++] = (long) value << 32 | count;
    if (sparseSize == sparseEntries.length) {
      ensureCapacity();
    }
  }

  public void addAll(Histogram histogram) {
    for (int i = 0; i < histogram.getDistinctCount(); i++) {
      add(histogram.getValueAt(i), histogram.getCountAt(i));
    }
  }

  /** Returns a snapshot of the current counts. The builder remains usable. */
  public Histogram build() {
    mergeEqualValues();
    int distinctCount = sparseSize;
    for (int count : denseCounts) {
      distinctCount += count == 0 ? 0 : 1;
    }
    if (distinctCount == 0) {
      return Histogram.EMPTY;
    }
    int[] values = new int[distinctCount];
    int[] cumulativeCounts = new int[distinctCount];
    int size = 0;
    int cumulativeCount = 0;
    for (int value = 0; value < denseCounts.length; value++) {
      if (denseCounts[value] != 0) {
        cumulativeCount += denseCounts[value];
        values[size] = value;
        cumulativeCounts[size++] = cumulativeCount;
      }
    }
    for (int i = 0; i < sparseSize; i++) {
      cumulativeCount += (int) sparseEntries[i];
      values[size] = (int) (sparseEntries[i] >> 32);
      cumulativeCounts[size++] = cumulativeCount;
    }
    return new Histogram(values, cumulativeCounts);
  }

  private void ensureCapacity() {
    if (sparseSize >= SPARSE_SIZE_THRESHOLD) {
      growDenseCounts();
    }
    if (sparseSize >= 4 * SPARSE_SIZE_THRESHOLD) {
      mergeEqualValues();
    }
    if (sparseSize > sparseEntries.length / 2) {
      sparseEntries = Arrays.copyOf(sparseEntries, sparseEntries.length * 2);
    }
  }

  /** Grows {@code denseCounts} if at least 25% of {@code sparseEntries} would move into it. */
  private void growDenseCounts() {
    int newLength = Math.min(MAX_DENSE_LENGTH, Math.max(denseCounts.length * 2, sparseSize * 4));
    int movableCount = 0;
    for (int i = 0; i < sparseSize; i++) {
      movableCount += sparseEntries[i] >> 32 < newLength ? 1 : 0;
    }
    if (movableCount < sparseSize / 4) {
      return;
    }
    denseCounts = Arrays.copyOf(denseCounts, newLength);
    int retainedCount = 0;
    for (int i = 0; i < sparseSize; i++) {
      if (sparseEntries[i] >> 32 < newLength) {
        denseCounts[(int) (sparseEntries[i] >> 32)] += (int) sparseEntries[i];
      } else {
        sparseEntries[retainedCount++] = sparseEntries[i];
      }
    }
    sparseSize = retainedCount;
  }

  private void mergeEqualValues() {
    RadixSorter.sortByHighBits(sparseEntries, sparseSize);
    int retainedCount = 0;
    for (int i = 0; i < sparseSize; i++) {
      if (retainedCount > 0 && sparseEntries[retainedCount - 1] >> 32 == sparseEntries[i] >> 32) {
        sparseEntries[retainedCount - 1] += (int) sparseEntries[i];
      } else {
        sparseEntries[retainedCount++] = sparseEntries[i];
      }
    }
    sparseSize = retainedCount;
  }
}
