package jtlanalyze.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive samples of one file. A reader reuses the columns after {@link SampleSink#accept}
 * returns, so a sink that needs the samples later retains {@link #getSamples}, not the batch.
 */
public final class SampleBatch {
  private final String fileName;
  private final long lineOffset;
  private final SampleColumns columns;
  private final int generation;
  private @Nullable List<Sample> samples;

  public SampleBatch(String fileName, long lineOffset, SampleColumns columns) {
    this.fileName = fileName;
    this.lineOffset = lineOffset;
    this.columns = columns;
    generation = columns.getGeneration();
  }

  public SampleBatch(String fileName, long lineOffset, List<Sample> samples) {
    this(fileName, lineOffset, new SampleColumns());
    this.samples = List.copyOf(samples);
    samples.forEach(columns::addSample);
  }

  public String fileName() {
    return fileName;
  }

  /**
   * Returns the value to add to {@link Sample#relativeLineNumber} for the 1-based line number in
   * the file. Blocks are parsed in parallel, before their position is known.
   */
  public long lineOffset() {
    return lineOffset;
  }

  public SampleColumns getColumns() {
    if (columns.getGeneration() != generation) {
      throw new IllegalStateException("a SampleBatch was used after SampleSink.accept returned");
    }
    return columns;
  }

  /** Returns one object per row, created on first use. */
  public List<Sample> getSamples() {
    if (samples == null) {
      int rowCount = getColumns().getRowCount();
      samples = new ArrayList<>(rowCount);
      for (int i = 0; i < rowCount; i++) {
        samples.add(columns.createSample(i));
      }
    }
    return samples;
  }
}
