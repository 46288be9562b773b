package jtlanalyze.model;

import com.carrotsearch.hppc.DoubleArrayList;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.sorting.IndirectSort;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.SecretMasker;

/** Groups readings, in any time order, into {@link ServerMetric}s. Not thread-safe. */
public final class ServerMetricCollector {
  public static final int MAX_SERIES_COUNT = 1_000;
  public static final int MAX_READING_COUNT = 5_000_000;

  private static final class Series {
    final LongArrayList timesMs = new LongArrayList();
    final DoubleArrayList values = new DoubleArrayList();
    long startMs = Long.MAX_VALUE;
    long endMs = Long.MIN_VALUE;

    void addReading(long epochMs, double value) {
      timesMs.add(epochMs);
      values.add(value);
      startMs = Math.min(startMs, epochMs);
      endMs = Math.max(endMs, epochMs);
    }
  }

  private final Map<String, Map<String, Series>> seriesByNameAndSource = new LinkedHashMap<>();

  /** A lookup cache for {@code sourceName}. */
  private final Map<String, Series> sourceSeriesByName = new HashMap<>();

  private int seriesCount;
  private String sourceName = "the input";
  private int readingCount;

  /**
   * Attributes the following readings to the file {@code newSourceName}. Series of the same name in
   * several files are concatenated, unless they overlap in time: then they describe different
   * servers, and each name is prefixed with its file's name.
   */
  public void startSource(String newSourceName) {
    sourceName = newSourceName;
    sourceSeriesByName.clear();
  }

  public void addReadings(List<ServerReading> readings) {
    for (ServerReading reading : readings) {
      addReading(reading.metricName(), reading.epochMs(), reading.value());
    }
  }

  /**
   * Adds one reading. A {@code value} that is NaN or infinite is a missing reading and is ignored.
   *
   * @throws UserException if a limit on series or readings is exceeded
   */
  public void addReading(String metricName, long epochMs, double value) {
    if (!Double.isFinite(value)) {
      return;
    }
    Series series = sourceSeriesByName.get(metricName);
    (series == null ? resolveSeries(metricName) : series).addReading(epochMs, value);
    if (++readingCount > MAX_READING_COUNT) {
      throw createLimitException(
          MAX_READING_COUNT, "readings. Export a shorter time range, or use a longer interval.");
    }
  }

  public int getReadingCount() {
    return readingCount;
  }

  /** Returns the metrics in the order of their first readings. Names are unique; none is empty. */
  public List<ServerMetric> buildMetrics() {
    Map<String, ServerMetric> metricsByName = new LinkedHashMap<>();
    seriesByNameAndSource.forEach(
        (name, seriesBySource) -> {
          List<Series> parts = List.copyOf(seriesBySource.values());
          if (hasOverlap(parts)) {
            seriesBySource.forEach(
                (source, series) -> addMetric(source + " " + name, List.of(series), metricsByName));
          } else {
            addMetric(name, parts, metricsByName);
          }
        });
    return List.copyOf(metricsByName.values());
  }

  private Series resolveSeries(String metricName) {
    Series series =
        seriesByNameAndSource
            .computeIfAbsent(metricName, name -> new LinkedHashMap<>())
            .computeIfAbsent(sourceName, name -> new Series());
    if (series.timesMs.isEmpty() && ++seriesCount > MAX_SERIES_COUNT) {
      throw createLimitException(MAX_SERIES_COUNT, "series. Export only the series of interest.");
    }
    sourceSeriesByName.put(metricName, series);
    return series;
  }

  /** Consecutive exports may share the reading at their boundary, which is not an overlap. */
  private static boolean hasOverlap(List<Series> parts) {
    List<Series> sortedParts = new ArrayList<>(parts);
    sortedParts.sort(Comparator.comparingLong(series -> series.startMs));
    for (int i = 1; i < sortedParts.size(); i++) {
      Series previous = sortedParts.get(i - 1);
      long startMs = sortedParts.get(i).startMs;
      if (startMs < previous.endMs || startMs == previous.startMs) {
        return true;
      }
    }
    return false;
  }

  private static void addMetric(
      String name, List<Series> parts, Map<String, ServerMetric> metricsByName) {
    // Masking can make different names equal.
    String maskedName = SecretMasker.maskName(name);
    String uniqueName = maskedName;
    for (int number = 2; metricsByName.containsKey(uniqueName); number++) {
      uniqueName = maskedName + " #" + number;
    }
    Series merged = parts.size() == 1 ? parts.get(0) : concatenateSeries(parts);
    int count = merged.timesMs.size();
    long[] unsortedTimesMs = merged.timesMs.buffer;
    int[] order =
        IndirectSort.mergesort(
            0, count, (left, right) -> Long.compare(unsortedTimesMs[left], unsortedTimesMs[right]));
    long[] timesMs = new long[count];
    double[] values = new double[count];
    for (int i = 0; i < count; i++) {
      timesMs[i] = unsortedTimesMs[order[i]];
      values[i] = merged.values.get(order[i]);
    }
    metricsByName.put(uniqueName, new ServerMetric(uniqueName, timesMs, values, 0, count));
  }

  private static Series concatenateSeries(List<Series> parts) {
    Series merged = new Series();
    for (Series part : parts) {
      for (int i = 0; i < part.timesMs.size(); i++) {
        merged.addReading(part.timesMs.get(i), part.values.get(i));
      }
    }
    return merged;
  }

  private UserException createLimitException(int limit, String nounAndRemedy) {
    return new UserException(
        sourceName
            + " exceeds the limit for server metrics of "
            + NumberFormatter.formatInteger(limit)
            + " "
            + nounAndRemedy);
  }
}
