package jtlanalyze.live;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.metric.StatisticsAccumulator;
import jtlanalyze.model.Sample;
import jtlanalyze.model.TimeRange;

/** Aggregates samples by interval and emits the intervals in order, including empty ones. */
final class IntervalAggregator {
  private static final long NO_INDEX = Long.MIN_VALUE;

  private final Interval.Grid grid;
  private final TestMetadata metadata;
  private final Interval.Listener listener;
  private final CumulativeStatistics cumulativeStatistics;
  private final IntervalThreadCounter threadCounter;
  private final TreeMap<Long, LabelAccumulators> openIntervals = new TreeMap<>();
  private LabelAccumulators lateAccumulators = new LabelAccumulators();
  private LabelAccumulators untimestampedAccumulators = new LabelAccumulators();

  /** The index of the last emitted interval. */
  private long lastClosedIndex = NO_INDEX;

  private long lastNonEmptyIndex = NO_INDEX;

  // Lookup cache: most samples end in the same interval as the previous sample.
  private LabelAccumulators currentAccumulators = new LabelAccumulators();
  private long currentStartMs;
  private long currentEndMs;

  private boolean isStopped;

  IntervalAggregator(Interval.Grid grid, TestMetadata metadata, Interval.Listener listener) {
    this.grid = grid;
    this.metadata = metadata;
    this.listener = listener;
    cumulativeStatistics = new CumulativeStatistics(metadata);
    threadCounter = new IntervalThreadCounter(grid, metadata);
  }

  /** Returns the accumulator for a sample with {@code endMs} and {@code labelId}. */
  StatisticsAccumulator getAccumulator(long endMs, int labelId) {
    if (endMs == Sample.NO_TIMESTAMP) {
      return untimestampedAccumulators.getOrCreateAccumulator(labelId);
    }
    if (endMs < currentStartMs || endMs >= currentEndMs) {
      long intervalIndex = grid.getIntervalIndex(endMs);
      currentAccumulators =
          intervalIndex <= lastClosedIndex
              ? lateAccumulators
              : openIntervals.computeIfAbsent(intervalIndex, unused -> new LabelAccumulators());
      currentStartMs = intervalIndex * grid.durationMs();
      currentEndMs = currentStartMs + grid.durationMs();
    }
    return currentAccumulators.getOrCreateAccumulator(labelId);
  }

  /** Records the {@code threadCount} of the load generator of a row that ended at {@code endMs}. */
  void recordThreadCount(long endMs, int originId, int threadCount) {
    if (endMs != Sample.NO_TIMESTAMP && threadCount > 0) {
      threadCounter.recordCount(grid.getIntervalIndex(endMs), originId, threadCount);
    }
  }

  /** Whether the listener has returned false to stop further intervals. */
  boolean isStopped() {
    return isStopped;
  }

  /** Whether no sample with a timestamp has been added. */
  boolean isEmpty() {
    return openIntervals.isEmpty() && lastClosedIndex == NO_INDEX;
  }

  /** Emits the intervals that end at or before {@code epochMs}. */
  void closeIntervalsUntil(long epochMs) {
    long limitIndex = grid.getIntervalIndex(epochMs);
    while (!isStopped) {
      long firstOpenIndex = openIntervals.isEmpty() ? Long.MAX_VALUE : openIntervals.firstKey();
      long nextIndex =
          lastClosedIndex == NO_INDEX || hasRunGapBefore(Math.min(firstOpenIndex, limitIndex))
              ? firstOpenIndex
              : lastClosedIndex + 1;
      if (nextIndex >= limitIndex) {
        return;
      }
      closeInterval(nextIndex, false);
    }
  }

  /** Emits the open intervals. If there are none, emits one more with the final statistics. */
  void closeRemainingIntervals(boolean shouldListAllLabels) {
    long lastIndex = openIntervals.isEmpty() ? lastClosedIndex + 1 : openIntervals.lastKey();
    closeIntervalsUntil(lastIndex * grid.durationMs());
    if (!isStopped) {
      if (shouldListAllLabels) {
        cumulativeStatistics.includeEmptyLabels();
      }
      closeInterval(lastIndex, true);
    }
  }

  private boolean hasRunGapBefore(long intervalIndex) {
    return (intervalIndex - lastNonEmptyIndex - 1) * grid.durationMs() > grid.maxIdleGapMs();
  }

  private void closeInterval(long intervalIndex, boolean isLast) {
    boolean isAfterRunGap =
        lastClosedIndex != NO_INDEX
            && openIntervals.containsKey(intervalIndex)
            && hasRunGapBefore(intervalIndex);
    long runGapMs = isAfterRunGap ? (intervalIndex - lastNonEmptyIndex - 1) * grid.durationMs() : 0;
    boolean isFirst = isAfterRunGap || lastClosedIndex == NO_INDEX;
    lastNonEmptyIndex =
        openIntervals.containsKey(intervalIndex) ? intervalIndex : lastNonEmptyIndex;
    lastClosedIndex = intervalIndex;
    currentEndMs = currentStartMs;

    cumulativeStatistics.refreshLabels(isLast);
    Map<Integer, SampleStatistics> onTimeStatistics =
        buildStatistics(
            requireNonNullElse(openIntervals.remove(intervalIndex), new LabelAccumulators()));
    Map<Integer, SampleStatistics> lateStatistics = buildStatistics(lateAccumulators);
    LabelTable onTimeTable =
        applyIntervalDuration(
            cumulativeStatistics.add(onTimeStatistics, this::getIntervalDurationMs));
    LabelTable tableWithLateSamples =
        lateStatistics.isEmpty()
            ? onTimeTable
            : applyIntervalDuration(
                cumulativeStatistics.buildLabelTable(
                    List.of(onTimeStatistics, lateStatistics), this::getIntervalDurationMs));
    cumulativeStatistics.add(lateStatistics, this::getIntervalDurationMs);
    cumulativeStatistics.add(
        buildStatistics(untimestampedAccumulators), this::getIntervalDurationMs);
    lateAccumulators = new LabelAccumulators();
    untimestampedAccumulators = new LabelAccumulators();

    long startMs = intervalIndex * grid.durationMs();
    long threadCount = threadCounter.closeInterval(intervalIndex);
    Interval interval =
        new Interval(
            startMs,
            grid.durationMs(),
            onTimeTable,
            tableWithLateSamples,
            cumulativeStatistics.hasThreadCounts() ? threadCount : 0,
            runGapMs,
            isFirst,
            isLast);
    isStopped = !listener.accept(interval, cumulativeStatistics);
  }

  private Map<Integer, SampleStatistics> buildStatistics(LabelAccumulators accumulators) {
    return accumulators.computeStatistics(metadata.getColumns(), this::getIntervalDurationMs);
  }

  private long getIntervalDurationMs(TimeRange unused) {
    return grid.durationMs();
  }

  /**
   * Sets the totals' {@code activeDurationMs}, so that an empty interval has rates of 0, not NaN.
   */
  private LabelTable applyIntervalDuration(LabelTable table) {
    return new LabelTable(
        table.rows(),
        table.total().withActiveDurationMs(grid.durationMs()),
        table.netTotal().withActiveDurationMs(grid.durationMs()),
        table.truncatedTransactionCount());
  }

  static UserException createMissingTimestampsException() {
    return new UserException(
        "the samples have no timestamps, so they fall in no interval. For their totals, omit"
            + " 'watch'.");
  }
}
