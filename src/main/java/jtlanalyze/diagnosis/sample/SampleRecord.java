package jtlanalyze.diagnosis.sample;

import java.util.Map;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleOrigin;
import jtlanalyze.model.ThreadIds;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.RowChunk;
import jtlanalyze.store.StoredColumn;

/**
 * One sample and its position in the input.
 *
 * @param startMs {@link Sample#NO_TIMESTAMP} if unknown
 * @param lineNumber the 1-based number of its first line in {@code fileName}
 * @param valuesByColumn the masked values of the shown columns, in the order requested
 */
public record SampleRecord(
    long startMs,
    long elapsedMs,
    LabelKey label,
    String threadName,
    String responseCode,
    boolean isSuccess,
    String fileName,
    long lineNumber,
    Map<String, String> valuesByColumn) {
  static SampleRecord fromRow(FilteredSamples samples, RowChunk chunk, int rowIndex) {
    SampleOrigin origin = samples.origins().get((int) chunk.get(StoredColumn.ORIGIN)[rowIndex]);
    return new SampleRecord(
        chunk.get(ColumnExpression.START_MS)[rowIndex],
        chunk.get(StoredColumn.ELAPSED_MS)[rowIndex],
        samples.labels().get((int) chunk.get(StoredColumn.LABEL)[rowIndex]),
        ThreadIds.formatThreadName(
            origin.getPrefixedThreadGroup(),
            origin.groupNumber(),
            (int) chunk.get(StoredColumn.THREAD_KEY)[rowIndex]),
        samples.responseCodes().get((int) chunk.get(StoredColumn.RESPONSE_CODE)[rowIndex]),
        chunk.get(StoredColumn.ERROR)[rowIndex] == 0,
        origin.fileName(),
        chunk.get(StoredColumn.LINE_NUMBER)[rowIndex],
        Map.of());
  }

  SampleRecord withValuesByColumn(Map<String, String> newValuesByColumn) {
    return new SampleRecord(
        startMs,
        elapsedMs,
        label,
        threadName,
        responseCode,
        isSuccess,
        fileName,
        lineNumber,
        newValuesByColumn);
  }
}
