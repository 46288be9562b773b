package jtlanalyze.store;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A columnar batch of rows of a {@link SampleTable}. Each pass reuses one instance. */
public final class RowChunk {
  private static final class ColumnBuffer {
    final ColumnExpression expression;
    final long[] values = new long[SampleTable.ROWS_PER_CHUNK];
    int filledGeneration;
    int usedGeneration;

    ColumnBuffer(ColumnExpression expression) {
      this.expression = expression;
    }
  }

  private final SpillingLongBuffer.Reader reader;
  private final int @Nullable [] labelIdMapping;
  private final Map<ColumnExpression, ColumnBuffer> buffersByExpression = new HashMap<>();

  private final @Nullable ColumnBuffer[] storedColumnBuffers =
      new ColumnBuffer[StoredColumn.values().length];

  /** Each follows the buffers that its expression used when it was first evaluated. */
  private final List<ColumnBuffer> buffers = new ArrayList<>();

  private final int[] selectedRowIndexes = new int[SampleTable.ROWS_PER_CHUNK];
  private PackedColumn[] packedColumns = {};
  private int generation;
  private int storedRowCount;
  private int rowCount;

  RowChunk(SpillingLongBuffer longBuffer, int @Nullable [] labelIdMapping) {
    this.reader = longBuffer.new Reader();
    this.labelIdMapping = labelIdMapping;
  }

  RowChunk loadChunk(SampleTable.PackedChunk packedChunk) {
    generation++;
    packedColumns = packedChunk.columns();
    storedRowCount = packedChunk.rowCount();
    rowCount = storedRowCount;
    BitSet selectedRows = packedChunk.selectedRows();
    if (selectedRows != null) {
      rowCount = 0;
      for (int rowIndex = selectedRows.nextSetBit(0);
          rowIndex >= 0;
          rowIndex = selectedRows.nextSetBit(rowIndex + 1)) {
        selectedRowIndexes[rowCount++] = rowIndex;
      }
    }
    fillUsedBuffers();
    return this;
  }

  /**
   * Evaluates the expressions that the previous chunk needed. That makes evaluation in {@link
   * #get(ColumnExpression)} rare, so the JIT does not compile a copy of it into every aggregator.
   */
  private void fillUsedBuffers() {
    for (int i = 0; i < buffers.size(); i++) {
      ColumnBuffer buffer = buffers.get(i);
      if (buffer.usedGeneration == generation - 1 && buffer.filledGeneration != generation) {
        buffer.filledGeneration = generation;
        buffer.expression.evaluateRows(this, buffer.values);
      }
    }
  }

  public int getRowCount() {
    return rowCount;
  }

  /**
   * Returns the value of {@code expression} for each row. The array is shared and must not be
   * modified. It is valid until the next chunk is loaded, and can be longer than {@code rowCount}.
   */
  public long[] get(ColumnExpression expression) {
    return useBuffer(expression, buffersByExpression.get(expression));
  }

  /** As {@link #get(ColumnExpression)}, without a hash lookup for the JIT to compile. */
  public long[] get(StoredColumn column) {
    return useBuffer(column, storedColumnBuffers[column.ordinal()]);
  }

  private long[] useBuffer(ColumnExpression expression, @Nullable ColumnBuffer existingBuffer) {
    ColumnBuffer buffer =
        existingBuffer != null && existingBuffer.filledGeneration == generation
            ? existingBuffer
            : fillBuffer(expression, existingBuffer);
    buffer.usedGeneration = generation;
    return buffer.values;
  }

  private ColumnBuffer fillBuffer(
      ColumnExpression expression, @Nullable ColumnBuffer existingBuffer) {
    ColumnBuffer buffer = existingBuffer == null ? new ColumnBuffer(expression) : existingBuffer;
    buffer.filledGeneration = generation;
    expression.evaluateRows(this, buffer.values);
    if (existingBuffer == null) {
      buffersByExpression.put(expression, buffer);
      buffers.add(buffer);
      if (expression instanceof StoredColumn column) {
        storedColumnBuffers[column.ordinal()] = buffer;
      }
    }
    return buffer;
  }

  /** Unpacks a column. One that was added after this chunk was packed has the value 0. */
  void unpackColumn(int columnIndex, long[] values) {
    (columnIndex < packedColumns.length ? packedColumns[columnIndex] : PackedColumn.ZEROS)
        .unpackValues(values, storedRowCount, reader);
    for (int i = 0; rowCount < storedRowCount && i < rowCount; i++) {
      values[i] = values[selectedRowIndexes[i]];
    }
    if (columnIndex == StoredColumn.LABEL.ordinal() && labelIdMapping != null) {
      remapLabelIds(values, labelIdMapping);
    }
  }

  private void remapLabelIds(long[] values, int[] mapping) {
    for (int i = 0; i < rowCount; i++) {
      values[i] = mapping[(int) values[i]];
    }
  }
}
