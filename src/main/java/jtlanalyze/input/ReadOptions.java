package jtlanalyze.input;

import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleField;
import org.jspecify.annotations.Nullable;

/**
 * Format overrides and execution settings for reading result files.
 *
 * @param columnNames the column names of a headerless file; empty to infer them
 * @param timestampFormat a Java date pattern or "none"; null to infer it
 * @param timestampIsEnd whether timeStamp is the end time of a sample instead of its start time
 * @param zone the time zone for dates that do not specify one
 * @param encoding null to use the encoding that the file declares, or else UTF-8
 * @param projectedColumns the columns and sample variables to add to each {@link Sample}
 * @param verbatim whether the projected columns are copied as bytes, and not trimmed, normalized or
 *     truncated
 * @param live whether the input is still being written, so that rows are emitted on arrival
 */
public record ReadOptions(
    List<String> columnNames,
    @Nullable String timestampFormat,
    boolean timestampIsEnd,
    ZoneId zone,
    @Nullable Charset encoding,
    int threadCount,
    int blockBytes,
    List<String> projectedColumns,
    boolean verbatim,
    boolean live) {

  public static final int DEFAULT_BLOCK_BYTES = 256 * 1024;

  /** A longer CSV row or XML attribute is malformed. */
  public static final int MAX_ROW_BYTES = 16 << 20;

  public static ReadOptions createDefault(ZoneId zone) {
    return new ReadOptions(
        List.of(), null, false, zone, null, 1, DEFAULT_BLOCK_BYTES, List.of(), false, false);
  }

  public boolean isProjected(SampleField column) {
    return projectedColumns.stream().anyMatch(name -> SampleField.findByName(name) == column);
  }

  public ReadOptions withParallelism(int newThreadCount, int newBlockBytes) {
    return new ReadOptions(
        columnNames,
        timestampFormat,
        timestampIsEnd,
        zone,
        encoding,
        newThreadCount,
        newBlockBytes,
        projectedColumns,
        verbatim,
        live);
  }

  public ReadOptions withLiveMode() {
    return new ReadOptions(
        columnNames,
        timestampFormat,
        timestampIsEnd,
        zone,
        encoding,
        1,
        blockBytes,
        projectedColumns,
        verbatim,
        true);
  }

  public ReadOptions withProjectedColumns(List<String> newProjectedColumns) {
    return withProjection(newProjectedColumns, verbatim);
  }

  public ReadOptions withVerbatimColumns(List<String> newProjectedColumns) {
    return withProjection(newProjectedColumns, true);
  }

  private ReadOptions withProjection(List<String> newProjectedColumns, boolean newVerbatim) {
    return new ReadOptions(
        columnNames,
        timestampFormat,
        timestampIsEnd,
        zone,
        encoding,
        threadCount,
        blockBytes,
        newProjectedColumns,
        newVerbatim,
        live);
  }
}
