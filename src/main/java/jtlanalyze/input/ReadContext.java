package jtlanalyze.input;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.model.DataLoss;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.SampleSink;
import jtlanalyze.model.ServerReading;

/** Per-file read state: forwards samples to {@code sink} and collects counts and diagnostics. */
public final class ReadContext {
  /** The reason for rows that were overwritten, as when a machine crashes before a flush. */
  public static final String NUL_RANGE_REASON = "a range of NUL bytes";

  private static final int MAX_REPORTED_MALFORMED_ROWS = 5;

  private final String fileName;
  private final SampleSink sink;
  private final ExecutionContext executionContext;
  private final Set<SampleField> columns = EnumSet.allOf(SampleField.class);
  private final List<ReadSummary.MalformedRow> malformedRows = new ArrayList<>();
  private final List<Diagnostic> warnings = new ArrayList<>();
  private final List<DataLoss> dataLosses = new ArrayList<>();
  private final Set<String> columnNames = new LinkedHashSet<>();
  private long rowCount;
  private long readingRowCount;
  private long skippedRowCount;
  private boolean lastRowTruncated;

  public ReadContext(String fileName, SampleSink sink, ExecutionContext executionContext) {
    this.executionContext = executionContext;
    this.fileName = fileName;
    this.sink = sink;
  }

  public String getFileName() {
    return fileName;
  }

  /** Emits the samples of {@code batchRowCount} rows. A statistical batch row may yield two. */
  public void emitSamples(SampleColumns samples, long lineOffset, int batchRowCount) {
    if (samples.getRowCount() == 0) {
      return;
    }

    rowCount += batchRowCount;
    sink.onProgress(createSummary());
    sink.accept(new SampleBatch(fileName, lineOffset, samples));
  }

  /** Emits the valid {@code readings} of {@code batchRowCount} rows of a monitoring plugin. */
  public void emitReadings(List<ServerReading> readings, int batchRowCount) {
    readingRowCount += batchRowCount;
    if (!readings.isEmpty()) {
      sink.acceptReadings(readings);
    }
  }

  /** Throws {@link UnsupportedFormatException} if every complete row was a server reading. */
  public void rejectMonitoringFile() {
    if (rowCount == 0 && readingRowCount > 0 && skippedRowCount <= (lastRowTruncated ? 1 : 0)) {
      throw UnsupportedFormatException.createForSimilarFormat(
          fileName,
          "contains only server metrics (PerfMon, JMXMon, DbMon or SSHMon readings), not the"
              + " results of a test.");
    }
  }

  /** Removes from {@code columns} those that are not in {@code presentColumns}. */
  public void retainColumns(Set<SampleField> presentColumns) {
    columns.retainAll(presentColumns);
  }

  public void recordMalformedRow(long lineNumber, String reason) {
    skippedRowCount++;
    if (malformedRows.size() < MAX_REPORTED_MALFORMED_ROWS) {
      malformedRows.add(new ReadSummary.MalformedRow(lineNumber, reason));
    }
  }

  /** Counts rows that were lost together with a row passed to {@link #recordMalformedRow}. */
  public void addSkippedRows(long lostRowCount) {
    skippedRowCount += lostRowCount;
  }

  /**
   * Counts the rows that ranges of NULs have overwritten, as estimated from the mean length of the
   * other rows. Call it once, after the last row.
   *
   * @param totalLength the length of all rows, including {@code overwrittenLength}
   * @param recordedRowCount the malformed rows already recorded for those ranges
   */
  public void addOverwrittenRows(long overwrittenLength, long totalLength, long recordedRowCount) {
    double meanRowLength =
        (double) (totalLength - overwrittenLength)
            / (double) Math.max(1, rowCount + readingRowCount);
    long estimatedRowCount = Math.round((double) overwrittenLength / Math.max(1, meanRowLength));
    addSkippedRows(Math.max(0, estimatedRowCount - recordedRowCount));
  }

  public void markLastRowTruncated() {
    lastRowTruncated = true;
  }

  public void addWarning(InputWarning warning) {
    warnings.add(warning);
  }

  /** Adds names of columns and sample variables that the file has. */
  public void addColumnNames(Collection<String> names) {
    columnNames.addAll(names);
  }

  public ExecutionContext getExecutionContext() {
    return executionContext;
  }

  public UserException createLineException(long lineNumber, String message) {
    return new UserException(fileName + ", line " + lineNumber + ": " + message);
  }

  /** Records missing data. See {@link DataLoss#reason}. */
  public void recordDataLoss(DataLoss.Type type, String reason) {
    dataLosses.add(new DataLoss(fileName, type, reason));
  }

  public ReadSummary createSummary() {
    return new ReadSummary(
        fileName,
        rowCount,
        skippedRowCount,
        List.copyOf(malformedRows),
        lastRowTruncated,
        List.copyOf(dataLosses),
        columns,
        List.copyOf(columnNames),
        List.copyOf(warnings));
  }
}
