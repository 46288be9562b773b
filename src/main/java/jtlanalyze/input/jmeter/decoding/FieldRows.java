package jtlanalyze.input.jmeter.decoding;

import java.util.List;
import java.util.stream.IntStream;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.csv.FieldTable;
import jtlanalyze.model.SampleField;

/** A {@link FieldTable} with the meaning of its columns, and a cursor that selects one row. */
public final class FieldRows implements SampleFieldAccessor {
  private static final SampleField[] COLUMNS = SampleField.values();

  final FieldTable table;
  private final int[] columnIndexes;
  private List<String> variableNames;
  private int[] variableColumnIndexes;
  private int rowIndex;

  /** {@code columnIndexes} has the index of each {@link SampleField} by ordinal, or -1. */
  public FieldRows(
      FieldTable table,
      int[] columnIndexes,
      List<String> variableNames,
      int[] variableColumnIndexes) {
    this.table = table;
    this.columnIndexes = columnIndexes;
    this.variableNames = variableNames;
    this.variableColumnIndexes = variableColumnIndexes;
  }

  /** Creates an instance for {@link #copyRow}. */
  FieldRows() {
    this(new FieldTable(), new int[COLUMNS.length], List.of(), new int[0]);
  }

  /** Replaces the rows and columns with those of {@code source}. */
  FieldRows copyRow(SampleFieldAccessor source, long lineNumber) {
    variableNames = source.getVariableNames();
    int columnCount = COLUMNS.length + variableNames.size();
    table.startSingleRow(columnCount, lineNumber);
    for (int i = 0; i < COLUMNS.length; i++) {
      columnIndexes[i] = source.hasField(COLUMNS[i]) ? i : -1;
      if (columnIndexes[i] >= 0) {
        table.copyField(i, source.getField(COLUMNS[i]));
      }
    }
    if (variableColumnIndexes.length < variableNames.size()) {
      variableColumnIndexes = IntStream.range(COLUMNS.length, columnCount).toArray();
    }
    for (int i = 0; i < variableNames.size(); i++) {
      table.copyField(variableColumnIndexes[i], source.getVariable(i));
    }
    return this;
  }

  FieldRows selectRow(int newRowIndex) {
    rowIndex = newRowIndex;
    return this;
  }

  /** Returns the index of {@code column} in {@code table}, or -1 if it is absent. */
  int getColumnIndex(SampleField column) {
    return columnIndexes[column.ordinal()];
  }

  @Override
  public boolean hasField(SampleField column) {
    return getColumnIndex(column) >= 0;
  }

  @Override
  public ByteSlice getField(SampleField column) {
    return table.getField(getColumnIndex(column), rowIndex);
  }

  @Override
  public List<String> getVariableNames() {
    return variableNames;
  }

  @Override
  public ByteSlice getVariable(int variableIndex) {
    return table.getField(variableColumnIndexes[variableIndex], rowIndex);
  }
}
