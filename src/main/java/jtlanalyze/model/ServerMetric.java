package jtlanalyze.model;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.stream.DoubleStream;
import jtlanalyze.stats.Percentile;

/**
 * An immutable series of finite readings, such as "db1 CPU", sorted by time. Each statistic of an
 * empty series is NaN. {@link ServerMetricCollector} creates instances.
 */
public final class ServerMetric {
  private final String name;
  private final long[] timesMs;
  private final double[] values;
  private final int startIndex;
  private final int endIndex;

  ServerMetric(String name, long[] timesMs, double[] values, int startIndex, int endIndex) {
    this.name = name;
    this.timesMs = timesMs;
    this.values = values;
    this.startIndex = startIndex;
    this.endIndex = endIndex;
  }

  /** Returns the name, in which secrets are masked. */
  public String getName() {
    return name;
  }

  public int getReadingCount() {
    return endIndex - startIndex;
  }

  public boolean isEmpty() {
    return startIndex == endIndex;
  }

  public long getEpochMs(int index) {
    return timesMs[startIndex + Objects.checkIndex(index, getReadingCount())];
  }

  public double getValue(int index) {
    return values[startIndex + Objects.checkIndex(index, getReadingCount())];
  }

  /** Returns the times of the first and the last reading. The series must not be empty. */
  public TimeRange getTimeRange() {
    return new TimeRange(getEpochMs(0), getEpochMs(getReadingCount() - 1));
  }

  /** Returns a view of the readings within {@code range}, in logarithmic time. */
  public ServerMetric sliceByTime(TimeRange range) {
    int sliceStart = findFirstIndex(timeMs -> timeMs >= range.startMs());
    int sliceEnd = findFirstIndex(timeMs -> timeMs > range.endMs());
    return new ServerMetric(name, timesMs, values, sliceStart, Math.max(sliceStart, sliceEnd));
  }

  public double computeMean() {
    return streamValues().average().orElse(Double.NaN);
  }

  public double computeMin() {
    return streamValues().min().orElse(Double.NaN);
  }

  public double computeMax() {
    return streamValues().max().orElse(Double.NaN);
  }

  /** Returns the nearest-rank {@code percentile}, which is always one of the readings. */
  public double computePercentile(Percentile percentile) {
    if (isEmpty()) {
      return Double.NaN;
    }
    double[] sortedValues = Arrays.copyOfRange(values, startIndex, endIndex);
    Arrays.sort(sortedValues);
    return sortedValues[(int) percentile.computeRank(sortedValues.length) - 1];
  }

  private DoubleStream streamValues() {
    return Arrays.stream(values, startIndex, endIndex);
  }

  /** Binary search for a monotonic {@code predicate}; returns {@code endIndex} if none matches. */
  private int findFirstIndex(LongPredicate predicate) {
    int low = startIndex;
    int high = endIndex;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (predicate.test(timesMs[middle])) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
