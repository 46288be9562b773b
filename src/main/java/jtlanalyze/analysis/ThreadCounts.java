package jtlanalyze.analysis;

import com.carrotsearch.hppc.LongIntHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import jtlanalyze.store.ActivityIndex;
import jtlanalyze.store.ChunkAggregator;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.DictionaryEncoder;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.StoredColumn;

/**
 * The active thread count per second. A sample reports only its load generator's count, so the
 * counts are summed across generators; each is forward-filled over seconds without a sample.
 *
 * @param countsBySecond indexed like the seconds of {@link ActivityIndex}
 * @param peakCount the maximum, including samples without a timestamp
 * @param generatorCount the number of load generators
 */
record ThreadCounts(int[] countsBySecond, int peakCount, int generatorCount) {
  private static final int MAX_FORWARD_FILL_SECONDS = 300;

  /** A file that starts this close to another's end is a continuation, not a second generator. */
  private static final int MAX_CONTINUATION_OVERLAP_SECONDS = 2;

  static ChunkAggregator<ThreadCounts> createAggregator(FilteredSamples samples) {
    DictionaryEncoder<String> generatorDictionary = new DictionaryEncoder<>();
    int[] generatorIdsByOrigin =
        samples.origins().stream()
            .mapToInt(origin -> generatorDictionary.getOrAssignId(origin.getGeneratorKey(), ""))
            .toArray();
    // Key: generatorId << 32 | secondSlot. Slots are 1-based; slot 0 means no timestamp.
    LongIntHashMap maxThreadCounts = new LongIntHashMap();
    // Avoids most map lookups: a sample usually repeats the previous entry for its second.
    long[] lastEntriesBySecond = new long[samples.activityIndex().getSecondCount() + 1];
    ColumnExpression generatorIdExpression =
        StoredColumn.ORIGIN.mapThroughTable(generatorIdsByOrigin);
    return new ChunkAggregator<>(
        chunk -> {
          long[] endSecondIndexes = chunk.get(samples.activityIndex().endSecondIndex);
          long[] generatorIds = chunk.get(generatorIdExpression);
          long[] threadCounts = chunk.get(StoredColumn.ALL_THREADS);
          for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
            int secondSlot = (int) endSecondIndexes[i] + 1;
            long key = generatorIds[i] << 32 | secondSlot;
            long packedEntry = generatorIds[i] << 32 | threadCounts[i];
            if (lastEntriesBySecond[secondSlot] != packedEntry
                && threadCounts[i] > maxThreadCounts.get(key)) {
              maxThreadCounts.put(key, (int) threadCounts[i]);
            }
            lastEntriesBySecond[secondSlot] = packedEntry;
          }
        },
        () ->
            of(maxThreadCounts, samples.activityIndex(), generatorDictionary.getEntries().size()));
  }

  private static ThreadCounts of(
      LongIntHashMap maxThreadCounts, ActivityIndex activity, int generatorCount) {
    long[] keys =
        Arrays.stream(maxThreadCounts.keys().toArray())
            .filter(key -> (int) key != 0)
            .sorted()
            .toArray();
    int[] countsBySecond = sumAcrossGenerators(keys, maxThreadCounts, activity.getEpochSeconds());
    int peakCount =
        IntStream.concat(
                Arrays.stream(countsBySecond), Arrays.stream(maxThreadCounts.values().toArray()))
            .max()
            .orElse(0);
    return new ThreadCounts(countsBySecond, peakCount, generatorCount);
  }

  private static int[] sumAcrossGenerators(
      long[] keys, LongIntHashMap maxThreadCounts, long[] epochSeconds) {
    long[] deltas = new long[epochSeconds.length + 1];
    BitSet generatorStartIndexes = new BitSet();
    for (int i = 0; i < keys.length; i++) {
      if (i == 0 || keys[i - 1] >> 32 != keys[i] >> 32) {
        generatorStartIndexes.set(extractSecondIndex(keys[i]));
      }
    }
    for (int firstKeyIndex = 0, endKeyIndex;
        firstKeyIndex < keys.length;
        firstKeyIndex = endKeyIndex) {
      endKeyIndex = firstKeyIndex;
      while (endKeyIndex < keys.length && keys[endKeyIndex] >> 32 == keys[firstKeyIndex] >> 32) {
        endKeyIndex++;
      }
      int endSecondIndex = extractSecondIndex(keys[endKeyIndex - 1]) + 1;
      int successorStartIndex =
          generatorStartIndexes.nextSetBit(
              Math.max(0, endSecondIndex - MAX_CONTINUATION_OVERLAP_SECONDS));
      if (successorStartIndex
          > extractSecondIndex(keys[firstKeyIndex]) + MAX_CONTINUATION_OVERLAP_SECONDS) {
        endSecondIndex = Math.min(endSecondIndex, successorStartIndex);
      }
      for (int i = firstKeyIndex;
          i < endKeyIndex && extractSecondIndex(keys[i]) < endSecondIndex;
          i++) {
        int secondIndex = extractSecondIndex(keys[i]);
        boolean shouldForwardFill =
            i + 1 < endKeyIndex
                && epochSeconds[extractSecondIndex(keys[i + 1])] - epochSeconds[secondIndex]
                    <= MAX_FORWARD_FILL_SECONDS;
        deltas[secondIndex] += maxThreadCounts.get(keys[i]);
        deltas[
                Math.min(
                    endSecondIndex,
                    shouldForwardFill ? extractSecondIndex(keys[i + 1]) : secondIndex + 1)] -=
            maxThreadCounts.get(keys[i]);
      }
    }
    for (int i = 1; i < deltas.length; i++) {
      deltas[i] += deltas[i - 1];
    }
    return Arrays.stream(deltas, 0, epochSeconds.length)
        .mapToInt(sum -> (int) Math.min(sum, Integer.MAX_VALUE))
        .toArray();
  }

  private static int extractSecondIndex(long key) {
    return (int) key - 1;
  }
}
