package jtlanalyze.live;

import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.IntLongHashMap;
import com.carrotsearch.hppc.cursors.IntIntCursor;
import com.carrotsearch.hppc.cursors.IntLongCursor;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The active threads per interval. A row has only its own load generator's count, so the maximums
 * are summed over generators. Intervals must be closed in ascending order.
 */
final class IntervalThreadCounter {
  /**
   * A generator's count in the last closed interval in which it had rows.
   *
   * @param gapLength the number of intervals without its rows that preceded that interval
   */
  private record LastCount(int threadCount, long intervalIndex, long gapLength) {}

  private final Interval.Grid grid;
  private final TestMetadata metadata;
  private final TreeMap<Long, IntIntHashMap> countsByIntervalAndOrigin = new TreeMap<>();
  private final IntLongHashMap latestIntervalByOrigin = new IntLongHashMap();
  private final Map<String, LastCount> lastCountsByGenerator = new HashMap<>();

  // Lookup cache: most rows end in the same interval as the previous row.
  private IntIntHashMap currentCounts = new IntIntHashMap();
  private long currentIndex = Long.MIN_VALUE;

  IntervalThreadCounter(Interval.Grid grid, TestMetadata metadata) {
    this.grid = grid;
    this.metadata = metadata;
  }

  void recordCount(long intervalIndex, int originId, int threadCount) {
    if (intervalIndex != currentIndex) {
      currentIndex = intervalIndex;
      currentCounts =
          countsByIntervalAndOrigin.computeIfAbsent(intervalIndex, unused -> new IntIntHashMap());
    }
    if (threadCount > currentCounts.get(originId)) {
      currentCounts.put(originId, threadCount);
      latestIntervalByOrigin.put(
          originId, Math.max(intervalIndex, latestIntervalByOrigin.get(originId)));
    }
  }

  /** Returns the thread count, or 0 if no row of the interval has one. */
  long closeInterval(long intervalIndex) {
    IntIntHashMap countsByOrigin = countsByIntervalAndOrigin.remove(intervalIndex);
    // Intervals that were skipped or already closed are never emitted.
    countsByIntervalAndOrigin.headMap(intervalIndex).clear();
    if (countsByOrigin == null || countsByOrigin.isEmpty()) {
      return 0;
    }
    Map<String, Integer> countsByGenerator = new HashMap<>();
    for (IntIntCursor entry : countsByOrigin) {
      countsByGenerator.merge(metadata.getGeneratorKey(entry.key), entry.value, Math::max);
    }
    lastCountsByGenerator
        .values()
        .removeIf(
            lastCount ->
                (intervalIndex - lastCount.intervalIndex - 1) * grid.durationMs()
                    > grid.maxIdleGapMs());
    countsByGenerator.forEach(
        (generator, count) -> {
          LastCount lastCount = lastCountsByGenerator.get(generator);
          long gapLength = lastCount == null ? 0 : intervalIndex - lastCount.intervalIndex - 1;
          lastCountsByGenerator.put(generator, new LastCount(count, intervalIndex, gapLength));
        });
    Set<String> laterGenerators =
        countsByGenerator.size() == lastCountsByGenerator.size()
            ? Set.of()
            : findGeneratorsAfter(intervalIndex);
    // A generator without rows is active if it has later rows, or was idle for as long last time.
    return lastCountsByGenerator.entrySet().stream()
        .filter(
            entry ->
                laterGenerators.contains(entry.getKey())
                    || intervalIndex - entry.getValue().intervalIndex <= entry.getValue().gapLength)
        .mapToLong(entry -> entry.getValue().threadCount)
        .sum();
  }

  private Set<String> findGeneratorsAfter(long intervalIndex) {
    Set<String> generators = new HashSet<>();
    for (IntLongCursor entry : latestIntervalByOrigin) {
      if (entry.value > intervalIndex) {
        generators.add(metadata.getGeneratorKey(entry.key));
      }
    }
    return generators;
  }
}
