package jtlanalyze.model;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jtlanalyze.diagnostic.Diagnostic;

/** The read summaries of a test's input files. */
public record InputSummary(List<ReadSummary> files) {
  public long getRowCount() {
    return files.stream().mapToLong(ReadSummary::rowCount).sum();
  }

  public long getSkippedRowCount() {
    return files.stream().mapToLong(ReadSummary::skippedRowCount).sum();
  }

  public List<String> getFileNames() {
    return files.stream().map(ReadSummary::fileName).toList();
  }

  /** Returns the columns present in every file that has rows. */
  public Set<SampleField> getCommonColumns() {
    Set<SampleField> columns = EnumSet.allOf(SampleField.class);
    files.stream()
        .filter(file -> file.rowCount() > 0)
        .forEach(file -> columns.retainAll(file.columns()));
    return columns;
  }

  /** Returns the skipped rows and the data losses of every file. */
  public List<Diagnostic> listDataLosses() {
    List<Diagnostic> dataLosses = new ArrayList<>();
    for (ReadSummary file : files) {
      if (file.skippedRowCount() > 0) {
        dataLosses.add(file.getSkippedRows());
      }
      dataLosses.addAll(file.dataLosses());
    }
    return dataLosses;
  }

  /** Returns {@link #listDataLosses}, followed by the other warnings of every file. */
  public List<Diagnostic> listWarnings() {
    return Stream.concat(
            listDataLosses().stream(), files.stream().flatMap(file -> file.warnings().stream()))
        .toList();
  }

  /** Returns the distinct names of the columns and sample variables of all files. */
  public List<String> getColumnNames() {
    return files.stream().flatMap(file -> file.columnNames().stream()).distinct().toList();
  }
}
