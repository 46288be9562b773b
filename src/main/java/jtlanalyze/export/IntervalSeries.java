package jtlanalyze.export;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.stream.IntStream;
import jtlanalyze.analysis.GroupByAggregator;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.metric.StatisticsAccumulator;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TimeRange;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.RowChunk;
import jtlanalyze.store.StoredColumn;
import jtlanalyze.text.NumberFormatter;

/**
 * The statistics of each interval and label that has samples, ordered by time and then by label.
 * Intervals are aligned to the epoch and contain the samples that end in them. Points are computed
 * during iteration, a page at a time, so they are valid only while the store is open.
 */
public final class IntervalSeries implements Iterable<IntervalSeries.Point> {
  private static final int MAX_POINT_COUNT = 1_000_000;
  private static final int POINTS_PER_PAGE = 50_000;

  /** The rates in {@code statistics} are over the part of the interval that a run covers. */
  public record Point(long startMs, LabelKey label, SampleStatistics statistics) {}

  private record KeyRange(long minKey, long maxKey) {}

  private final FilteredSamples samples;
  private final Set<SampleField> columns;
  private final ColumnExpression keyExpression = this::computeKeys;

  /** Lets a page skip most chunks, because rows are roughly in time order. */
  private final List<KeyRange> chunkKeyRanges = new ArrayList<>();

  private final long intervalMs;

  /** The ascending results of {@link #computeKeys}. */
  private final long[] pointKeys;

  private long untimestampedCount;

  /** {@code columns} are those present in the input. */
  public IntervalSeries(FilteredSamples samples, Set<SampleField> columns, long intervalMs) {
    this.samples = samples;
    this.columns = columns;
    this.intervalMs = intervalMs;
    LongHashSet keys = new LongHashSet();
    samples.table().forEachChunk(chunk -> collectKeys(chunk, chunk.get(keyExpression), keys));
    if (keys.isEmpty()) {
      throw new UserException("the samples have no timestamps, which --interval requires.");
    }
    pointKeys = keys.toArray();
    Arrays.sort(pointKeys);
  }

  public long getIntervalMs() {
    return intervalMs;
  }

  /** Returns the number of selected samples that are in no interval. */
  public long getUntimestampedCount() {
    return untimestampedCount;
  }

  @Override
  public Iterator<Point> iterator() {
    return IntStream.iterate(0, index -> index < pointKeys.length, index -> index + POINTS_PER_PAGE)
        .boxed()
        .flatMap(startIndex -> computePage(startIndex).stream())
        .iterator();
  }

  private void collectKeys(RowChunk chunk, long[] rowKeys, LongHashSet keys) {
    LongSummaryStatistics keyStatistics =
        Arrays.stream(rowKeys, 0, chunk.getRowCount()).summaryStatistics();
    chunkKeyRanges.add(new KeyRange(keyStatistics.getMin(), keyStatistics.getMax()));
    long[] sampleCounts = chunk.get(StoredColumn.COUNT);
    for (int i = 0; i < chunk.getRowCount(); i++) {
      if (rowKeys[i] < 0) {
        untimestampedCount += sampleCounts[i];
      } else if (keys.add(rowKeys[i]) && keys.size() > MAX_POINT_COUNT) {
        throw new UserException(
            "the series has more than "
                + NumberFormatter.formatInteger(MAX_POINT_COUNT)
                + " points. Increase --interval, or merge labels with --group.");
      }
    }
  }

  /** Combines the interval and the label of each row; -1 for a row without a timestamp. */
  private void computeKeys(RowChunk chunk, long[] keys) {
    long[] endMs = chunk.get(StoredColumn.END_MS);
    long[] labelIndexes = chunk.get(StoredColumn.LABEL);
    int labelCount = samples.labels().size();
    for (int i = 0; i < chunk.getRowCount(); i++) {
      keys[i] =
          endMs[i] == Sample.NO_TIMESTAMP
              ? -1
              : endMs[i] / intervalMs * labelCount + labelIndexes[i];
    }
  }

  private List<Point> computePage(int startIndex) {
    long[] keys =
        Arrays.copyOfRange(
            pointKeys, startIndex, Math.min(pointKeys.length, startIndex + POINTS_PER_PAGE));
    LongObjectHashMap<StatisticsAccumulator> accumulators = new LongObjectHashMap<>(keys.length);
    Arrays.stream(keys).forEach(key -> accumulators.put(key, new StatisticsAccumulator()));
    Iterator<KeyRange> rangeIterator = chunkKeyRanges.iterator();
    samples
        .table()
        .forEachChunk(
            chunk -> {
              KeyRange range = rangeIterator.next();
              if (range.minKey <= keys[keys.length - 1] && range.maxKey >= keys[0]) {
                long[] rowKeys = chunk.get(keyExpression);
                GroupByAggregator.accumulateChunk(chunk, i -> accumulators.get(rowKeys[i]));
              }
            });
    return Arrays.stream(keys).mapToObj(key -> createPoint(key, accumulators.remove(key))).toList();
  }

  private Point createPoint(long key, StatisticsAccumulator accumulator) {
    int labelCount = samples.labels().size();
    long startMs = key / labelCount * intervalMs;
    long activeDurationMs =
        samples.runs().computeActiveDurationMs(new TimeRange(startMs, startMs + intervalMs));
    return new Point(
        startMs,
        samples.labels().get((int) (key % labelCount)),
        accumulator.buildStatistics(columns, unused -> activeDurationMs));
  }
}
