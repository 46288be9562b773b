package jtlanalyze.store;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import jtlanalyze.model.Sample;
import jtlanalyze.model.TimeRange;

/**
 * The epoch seconds in which samples ended, each with the earliest start time and the latest end
 * time of its samples.
 */
public final class ActivityIndex {
  /** The index in {@code epochSeconds} of the end time of a row, or -1 without a timestamp. */
  public final ColumnExpression endSecondIndex =
      (chunk, secondIndexes) ->
          findSecondIndexes(chunk.get(StoredColumn.END_MS), chunk.getRowCount(), secondIndexes);

  /** Ascending and sparse: the length is at most the sample count, for any test duration. */
  private final long[] epochSeconds;

  private final long[] firstStartMs;
  private final long[] lastEndMs;
  private final LongIntHashMap indexBySecond;

  private ActivityIndex(
      LongIntHashMap slotBySecond,
      LongArrayList firstStartMsBySlot,
      LongArrayList lastEndMsBySlot) {
    epochSeconds = slotBySecond.keys().toArray();
    Arrays.sort(epochSeconds);
    firstStartMs = new long[epochSeconds.length];
    lastEndMs = new long[epochSeconds.length];
    for (int i = 0; i < epochSeconds.length; i++) {
      int slot = slotBySecond.put(epochSeconds[i], i);
      firstStartMs[i] = firstStartMsBySlot.get(slot);
      lastEndMs[i] = lastEndMsBySlot.get(slot);
    }
    indexBySecond = slotBySecond;
  }

  static ActivityIndex fromTable(SampleTable table) {
    Builder builder = new Builder();
    table.forEachChunk(
        chunk ->
            builder.add(
                chunk.get(StoredColumn.END_MS),
                chunk.get(StoredColumn.ELAPSED_MS),
                chunk.getRowCount()));
    return builder.build();
  }

  /** Accepts samples in any order. */
  static final class Builder {
    private static final int CACHE_LENGTH = 256;

    private final LongIntHashMap slotBySecond = new LongIntHashMap();
    private final LongArrayList firstStartMsBySlot = new LongArrayList();
    private final LongArrayList lastEndMsBySlot = new LongArrayList();

    // A direct-mapped cache of slotBySecond.
    private final long[] cachedSeconds = new long[CACHE_LENGTH];
    private final int[] cachedSlots = new int[CACHE_LENGTH];

    Builder() {
      Arrays.fill(cachedSeconds, -1);
    }

    void add(long[] endMs, long[] elapsedMs, int rowCount) {
      for (int i = 0; i < rowCount; i++) {
        if (endMs[i] != Sample.NO_TIMESTAMP) {
          long epochSecond = endMs[i] / 1000;
          int cacheIndex = (int) epochSecond & (CACHE_LENGTH - 1);
          if (cachedSeconds[cacheIndex] != epochSecond) {
            cachedSeconds[cacheIndex] = epochSecond;
            cachedSlots[cacheIndex] = getOrCreateSlot(epochSecond);
          }
          int slot = cachedSlots[cacheIndex];
          if (endMs[i] - elapsedMs[i] < firstStartMsBySlot.buffer[slot]) {
            firstStartMsBySlot.buffer[slot] = endMs[i] - elapsedMs[i];
          }
          if (endMs[i] > lastEndMsBySlot.buffer[slot]) {
            lastEndMsBySlot.buffer[slot] = endMs[i];
          }
        }
      }
    }

    ActivityIndex build() {
      return new ActivityIndex(slotBySecond.clone(), firstStartMsBySlot, lastEndMsBySlot);
    }

    private int getOrCreateSlot(long epochSecond) {
      int slot = slotBySecond.getOrDefault(epochSecond, firstStartMsBySlot.size());
      if (slot == firstStartMsBySlot.size()) {
        slotBySecond.put(epochSecond, slot);
        firstStartMsBySlot.add(Long.MAX_VALUE);
        lastEndMsBySlot.add(0);
      }
      return slot;
    }
  }

  public int getSecondCount() {
    return epochSeconds.length;
  }

  public long[] getEpochSeconds() {
    return epochSeconds;
  }

  private void findSecondIndexes(long[] endMs, int rowCount, long[] secondIndexes) {
    // The difference between a second and its index changes only at a second without samples.
    long indexShift = 0;
    for (int i = 0; i < rowCount; i++) {
      long epochSecond = endMs[i] / 1000;
      long index = epochSecond + indexShift;
      if (endMs[i] == Sample.NO_TIMESTAMP) {
        index = -1;
      } else if (index < 0
          || index >= epochSeconds.length
          || epochSeconds[(int) index] != epochSecond) {
        index = indexBySecond.get(epochSecond);
        indexShift = index - epochSecond;
      }
      secondIndexes[i] = index;
    }
  }

  /**
   * Returns the time ranges separated by idle gaps (no sample in flight) of at least {@code
   * minGapMs}.
   */
  List<TimeRange> findActiveRanges(long minGapMs) {
    Deque<TimeRange> activeRanges = new ArrayDeque<>();
    for (int i = 0; i < epochSeconds.length; i++) {
      long startMs = firstStartMs[i];
      while (!activeRanges.isEmpty() && startMs - activeRanges.getLast().endMs() < minGapMs) {
        startMs = Math.min(startMs, activeRanges.removeLast().startMs());
      }
      activeRanges.add(new TimeRange(startMs, lastEndMs[i]));
    }
    return List.copyOf(activeRanges);
  }

  /** Trims each of {@code ranges} to the samples that ended in it, and omits empty ranges. */
  List<TimeRange> trimRanges(List<TimeRange> ranges) {
    List<TimeRange> trimmedRanges = new ArrayList<>();
    int i = 0;
    for (TimeRange range : ranges) {
      long startMs = Long.MAX_VALUE;
      for (; i < epochSeconds.length && lastEndMs[i] <= range.endMs(); i++) {
        startMs = Math.min(startMs, firstStartMs[i]);
      }
      if (startMs != Long.MAX_VALUE) {
        trimmedRanges.add(new TimeRange(startMs, lastEndMs[i - 1]));
      }
    }
    return trimmedRanges;
  }
}
