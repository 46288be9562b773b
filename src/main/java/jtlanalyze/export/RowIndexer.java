package jtlanalyze.export;

import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleSink;
import jtlanalyze.model.ServerReading;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.StoredColumn;

/**
 * Forwards samples to a store with each line number replaced by the sample's index in the input, so
 * that a second read can identify the selected ones. Line numbers are not unique in XML.
 */
public final class RowIndexer implements SampleSink {
  private final SampleSink store;
  private final Set<String> projectedNames = new LinkedHashSet<>();
  private long nextIndex;
  private long readingCount;

  public RowIndexer(SampleSink store) {
    this.store = store;
  }

  /** Returns the indexes of {@code samples}, which were stored through a {@link RowIndexer}. */
  public static BitSet collectIndexes(FilteredSamples samples) {
    BitSet indexes = new BitSet();
    samples
        .table()
        .forEachChunk(
            chunk -> {
              long[] chunkIndexes = chunk.get(StoredColumn.LINE_NUMBER);
              for (int i = 0; i < chunk.getRowCount(); i++) {
                indexes.set(Math.toIntExact(chunkIndexes[i]));
              }
            });
    return indexes;
  }

  @Override
  public void accept(SampleBatch batch) {
    SampleColumns samples = batch.getColumns();
    List<String> previousNames = List.of();
    for (int i = 0; i < samples.getRowCount(); i++) {
      // The reader no longer needs the columns of a batch that it has emitted.
      samples.relativeLineNumbers[i] = i;
      List<String> names = samples.projectedValues.getRowValue(i).columnNames();
      if (!names.equals(previousNames)) {
        projectedNames.addAll(names);
        previousNames = names;
      }
    }
    store.accept(new SampleBatch(batch.fileName(), nextIndex, samples));
    nextIndex += samples.getRowCount();
  }

  @Override
  public void onProgress(ReadSummary summary) {
    store.onProgress(summary);
  }

  @Override
  public void acceptReadings(List<ServerReading> readings) {
    readingCount += readings.size();
  }

  /** Returns the number of server readings among the samples. */
  public long getReadingCount() {
    return readingCount;
  }

  /** Returns the names of the projected columns and sample variables that were read. */
  public List<String> getProjectedNames() {
    return List.copyOf(projectedNames);
  }
}
