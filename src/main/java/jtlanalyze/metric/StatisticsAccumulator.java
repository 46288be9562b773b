package jtlanalyze.metric;

import java.util.Set;
import java.util.function.ToLongFunction;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TimeRange;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.HistogramBuilder;

/** Accumulates samples into one {@link SampleStatistics}. */
public final class StatisticsAccumulator {
  private static final int[] NO_BUFFER = {};

  private final HistogramBuilder successTimesBuilder = new HistogramBuilder();
  private final HistogramBuilder failureTimesBuilder = new HistogramBuilder();
  private double receivedBytes;
  private double sentBytes;
  private long timestampedCount;
  private long timestampedSuccessCount;
  private long firstStartMs = Long.MAX_VALUE;
  private long lastEndMs = Long.MIN_VALUE;

  private final int[] timeBuffer;
  private final int bufferStart;
  private final int bufferEnd;
  private int bufferPosition;

  public StatisticsAccumulator() {
    this(NO_BUFFER, 0, 0);
  }

  /**
   * Creates an accumulator that keeps times in a range of a shared {@code timeBuffer} until it is
   * full. With thousands of accumulators, that avoids several dependent cache misses per sample.
   */
  public StatisticsAccumulator(int[] timeBuffer, int bufferStart, int bufferEnd) {
    this.timeBuffer = timeBuffer;
    this.bufferStart = bufferStart;
    this.bufferEnd = bufferEnd;
    bufferPosition = bufferStart;
  }

  public void addSample(
      long endMs,
      int elapsedMs,
      int sampleCount,
      boolean isSuccess,
      long receivedByteCount,
      long sentByteCount) {
    if (bufferPosition < bufferEnd && sampleCount == 1) {
      // A failure is stored as the complement, which is negative.
      timeBuffer[bufferPosition++] = isSuccess ? elapsedMs : ~elapsedMs;
    } else {
      (isSuccess ? successTimesBuilder : failureTimesBuilder).add(elapsedMs, sampleCount);
    }
    receivedBytes += (double) receivedByteCount;
    sentBytes += (double) sentByteCount;
    if (endMs != Sample.NO_TIMESTAMP) {
      extendTimeRange(endMs - elapsedMs, endMs, sampleCount);
      timestampedSuccessCount += isSuccess ? sampleCount : 0;
    }
  }

  public void addStatistics(SampleStatistics statistics) {
    successTimesBuilder.addAll(statistics.successTimes());
    failureTimesBuilder.addAll(statistics.failureTimes());
    receivedBytes += statistics.receivedBytes();
    sentBytes += statistics.sentBytes();
    TimeRange timeRange = statistics.timeRange();
    if (timeRange != null) {
      extendTimeRange(timeRange.startMs(), timeRange.endMs(), statistics.timestampedCount());
      timestampedSuccessCount += statistics.timestampedSuccessCount();
    }
  }

  /**
   * Returns the statistics of the samples added up to this call.
   *
   * @param columns the columns present in the input; statistical batches lack {@link
   *     SampleField#ELAPSED}
   * @param activeDurationFunction maps the samples' time range to the denominator of rates, in ms
   */
  public SampleStatistics buildStatistics(
      Set<SampleField> columns, ToLongFunction<TimeRange> activeDurationFunction) {
    flushBuffer();
    Histogram successTimes = successTimesBuilder.build();
    Histogram failureTimes = failureTimesBuilder.build();
    TimeRange timeRange = timestampedCount == 0 ? null : new TimeRange(firstStartMs, lastEndMs);
    return new SampleStatistics(
        successTimes.mergeWith(failureTimes),
        successTimes,
        failureTimes,
        columns.contains(SampleField.SUCCESS),
        columns.contains(SampleField.ELAPSED),
        columns.contains(SampleField.BYTES) ? receivedBytes : Double.NaN,
        columns.contains(SampleField.SENT_BYTES) ? sentBytes : Double.NaN,
        timestampedCount,
        timestampedSuccessCount,
        timeRange,
        timeRange == null ? 0 : activeDurationFunction.applyAsLong(timeRange));
  }

  private void flushBuffer() {
    for (int i = bufferStart; i < bufferPosition; i++) {
      int time = timeBuffer[i];
      (time >= 0 ? successTimesBuilder : failureTimesBuilder).add(time >= 0 ? time : ~time, 1);
    }
    bufferPosition = bufferStart;
  }

  private void extendTimeRange(long startMs, long endMs, long sampleCount) {
    timestampedCount += sampleCount;
    firstStartMs = Math.min(firstStartMs, startMs);
    lastEndMs = Math.max(lastEndMs, endMs);
  }
}
