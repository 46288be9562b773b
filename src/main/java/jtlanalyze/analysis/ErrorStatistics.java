package jtlanalyze.analysis;

import com.carrotsearch.hppc.LongIntHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtlanalyze.model.LabelKey;
import jtlanalyze.store.ChunkAggregator;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.StoredColumn;

/**
 * The occurrences of one error type in the samples of the population.
 *
 * @param message the message of the first occurrence
 * @param labelCounts the occurrences per label, in descending order of count
 */
public record ErrorStatistics(String message, long count, List<LabelCount> labelCounts) {
  /** The number of occurrences of the error for one label. */
  public record LabelCount(LabelKey label, long count) {}

  /** Returns {@code message}, or a placeholder if it is empty. */
  public static String formatMessage(String message) {
    return message.isEmpty() ? "(no code or message)" : message;
  }

  /** Returns an aggregator whose result lists the errors in descending order of count. */
  static ChunkAggregator<List<ErrorStatistics>> createAggregator(
      FilteredSamples samples, ColumnExpression countExpression) {
    LongIntHashMap countsByKey = new LongIntHashMap();
    return new ChunkAggregator<>(
        chunk -> {
          long[] errorValues = chunk.get(StoredColumn.ERROR);
          long[] labelIndexes = chunk.get(StoredColumn.LABEL);
          long[] sampleCounts = chunk.get(countExpression);
          for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
            if (errorValues[i] != 0 && sampleCounts[i] > 0) {
              countsByKey.addTo(
                  (errorValues[i] - 1) << 32 | labelIndexes[i], (int) sampleCounts[i]);
            }
          }
        },
        () -> buildErrorStatistics(countsByKey, samples.labels(), samples.errorMessages()));
  }

  private static List<ErrorStatistics> buildErrorStatistics(
      LongIntHashMap countsByKey, List<LabelKey> labels, List<String> messages) {
    long[] keys = countsByKey.keys().toArray();
    Arrays.sort(keys);
    List<ErrorStatistics> errors = new ArrayList<>();
    for (int i = 0; i < keys.length; ) {
      int errorId = (int) (keys[i] >> 32);
      List<LabelCount> labelCounts = new ArrayList<>();
      for (; i < keys.length && keys[i] >> 32 == errorId; i++) {
        labelCounts.add(new LabelCount(labels.get((int) keys[i]), countsByKey.get(keys[i])));
      }
      labelCounts.sort((left, right) -> Long.compare(right.count, left.count));
      errors.add(
          new ErrorStatistics(
              messages.get(errorId),
              labelCounts.stream().mapToLong(LabelCount::count).sum(),
              labelCounts));
    }
    errors.sort(
        (left, right) ->
            left.count != right.count
                ? Long.compare(right.count, left.count)
                : left.message.compareTo(right.message));
    return errors;
  }
}
