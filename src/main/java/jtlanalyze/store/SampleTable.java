package jtlanalyze.store;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Columnar storage of a test's samples. The input is read once; each statistic then scans only the
 * columns it needs, after label kinds, runs and the time range are known. Concurrent scans are
 * safe.
 */
public final class SampleTable {
  static final int ROWS_PER_CHUNK = 2048;

  /** {@code selectedRows} is null if all rows are selected. */
  record PackedChunk(int rowCount, PackedColumn[] columns, @Nullable BitSet selectedRows) {}

  /** Creates a predicate on the row indexes of a chunk. */
  @FunctionalInterface
  interface RowFilter {
    IntPredicate createRowPredicate(RowChunk chunk);
  }

  private final List<PackedChunk> packedChunks;
  private final SpillingLongBuffer buffer;
  private final int @Nullable [] labelIdMapping;

  SampleTable(
      List<PackedChunk> packedChunks, SpillingLongBuffer buffer, int @Nullable [] labelIdMapping) {
    this.packedChunks = packedChunks;
    this.buffer = buffer;
    this.labelIdMapping = labelIdMapping;
  }

  /** Passes each chunk to {@code visitor}, in file order. */
  public void forEachChunk(Consumer<RowChunk> visitor) {
    forEachIndexedChunk((chunk, unused) -> visitor.accept(chunk));
  }

  int getChunkCount() {
    return packedChunks.size();
  }

  /** As {@link #forEachChunk}, with the index of each chunk. */
  void forEachIndexedChunk(ObjIntConsumer<RowChunk> visitor) {
    RowChunk chunk = new RowChunk(buffer, labelIdMapping);
    for (int i = 0; i < packedChunks.size(); i++) {
      visitor.accept(chunk.loadChunk(packedChunks.get(i)), i);
    }
  }

  /**
   * Applies {@code mapping} to the stored label IDs of some rows. This table must not be a view.
   */
  void replaceLabelIds(BitSet[] rowsByChunk, IntUnaryOperator mapping) {
    long[] labelIds = new long[ROWS_PER_CHUNK];
    long[] scratchWords = new long[ROWS_PER_CHUNK];
    int columnIndex = StoredColumn.LABEL.ordinal();
    forEachIndexedChunk(
        (chunk, chunkIndex) -> {
          if (!rowsByChunk[chunkIndex].isEmpty()) {
            chunk.unpackColumn(columnIndex, labelIds);
            rowsByChunk[chunkIndex].stream()
                .forEach(i -> labelIds[i] = mapping.applyAsInt((int) labelIds[i]));
            packedChunks.get(chunkIndex).columns[columnIndex] =
                PackedColumn.packValues(labelIds, chunk.getRowCount(), buffer, scratchWords);
          }
        });
  }

  /** Runs all {@code aggregators} in one pass, so that shared columns are unpacked once. */
  public void runAggregators(List<ChunkAggregator<?>> aggregators) {
    forEachChunk(
        chunk -> aggregators.forEach(aggregator -> aggregator.chunkConsumer().accept(chunk)));
  }

  /** Returns a view in which each label ID is replaced by {@code labelIdMapping[id]}. */
  SampleTable remapLabelIds(int[] labelIdMapping) {
    return new SampleTable(packedChunks, buffer, labelIdMapping);
  }

  /** Returns a view of the rows that match {@code filter}. This table must be unfiltered. */
  SampleTable filterRows(RowFilter filter) {
    List<PackedChunk> selectedChunks = new ArrayList<>();
    RowChunk chunk = new RowChunk(buffer, labelIdMapping);
    for (PackedChunk packedChunk : packedChunks) {
      IntPredicate rowPredicate = filter.createRowPredicate(chunk.loadChunk(packedChunk));
      BitSet selectedRows = new BitSet(packedChunk.rowCount);
      for (int i = 0; i < packedChunk.rowCount; i++) {
        if (rowPredicate.test(i)) {
          selectedRows.set(i);
        }
      }
      if (!selectedRows.isEmpty()) {
        selectedChunks.add(
            selectedRows.cardinality() == packedChunk.rowCount
                ? packedChunk
                : new PackedChunk(packedChunk.rowCount, packedChunk.columns, selectedRows));
      }
    }
    return new SampleTable(selectedChunks, buffer, labelIdMapping);
  }

  boolean isEmpty() {
    return packedChunks.isEmpty();
  }
}
