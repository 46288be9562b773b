package jtlanalyze.live;

import java.util.Map;
import java.util.TreeMap;
import jtlanalyze.model.TestRuns;
import jtlanalyze.model.TimeRange;
import org.jspecify.annotations.Nullable;

/**
 * Detects runs incrementally from samples in any order, with the same result as {@link
 * ActivityIndex}.
 */
final class StreamingRunDetector {
  /** The range from the earliest start to the latest end of a set of samples. */
  private static final class MutableTimeRange {
    private long startMs = Long.MAX_VALUE;
    private long endMs = Long.MIN_VALUE;

    void extendRange(long rangeStartMs, long rangeEndMs) {
      startMs = Math.min(startMs, rangeStartMs);
      endMs = Math.max(endMs, rangeEndMs);
    }
  }

  /** {@code fullRange} determines the run boundaries; rates use {@code selectedRange}. */
  private record Run(MutableTimeRange fullRange, MutableTimeRange selectedRange) {}

  private final long runGapMs;
  private final TreeMap<Long, Run> runsByStartMs = new TreeMap<>();
  private @Nullable Run latestRun;

  StreamingRunDetector(long runGapMs) {
    this.runGapMs = runGapMs;
  }

  void addSample(long startMs, long endMs, boolean isSelected) {
    // Fast path: most samples only extend latestRun.
    Run run =
        latestRun != null
                && startMs >= latestRun.fullRange.startMs
                && startMs - latestRun.fullRange.endMs < runGapMs
            ? latestRun
            : mergeAdjacentRuns(startMs, endMs);
    run.fullRange.extendRange(startMs, endMs);
    if (isSelected) {
      run.selectedRange.extendRange(startMs, endMs);
    }
  }

  TestRuns buildRuns() {
    return new TestRuns(
        runsByStartMs.values().stream()
            .map(Run::selectedRange)
            .filter(range -> range.startMs <= range.endMs)
            .map(range -> new TimeRange(range.startMs, range.endMs))
            .toList());
  }

  /** Merges the sample and all runs less than {@code runGapMs} from it into one run. */
  private Run mergeAdjacentRuns(long startMs, long endMs) {
    Run mergedRun = new Run(new MutableTimeRange(), new MutableTimeRange());
    mergedRun.fullRange.extendRange(startMs, endMs);
    for (Map.Entry<Long, Run> adjacentEntry = runsByStartMs.lowerEntry(endMs + runGapMs);
        adjacentEntry != null && startMs - adjacentEntry.getValue().fullRange.endMs < runGapMs;
        adjacentEntry = runsByStartMs.lowerEntry(endMs + runGapMs)) {
      Run run = adjacentEntry.getValue();
      mergedRun.fullRange.extendRange(run.fullRange.startMs, run.fullRange.endMs);
      mergedRun.selectedRange.extendRange(run.selectedRange.startMs, run.selectedRange.endMs);
      runsByStartMs.remove(adjacentEntry.getKey());
    }
    runsByStartMs.put(mergedRun.fullRange.startMs, mergedRun);
    latestRun = runsByStartMs.lastEntry().getValue();
    return mergedRun;
  }
}
