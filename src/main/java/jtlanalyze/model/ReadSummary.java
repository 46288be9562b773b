package jtlanalyze.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.text.NumberFormatter;

/**
 * The counts and diagnostics from reading one file.
 *
 * @param rowCount number of rows read, excluding skipped rows and server readings
 * @param skippedRowCount number of malformed rows; an estimate if NULs have overwritten rows
 * @param malformedRows the first few skipped rows
 * @param lastRowTruncated whether the file's last row was skipped because it is truncated
 * @param columns the standard columns present in every row. {@link SampleField#ELAPSED} is absent
 *     if the file has statistical batches, which have only mean times
 * @param columnNames the names of all columns and sample variables that any row has
 */
public record ReadSummary(
    String fileName,
    long rowCount,
    long skippedRowCount,
    List<MalformedRow> malformedRows,
    boolean lastRowTruncated,
    List<DataLoss> dataLosses,
    Set<SampleField> columns,
    List<String> columnNames,
    List<Diagnostic> warnings) {

  /** A skipped row; {@code lineNumber} is its first line. */
  public record MalformedRow(long lineNumber, String reason) {
    @Override
    public String toString() {
      return "line " + lineNumber + " (" + reason + ")";
    }
  }

  /** The skipped rows of a file. {@code examples} are the first of them. */
  public record SkippedRows(String fileName, long rowCount, List<MalformedRow> examples)
      implements Diagnostic {
    @Override
    public String formatMessage() {
      long unlistedRowCount = rowCount - examples.size();
      return fileName
          + ": skipped "
          + NumberFormatter.formatCount(rowCount, "malformed row")
          + ": "
          + examples.stream().map(MalformedRow::toString).collect(joining(", "))
          + (unlistedRowCount > 0
              ? " and " + NumberFormatter.formatInteger(unlistedRowCount) + " more."
              : ".");
    }
  }

  public SkippedRows getSkippedRows() {
    return new SkippedRows(fileName, skippedRowCount, malformedRows);
  }

  /** Returns a copy that does not count a truncated last row, which is still being written. */
  public ReadSummary excludePendingRow() {
    long remainingCount = skippedRowCount - (lastRowTruncated ? 1 : 0);
    return new ReadSummary(
        fileName,
        rowCount,
        remainingCount,
        malformedRows.stream().limit(remainingCount).toList(),
        false,
        dataLosses,
        columns,
        columnNames,
        warnings);
  }
}
