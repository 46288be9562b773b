package jtlanalyze.metric;

import java.util.stream.IntStream;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.model.TimeRange;

/** Measures how much of a time range the readings of a server metric cover. */
public final class ReadingCoverage {
  private static final int MAX_SAMPLED_GAP_COUNT = 101;

  /** A single missing reading does not count as a gap. */
  private static final int MAX_COVERED_INTERVALS = 2;

  /** The default of sysstat, the slowest common collector. */
  private static final long MAX_INTERVAL_MS = 600_000;

  private ReadingCoverage() {}

  /** Returns the median of a sample of the gaps between readings; 0 for a single reading. */
  public static long estimateIntervalMs(ServerMetric metric) {
    int gapCount = metric.getReadingCount() - 1;
    int sampleCount = Math.min(gapCount, MAX_SAMPLED_GAP_COUNT);
    long[] gapsMs =
        IntStream.range(0, sampleCount)
            .map(i -> (int) ((long) i * gapCount / sampleCount))
            .mapToLong(i -> metric.getEpochMs(i + 1) - metric.getEpochMs(i))
            .filter(gapMs -> gapMs > 0)
            .sorted()
            .toArray();
    return gapsMs.length == 0 ? 0 : gapsMs[(gapsMs.length - 1) / 2];
  }

  /**
   * Returns the fraction of {@code range} that is not in a gap between readings; 0 if it has none.
   */
  public static double computeCoveredFraction(ServerMetric metric, TimeRange range) {
    ServerMetric readings = metric.sliceByTime(range);
    if (readings.isEmpty()) {
      return 0;
    }
    long maxGapMs = MAX_COVERED_INTERVALS * Math.min(MAX_INTERVAL_MS, estimateIntervalMs(metric));
    long uncoveredMs = 0;
    long previousMs = range.startMs();
    for (int i = 0; i <= readings.getReadingCount(); i++) {
      long timeMs = i < readings.getReadingCount() ? readings.getEpochMs(i) : range.endMs();
      uncoveredMs += timeMs - previousMs > maxGapMs ? timeMs - previousMs : 0;
      previousMs = timeMs;
    }
    return 1 - (double) uncoveredMs / (double) Math.max(1, range.getDurationMs());
  }
}
