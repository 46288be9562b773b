package jtlanalyze.model;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The time ranges of a test's runs, in order. Active time excludes the gaps between runs. */
public final class TestRuns {
  private final List<TimeRange> timeRanges;
  private final long[] startTimesMs;

  /** For each run, the total duration of the preceding runs. */
  private final long[] precedingDurationsMs;

  public TestRuns(List<TimeRange> timeRanges) {
    this.timeRanges = timeRanges;
    startTimesMs = new long[timeRanges.size()];
    precedingDurationsMs = new long[timeRanges.size()];
    for (int i = 0; i < startTimesMs.length; i++) {
      startTimesMs[i] = timeRanges.get(i).startMs();
      precedingDurationsMs[i] =
          i == 0 ? 0 : precedingDurationsMs[i - 1] + timeRanges.get(i - 1).getDurationMs();
    }
  }

  /** Returns an empty list if no sample has a timestamp. */
  public List<TimeRange> getTimeRanges() {
    return timeRanges;
  }

  /** Returns the range that covers all runs, or null if no sample has a timestamp. */
  public @Nullable TimeRange getOverallRange() {
    return timeRanges.isEmpty()
        ? null
        : new TimeRange(startTimesMs[0], timeRanges.get(startTimesMs.length - 1).endMs());
  }

  /** Returns the duration of the intersection of {@code range} with the runs. */
  public long computeActiveDurationMs(TimeRange range) {
    return computeActiveOffsetMs(range.endMs()) - computeActiveOffsetMs(range.startMs());
  }

  /** Returns the active time from the start of the first run to {@code epochMs}. */
  public long computeActiveOffsetMs(long epochMs) {
    int runIndex = findRunIndex(epochMs);
    return precedingDurationsMs[runIndex]
        + Math.max(0, Math.min(epochMs, timeRanges.get(runIndex).endMs()) - startTimesMs[runIndex]);
  }

  /** Writes the active time at each of {@code timestampsMs} to {@code activeOffsetsMs}. */
  public void computeActiveOffsets(long[] timestampsMs, int rowCount, long[] activeOffsetsMs) {
    for (int i = 0; i < rowCount && !timeRanges.isEmpty(); i++) {
      int runIndex = findRunIndex(timestampsMs[i]);
      activeOffsetsMs[i] =
          precedingDurationsMs[runIndex] + timestampsMs[i] - startTimesMs[runIndex];
    }
  }

  /**
   * Returns the index of the last run that starts at or before {@code epochMs}, or 0 if none does.
   */
  public int findRunIndex(long epochMs) {
    if (startTimesMs.length == 1) {
      return 0;
    }
    int searchResult = Arrays.binarySearch(startTimesMs, epochMs);
    return searchResult >= 0 ? searchResult : Math.max(0, -searchResult - 2);
  }
}
