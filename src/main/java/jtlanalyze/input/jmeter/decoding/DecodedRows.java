package jtlanalyze.input.jmeter.decoding;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import jtlanalyze.input.ReadContext;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.ServerReading;

/** The samples and server readings of consecutive rows. */
public final class DecodedRows {
  record Checkpoint(
      int sampleCount,
      int readingCount,
      int sampleRowCount,
      int readingRowCount,
      boolean hasStatisticalBatch) {}

  final SampleColumns samples;
  final List<ServerReading> readings = new ArrayList<>();
  int sampleRowCount;

  /** Includes failed readings, which are not in {@code readings}. */
  int readingRowCount;

  boolean hasStatisticalBatch;

  /** Clears and reuses {@code samples}, which invalidates their previous owner. */
  public DecodedRows(SampleColumns samples) {
    this.samples = samples;
    samples.clear();
  }

  Checkpoint createCheckpoint() {
    return new Checkpoint(
        samples.getRowCount(),
        readings.size(),
        sampleRowCount,
        readingRowCount,
        hasStatisticalBatch);
  }

  /** Removes the rows that were added after {@code checkpoint}. */
  void restoreCheckpoint(Checkpoint checkpoint) {
    samples.truncateRows(checkpoint.sampleCount);
    readings.subList(checkpoint.readingCount, readings.size()).clear();
    sampleRowCount = checkpoint.sampleRowCount;
    readingRowCount = checkpoint.readingRowCount;
    hasStatisticalBatch = checkpoint.hasStatisticalBatch;
  }

  public int getSampleRowCount() {
    return sampleRowCount;
  }

  /** Returns the number of rows, including server readings. */
  public int getRowCount() {
    return sampleRowCount + readingRowCount;
  }

  /** Passes the rows to {@code context}. For {@code lineOffset}, see {@link SampleBatch}. */
  public void emitRows(ReadContext context, long lineOffset) {
    if (hasStatisticalBatch) {
      // A batch has only the mean of its samples, so individual elapsed times are unknown.
      context.retainColumns(EnumSet.complementOf(EnumSet.of(SampleField.ELAPSED)));
    }
    context.emitSamples(samples, lineOffset, sampleRowCount);
    context.emitReadings(readings, readingRowCount);
  }
}
