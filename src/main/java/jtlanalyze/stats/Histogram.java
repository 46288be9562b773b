package jtlanalyze.stats;

import java.util.Arrays;
import java.util.List;

/**
 * The frequency of each integer value. Values are not rounded, so every statistic is exact. An
 * undefined statistic, such as the mean of an empty histogram, is NaN.
 */
public final class Histogram {
  public static final Histogram EMPTY = new Histogram(new int[0], new int[0]);

  /** The distinct values in ascending order. */
  private final int[] values;

  /** Element {@code i} is the number of samples less than or equal to {@code values[i]}. */
  private final int[] cumulativeCounts;

  private final long sum;

  Histogram(int[] values, int[] cumulativeCounts) {
    this.values = values;
    this.cumulativeCounts = cumulativeCounts;
    long total = 0;
    for (int i = 0; i < values.length; i++) {
      total += (long) values[i] * getCountAt(i);
    }
    sum = total;
  }

  public static Histogram of(int... values) {
    HistogramBuilder builder = new HistogramBuilder();
    for (int value : values) {
      builder.add(value, 1);
    }
    return builder.build();
  }

  public static Histogram merge(List<Histogram> histograms) {
    if (histograms.size() == 1) {
      return histograms.get(0);
    }
    HistogramBuilder builder = new HistogramBuilder();
    histograms.forEach(builder::addAll);
    return builder.build();
  }

  public int getCount() {
    return values.length == 0 ? 0 : cumulativeCounts[values.length - 1];
  }

  public double getMin() {
    return values.length == 0 ? Double.NaN : values[0];
  }

  public double getMax() {
    return values.length == 0 ? Double.NaN : values[values.length - 1];
  }

  public long getSum() {
    return sum;
  }

  public double getMean() {
    return (double) sum / getCount();
  }

  /** Returns the population standard deviation, as in JMeter's Summary Report. */
  public double computeStandardDeviation() {
    double mean = getMean();
    double sumOfSquares = 0;
    for (int i = 0; i < values.length; i++) {
      sumOfSquares += (values[i] - mean) * (values[i] - mean) * getCountAt(i);
    }
    return Math.sqrt(sumOfSquares / getCount());
  }

  /** Returns the interpolated median: the mean of the two middle values for an even count. */
  public double getMedian() {
    long count = getCount();
    return count == 0
        ? Double.NaN
        : ((double) getValueAtRank((count + 1) / 2) + getValueAtRank(count / 2 + 1)) / 2;
  }

  /** Returns the mean of the samples from {@code minValue} to {@code maxValue}, inclusive. */
  public double computeMeanInRange(int minValue, int maxValue) {
    long total = 0;
    long count = 0;
    for (int i = findIndexAbove(minValue - 1L); i < values.length && values[i] <= maxValue; i++) {
      total += (long) values[i] * getCountAt(i);
      count += getCountAt(i);
    }
    return (double) total / count;
  }

  /** Returns the value at the 1-based {@code rank} among all samples in ascending order. */
  public int getValueAtRank(long rank) {
    int searchResult = Arrays.binarySearch(cumulativeCounts, Math.toIntExact(rank));
    return values[searchResult >= 0 ? searchResult : -searchResult - 1];
  }

  public int getCumulativeCount(long value) {
    int upperIndex = findIndexAbove(value);
    return upperIndex == 0 ? 0 : cumulativeCounts[upperIndex - 1];
  }

  /**
   * Returns the exclusive upper bound of the index of {@link #getValueAt} and {@link #getCountAt}.
   */
  public int getDistinctCount() {
    return values.length;
  }

  public int getValueAt(int index) {
    return values[index];
  }

  public int getCountAt(int index) {
    return cumulativeCounts[index] - (index == 0 ? 0 : cumulativeCounts[index - 1]);
  }

  /**
   * Returns a histogram in which each sample is rounded up to the next value at one of {@code
   * retainedIndexes}, which are ascending and include the last index.
   */
  public Histogram roundUpToValuesAt(int[] retainedIndexes) {
    int[] newValues = new int[retainedIndexes.length];
    int[] newCumulativeCounts = new int[retainedIndexes.length];
    for (int i = 0; i < retainedIndexes.length; i++) {
      newValues[i] = values[retainedIndexes[i]];
      newCumulativeCounts[i] = cumulativeCounts[retainedIndexes[i]];
    }
    return new Histogram(newValues, newCumulativeCounts);
  }

  public Histogram mergeWith(Histogram other) {
    if (other.getDistinctCount() == 0 || getDistinctCount() == 0) {
      return getDistinctCount() == 0 ? other : this;
    }
    int[] mergedValues = new int[getDistinctCount() + other.getDistinctCount()];
    int[] mergedCumulativeCounts = new int[mergedValues.length];
    int size = 0;
    int cumulativeCount = 0;
    for (int leftIndex = 0, rightIndex = 0;
        leftIndex < getDistinctCount() || rightIndex < other.getDistinctCount();
        size++) {
      long leftValue = leftIndex < getDistinctCount() ? values[leftIndex] : Long.MAX_VALUE;
      long rightValue =
          rightIndex < other.getDistinctCount() ? other.values[rightIndex] : Long.MAX_VALUE;
      cumulativeCount +=
          (leftValue <= rightValue ? getCountAt(leftIndex++) : 0)
              + (rightValue <= leftValue ? other.getCountAt(rightIndex++) : 0);
      mergedValues[size] = (int) Math.min(leftValue, rightValue);
      mergedCumulativeCounts[size] = cumulativeCount;
    }
    return new Histogram(
        Arrays.copyOf(mergedValues, size), Arrays.copyOf(mergedCumulativeCounts, size));
  }

  private int findIndexAbove(long value) {
    int searchResult = Arrays.binarySearch(values, (int) Math.min(value, Integer.MAX_VALUE));
    return searchResult >= 0 ? searchResult + 1 : -searchResult - 1;
  }
}
