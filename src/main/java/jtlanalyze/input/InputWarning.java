package jtlanalyze.input;

import static java.util.stream.Collectors.joining;

import java.util.Set;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.model.SampleField;

/** A property of a file that limits what can be computed from it, without loss of rows. */
public sealed interface InputWarning extends Diagnostic {
  /** A headerless file that matches none of JMeter's default column sets. */
  record InferredColumns(String fileName, Set<SampleField> columns, int columnCount)
      implements InputWarning {
    @Override
    public String formatMessage() {
      return fileName
          + ": no header, and none of JMeter's default column sets. Only "
          + columns.stream().map(SampleField::toString).collect(joining(", "))
          + " could be inferred from their values; name all "
          + columnCount
          + " with --columns.";
    }
  }

  /** Timestamps that a spreadsheet has rounded, such as {@code exampleValue}. */
  record RoundedTimestamps(String fileName, String exampleValue) implements InputWarning {
    @Override
    public String formatMessage() {
      return fileName
          + ": the timestamps were rounded ("
          + exampleValue
          + "), as spreadsheets do on saving,"
          + " so rates and time charts are omitted. Use the file that JMeter wrote.";
    }
  }
}
