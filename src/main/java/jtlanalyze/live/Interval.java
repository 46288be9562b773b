package jtlanalyze.live;

import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.stats.Histogram;

/**
 * Statistics of the samples that ended in one time interval. Rates are over {@code durationMs}.
 *
 * @param labelTable contains only the labels that have samples in this interval
 * @param labelTableWithLateSamples also includes samples that arrived after their interval closed
 * @param threadCount the maximum thread count of each load generator, summed; 0 if unknown
 * @param precedingIdleGapMs the idle gap before this interval, if its empty intervals were skipped;
 *     otherwise 0
 * @param isFirst true for the first interval of a run
 * @param isLast true for the final interval
 */
public record Interval(
    long startMs,
    long durationMs,
    LabelTable labelTable,
    LabelTable labelTableWithLateSamples,
    long threadCount,
    long precedingIdleGapMs,
    boolean isFirst,
    boolean isLast) {

  /** Receives the intervals in chronological order. */
  @FunctionalInterface
  public interface Listener {
    /** Returns false to stop. {@code cumulativeStatistics} includes {@code interval}. */
    boolean accept(Interval interval, CumulativeStatistics cumulativeStatistics);
  }

  /**
   * The partitioning of time into intervals.
   *
   * @param maxIdleGapMs the maximum duration of consecutive empty intervals to emit; further empty
   *     intervals are skipped
   */
  public record Grid(long durationMs, long maxIdleGapMs) {
    long getIntervalIndex(long epochMs) {
      return Math.floorDiv(epochMs, durationMs);
    }
  }

  public long getEndMs() {
    return startMs + durationMs;
  }

  /** Returns the number of late samples in Total that arrived since the previous interval. */
  public int getLateSampleCount() {
    return labelTableWithLateSamples.total().getSampleCount() - labelTable.total().getSampleCount();
  }

  /** Returns the statistics of a label that has no samples in this interval. */
  public SampleStatistics createEmptyStatistics() {
    Histogram emptyHistogram = Histogram.EMPTY;
    return new SampleStatistics(
        emptyHistogram,
        emptyHistogram,
        emptyHistogram,
        labelTable.total().hasOutcomes(),
        true,
        0,
        0,
        0,
        0,
        null,
        durationMs);
  }
}
