package jtlanalyze.store;

import jtlanalyze.model.Sample;

/**
 * A per-row value: a {@link StoredColumn} or a value derived from stored columns. A {@link
 * RowChunk} caches the result per expression, so aggregators that use equal expressions evaluate it
 * once.
 */
@FunctionalInterface
public interface ColumnExpression {
  /** The start time of a row, or {@link Sample#NO_TIMESTAMP}. */
  @SuppressWarnings("ClassInitializationDeadlock") // Only the body of the lambda uses StoredColumn.
  ColumnExpression START_MS =
      (chunk, startMs) -> {
        long[] endMs = chunk.get(StoredColumn.END_MS);
        long[] elapsedMs = chunk.get(StoredColumn.ELAPSED_MS);
        for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
          startMs[i] =
              endMs[i] == Sample.NO_TIMESTAMP ? Sample.NO_TIMESTAMP : endMs[i] - elapsedMs[i];
        }
      };

  /** Writes the value for each row of {@code chunk} to {@code values}. */
  void evaluateRows(RowChunk chunk, long[] values);

  /** Returns an expression for {@code lookupTable[value]}; a value of -1 maps to -1. */
  default ColumnExpression mapThroughTable(int[] lookupTable) {
    return (chunk, values) -> {
      long[] indexes = chunk.get(this);
      for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
        values[i] = indexes[i] < 0 ? -1 : lookupTable[(int) indexes[i]];
      }
    };
  }
}
