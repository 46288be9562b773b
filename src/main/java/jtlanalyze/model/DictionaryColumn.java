package jtlanalyze.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of {@link SampleColumns} whose rows are indexes into a list of values, so that a
 * consumer resolves each value once. The list may contain duplicates and unused values. It is
 * retained from batch to batch until {@link #expireValues} is called; then a new generation begins.
 */
public final class DictionaryColumn<T> {
  /** A value that caches its index in the column that last used it. Not thread-safe. */
  public static final class Entry<T> {
    private final T value;
    private @Nullable Object generation;
    private int valueIndex;

    public Entry(T value) {
      this.value = value;
    }

    public T getValue() {
      return value;
    }
  }

  private final List<T> values = new ArrayList<>();
  private int[] valueIndexes = {};
  private Object generation = new Object();
  private boolean isExpired;
  private int[] cachedIds = {};
  private @Nullable Object cacheOwner;

  DictionaryColumn() {}

  /** Sets a row. The values then last only for this batch. */
  public void setEntry(int rowIndex, Entry<T> entry) {
    if (entry.generation != generation) {
      entry.generation = generation;
      entry.valueIndex = addValue(entry.value);
      expireValues();
    }
    valueIndexes[rowIndex] = entry.valueIndex;
  }

  /**
   * Sets the rows from {@code startRowIndex} to {@code endRowIndex} (exclusive), a non-empty range.
   */
  public void fillRows(int startRowIndex, int endRowIndex, Entry<T> entry) {
    setEntry(startRowIndex, entry);
    Arrays.fill(valueIndexes, startRowIndex, endRowIndex, entry.valueIndex);
  }

  /** Returns the index of the added value, which is valid while {@link #getGeneration} is equal. */
  public int addValue(T value) {
    values.add(value);
    return values.size() - 1;
  }

  /** Discards the values after this batch. */
  public void expireValues() {
    isExpired = true;
  }

  public Object getGeneration() {
    return generation;
  }

  public T getRowValue(int rowIndex) {
    return values.get(valueIndexes[rowIndex]);
  }

  /** Returns the exclusive upper bound of {@link #getValueIndexes}. */
  public int getValueCount() {
    return values.size();
  }

  /** Returns the index of each row's value. The array is shared, and longer than the row count. */
  public int[] getValueIndexes() {
    return valueIndexes;
  }

  /**
   * Returns an array by value index in which {@code owner} can cache an ID across batches. An
   * element that {@code owner} has not set for that value is 0.
   */
  public int[] getCachedIds(Object owner) {
    if (!owner.equals(cacheOwner)) {
      cacheOwner = owner;
      cachedIds = new int[values.size()];
    } else if (cachedIds.length < values.size()) {
      cachedIds = Arrays.copyOf(cachedIds, 2 * values.size());
    }
    return cachedIds;
  }

  void setCapacity(int rowCount) {
    valueIndexes = Arrays.copyOf(valueIndexes, rowCount);
  }

  void startBatch() {
    if (isExpired) {
      values.clear();
      generation = new Object();
      cacheOwner = null;
      isExpired = false;
    }
  }
}
