package jtlanalyze.diagnosis.sample;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import jtlanalyze.model.Sample;
import jtlanalyze.model.TimeRange;
import jtlanalyze.store.ChunkAggregator;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.StoredColumn;
import org.jspecify.annotations.Nullable;

/**
 * When an error occurred.
 *
 * @param timeRange the start times of its first and last sample; null if none has a timestamp
 * @param example its first sample in file order
 */
public record ErrorOccurrences(@Nullable TimeRange timeRange, SampleRecord example) {
  /**
   * Returns an aggregator by error message, over the rows for which {@code countExpression} is
   * positive.
   */
  public static ChunkAggregator<Map<String, ErrorOccurrences>> createAggregator(
      FilteredSamples samples, ColumnExpression countExpression) {
    int errorCount = samples.errorMessages().size();
    @Nullable SampleRecord[] examples = new SampleRecord[errorCount];
    long[] firstStartMs = new long[errorCount];
    long[] lastStartMs = new long[errorCount];
    Arrays.fill(firstStartMs, Long.MAX_VALUE);
    return new ChunkAggregator<>(
        chunk -> {
          long[] errorValues = chunk.get(StoredColumn.ERROR);
          long[] sampleCounts = chunk.get(countExpression);
          long[] startMs = chunk.get(ColumnExpression.START_MS);
          for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
            int errorId = (int) errorValues[i] - 1;
            if (errorId >= 0 && sampleCounts[i] > 0) {
              if (examples[errorId] == null) {
                examples[errorId] = SampleRecord.fromRow(samples, chunk, i);
              }
              if (startMs[i] != Sample.NO_TIMESTAMP) {
                firstStartMs[errorId] = Math.min(firstStartMs[errorId], startMs[i]);
                lastStartMs[errorId] = Math.max(lastStartMs[errorId], startMs[i]);
              }
            }
          }
        },
        () -> {
          Map<String, ErrorOccurrences> occurrencesByMessage = new HashMap<>();
          for (int errorId = 0; errorId < errorCount; errorId++) {
            SampleRecord example = examples[errorId];
            if (example != null) {
              TimeRange timeRange =
                  firstStartMs[errorId] == Long.MAX_VALUE
                      ? null
                      : new TimeRange(firstStartMs[errorId], lastStartMs[errorId]);
              occurrencesByMessage.put(
                  samples.errorMessages().get(errorId), new ErrorOccurrences(timeRange, example));
            }
          }
          return occurrencesByMessage;
        });
  }
}
