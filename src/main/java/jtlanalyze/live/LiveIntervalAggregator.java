package jtlanalyze.live;

import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TestRuns;
import jtlanalyze.store.ColumnNames;
import jtlanalyze.store.NoSamplesExceptionFactory;
import jtlanalyze.store.SampleSelector;
import jtlanalyze.store.StreamingRowSelector;
import org.jspecify.annotations.Nullable;

/**
 * Partitions a running test into intervals, and emits each when its rows have arrived. Samples are
 * not retained, so memory use depends on the label count and not on the test duration.
 */
public final class LiveIntervalAggregator {
  private final SampleSelector selector;
  private final StreamingRowSelector rowSelector;
  private final Interval.Grid grid;
  private final StreamingRunDetector runDetector;
  private final CombinedWatermark watermark;
  private final IntervalAggregator intervalAggregator;

  private final Set<SampleField> columns = EnumSet.allOf(SampleField.class);

  /** Rows that end before this time belong to intervals that are closed. */
  private long closedUntilMs = Long.MIN_VALUE;

  /**
   * Creates an aggregator. In all methods, {@code nowMs} is read from a monotonic clock.
   *
   * @param delayMs how long an interval stays open for out-of-order rows
   */
  public LiveIntervalAggregator(
      SampleFilter filter,
      boolean timestampIsEnd,
      int inputCount,
      Interval.Grid grid,
      long delayMs,
      long nowMs,
      Interval.Listener listener) {
    this.grid = grid;
    selector = new SampleSelector(filter, timestampIsEnd);
    rowSelector = new StreamingRowSelector(selector, this::addSample);
    runDetector = new StreamingRunDetector(filter.runGapMs());
    watermark = new CombinedWatermark(inputCount, delayMs, grid.maxIdleGapMs(), nowMs);
    intervalAggregator = new IntervalAggregator(grid, new LiveTestMetadata(), listener);
  }

  /** Records that an input has only {@code availableColumns} in every row read up to now. */
  public void retainColumns(Set<SampleField> availableColumns) {
    if (!availableColumns.contains(SampleField.TIME_STAMP) && isEmpty()) {
      throw IntervalAggregator.createMissingTimestampsException();
    }
    columns.retainAll(availableColumns);
  }

  public void addBatch(int inputIndex, SampleBatch batch, long nowMs) {
    validateConditionColumns(batch);
    watermark.recordRows(inputIndex, batch.getSamples(), nowMs);
    rowSelector.addBatch(
        batch,
        (sample, originId) ->
            intervalAggregator.recordThreadCount(
                sample.endMs(), originId, sample.totalThreadCount()));
    closeIntervalsUntil(watermark.getWatermarkMs());
  }

  /**
   * Advances the watermark to close intervals when an input has no new bytes.
   *
   * @param hasPartialRow true if the input ends within a row
   */
  public void handleIdlePoll(int inputIndex, long nowMs, boolean hasPartialRow) {
    watermark.recordIdlePoll(inputIndex, nowMs, hasPartialRow);
    closeIntervalsUntil(watermark.getWatermarkMs());
  }

  /** Stops waiting for an input that has ended or does not exist yet. */
  public void handleAbsentInput(int inputIndex, long nowMs) {
    watermark.recordAbsence(inputIndex, nowMs);
    closeIntervalsUntil(watermark.getWatermarkMs());
  }

  /** Returns true if no sample has been assigned to an interval, and none is deferred. */
  public boolean isEmpty() {
    return intervalAggregator.isEmpty() && !rowSelector.hasDeferredRows();
  }

  /** Emits the intervals that are still open. */
  public void flushIntervals() {
    rowSelector.flushRows();
    if (!isEmpty()) {
      intervalAggregator.closeRemainingIntervals(selector.hasCompleteLabels());
    } else if (selector.getFilter().listTerms().isEmpty()) {
      throw IntervalAggregator.createMissingTimestampsException();
    } else {
      throw NoSamplesExceptionFactory.createException(selector, null, ZoneOffset.UTC);
    }
  }

  private void validateConditionColumns(SampleBatch batch) {
    List<String> requestedNames = selector.getFilter().listConditionColumns();
    if (!requestedNames.isEmpty()
        && !batch.getSamples().isEmpty()
        && selector.getLabelCount() == 0) {
      // A standard column is projected even if the file lacks it.
      Stream<String> variableNames =
          batch.getSamples().get(0).projectedValues().columnNames().stream()
              .filter(name -> SampleField.findByName(name) == null);
      ColumnNames.validateNames(
          requestedNames,
          batch.fileName(),
          Stream.concat(columns.stream().map(SampleField::toString), variableNames).toList());
    }
  }

  private void addSample(Sample sample, int labelId, boolean isCounted) {
    // The kind of a label can change, so the filter on kinds is applied when an interval closes.
    long endMs = sample.endMs();
    if (endMs != Sample.NO_TIMESTAMP) {
      boolean isSelected =
          isCounted
              && (selector.getFilter().includesSubResults()
                  || selector.getSelectedLabel(labelId) != null);
      runDetector.addSample(endMs - sample.elapsedMs(), endMs, isSelected);
    }
    if (isCounted) {
      // A truncated transaction is deferred until the test ends. That does not make it a late row.
      intervalAggregator
          .getAccumulator(
              endMs < closedUntilMs && isTruncatedTransaction(labelId)
                  ? Sample.NO_TIMESTAMP
                  : endMs,
              labelId)
          .addSample(
              endMs,
              sample.elapsedMs(),
              sample.sampleCount(),
              sample.error() == null,
              sample.receivedBytes(),
              sample.sentBytes());
    }
  }

  private boolean isTruncatedTransaction(int labelId) {
    LabelKey label = selector.getSelectedLabel(labelId);
    return label != null && label.kind() == LabelKind.TRUNCATED_TRANSACTION;
  }

  private void closeIntervalsUntil(long watermarkMs) {
    if (watermarkMs != WatermarkEstimator.UNKNOWN) {
      long intervalStartMs = grid.getIntervalIndex(watermarkMs) * grid.durationMs();
      if (intervalStartMs != closedUntilMs) {
        rowSelector.emitRowsBefore(intervalStartMs);
        closedUntilMs = intervalStartMs;
      }
      intervalAggregator.closeIntervalsUntil(watermarkMs);
    }
  }

  private final class LiveTestMetadata implements TestMetadata {
    @Override
    public int getLabelCount() {
      return selector.getLabelCount();
    }

    @Override
    public @Nullable LabelKey getLabel(int labelId) {
      return selector.getSelectedLabel(labelId);
    }

    @Override
    public String getGeneratorKey(int originId) {
      return rowSelector.getGeneratorKey(originId);
    }

    @Override
    public Set<SampleField> getColumns() {
      return columns;
    }

    @Override
    public TestRuns getRuns() {
      return runDetector.buildRuns();
    }
  }
}
