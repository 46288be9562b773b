package jtlanalyze.live;

import com.carrotsearch.hppc.LongIntHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import jtlanalyze.analysis.GroupByAggregator;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TestRuns;
import jtlanalyze.model.TimeRange;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.RowChunk;
import jtlanalyze.store.SampleTable;
import jtlanalyze.store.StoredColumn;

/**
 * Emits the intervals of a completed test in order. It processes one time window at a time, so
 * memory use is bounded for any row order; for sorted input, each window unpacks only its own rows.
 */
public final class IntervalReplayer {
  private static final int TARGET_WINDOW_ROW_COUNT = 200_000;

  private record CompletedTestMetadata(FilteredSamples samples, Set<SampleField> columns)
      implements TestMetadata {
    @Override
    public int getLabelCount() {
      return samples.labels().size();
    }

    @Override
    public LabelKey getLabel(int labelId) {
      return samples.labels().get(labelId);
    }

    @Override
    public String getGeneratorKey(int originId) {
      return samples.origins().get(originId).getGeneratorKey();
    }

    @Override
    public Set<SampleField> getColumns() {
      return columns;
    }

    @Override
    public TestRuns getRuns() {
      return samples.runs();
    }
  }

  private final SampleTable table;
  private final IntervalAggregator aggregator;

  /** The minimum and maximum end time per chunk. Rows without a timestamp sort first. */
  private final List<TimeRange> chunkEndTimeRanges = new ArrayList<>();

  private IntervalReplayer(SampleTable table, IntervalAggregator aggregator) {
    this.table = table;
    this.aggregator = aggregator;
  }

  public static void replayIntervals(
      FilteredSamples samples,
      InputSummary inputSummary,
      Interval.Grid grid,
      Interval.Listener listener) {

    if (samples.runs().getOverallRange() == null) {
      throw IntervalAggregator.createMissingTimestampsException();
    }
    IntervalAggregator aggregator =
        new IntervalAggregator(
            grid, new CompletedTestMetadata(samples, inputSummary.getCommonColumns()), listener);
    new IntervalReplayer(samples.table(), aggregator).replayWindows(grid);
    aggregator.closeRemainingIntervals(samples.hasCompleteLabels());
  }

  private void replayWindows(Interval.Grid grid) {
    LongIntHashMap rowCountsByInterval = countRowsByInterval(grid);
    long[] intervalIndexes = rowCountsByInterval.keys().toArray();
    Arrays.sort(intervalIndexes);
    long windowStartMs = Long.MIN_VALUE;
    long windowRowCount = 0;
    for (int i = 0; i < intervalIndexes.length && !aggregator.isStopped(); i++) {
      windowRowCount += rowCountsByInterval.get(intervalIndexes[i]);
      if (windowRowCount >= TARGET_WINDOW_ROW_COUNT || i == intervalIndexes.length - 1) {
        long intervalStartMs = intervalIndexes[i] * grid.durationMs();
        aggregateWindow(new TimeRange(windowStartMs, intervalStartMs + grid.durationMs() - 1));
        // The window's last interval stays open, because it may be the final interval of the test.
        aggregator.closeIntervalsUntil(intervalStartMs);
        windowStartMs = intervalStartMs + grid.durationMs();
        windowRowCount = 0;
      }
    }
  }

  /** Returns the row count per interval index, and fills {@code chunkEndTimeRanges}. */
  private LongIntHashMap countRowsByInterval(Interval.Grid grid) {
    LongIntHashMap rowCountsByInterval = new LongIntHashMap();
    table.forEachChunk(
        chunk -> {
          long[] endMs = chunk.get(StoredColumn.END_MS);
          long minEndMs = Long.MAX_VALUE;
          long maxEndMs = Long.MIN_VALUE;
          for (int i = 0; i < chunk.getRowCount(); i++) {
            minEndMs = Math.min(minEndMs, endMs[i]);
            maxEndMs = Math.max(maxEndMs, endMs[i]);
            rowCountsByInterval.addTo(grid.getIntervalIndex(endMs[i]), 1);
          }
          chunkEndTimeRanges.add(new TimeRange(minEndMs, maxEndMs));
        });
    return rowCountsByInterval;
  }

  private void aggregateWindow(TimeRange window) {
    Iterator<TimeRange> rangeIterator = chunkEndTimeRanges.iterator();
    table.forEachChunk(
        chunk -> {
          TimeRange chunkRange = rangeIterator.next();
          if (chunkRange.startMs() <= window.endMs() && chunkRange.endMs() >= window.startMs()) {
            aggregateChunk(chunk, window);
          }
        });
  }

  private void aggregateChunk(RowChunk chunk, TimeRange window) {
    long[] endMs = chunk.get(StoredColumn.END_MS);
    long[] labelIndexes = chunk.get(StoredColumn.LABEL);
    long[] originIds = chunk.get(StoredColumn.ORIGIN);
    long[] threadCounts = chunk.get(StoredColumn.ALL_THREADS);
    for (int i = 0; i < chunk.getRowCount(); i++) {
      if (window.contains(endMs[i])) {
        aggregator.recordThreadCount(endMs[i], (int) originIds[i], (int) threadCounts[i]);
      }
    }
    GroupByAggregator.accumulateChunk(
        chunk,
        i ->
            window.contains(endMs[i])
                ? aggregator.getAccumulator(endMs[i], (int) labelIndexes[i])
                : null);
  }
}
