package jtlanalyze.input.jmeter;

import java.util.List;
import jtlanalyze.input.jmeter.decoding.PrefixValues;
import jtlanalyze.model.SampleField;
import org.jspecify.annotations.Nullable;

/** The rows in a CSV file's prefix. They are parsed on first use, which most files never need. */
final class CsvPrefixValues implements PrefixValues {
  /** With more rows the prefix is probably not the whole file, and may end inside a value. */
  private static final int MAX_COMPLETE_ROW_COUNT = 50;

  private final CsvPreamble preamble;
  private @Nullable List<List<String>> rows;

  CsvPrefixValues(CsvPreamble preamble) {
    this.preamble = preamble;
  }

  @Override
  public List<String> readValues(SampleField column) {
    return readValuesAt(preamble.schema().getColumnIndex(column));
  }

  @Override
  public List<String> readVariableValues(String variableName) {
    CsvSchema schema = preamble.schema();
    int variableIndex = schema.getVariableNames().indexOf(variableName);
    return variableIndex < 0
        ? List.of()
        : readValuesAt(schema.getVariableColumnIndex(variableIndex));
  }

  /** Returns the values of the last column, or none if the prefix does not have {@code schema}. */
  List<String> readLastColumnValues(CsvSchema schema) {
    return schema.isEquivalentTo(preamble.schema())
        ? readValuesAt(schema.getColumnCount() - 1)
        : List.of();
  }

  private synchronized List<String> readValuesAt(int columnIndex) {
    if (columnIndex < 0) {
      return List.of();
    }
    if (rows == null) {
      rows = preamble.readRows(Integer.MAX_VALUE);
    }
    return rows.stream()
        .limit(rows.size() > MAX_COMPLETE_ROW_COUNT ? rows.size() - 1 : rows.size())
        .map(row -> row.get(columnIndex))
        .toList();
  }
}
