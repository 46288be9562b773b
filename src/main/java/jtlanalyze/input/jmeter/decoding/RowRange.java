package jtlanalyze.input.jmeter.decoding;

import jtlanalyze.input.csv.ByteSliceIntMap;
import jtlanalyze.input.csv.DigitColumnParser;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleField;

/**
 * Consecutive rows of {@code source} that are decoded into {@code target}. Row indexes in
 * parameters are those of {@code target}.
 *
 * @param fromRow the first row in {@code target}
 * @param toRow the exclusive end in {@code target}
 * @param sourceShift the value to add to a row index for the index in {@code source}
 */
record RowRange(FieldRows source, SampleColumns target, int fromRow, int toRow, int sourceShift) {
  FieldRows selectRow(int rowIndex) {
    return source.selectRow(rowIndex + sourceShift);
  }

  /** See {@link DigitColumnParser#parseColumn}. */
  long parseDigits(SampleField column, DigitColumnParser parser, long[] values) {
    return parser.parseColumn(
        source.table,
        source.getColumnIndex(column),
        fromRow + sourceShift,
        toRow + sourceShift,
        values,
        fromRow);
  }

  /** See {@link ByteSliceIntMap#getAll}. */
  boolean lookUpFields(SampleField column, ByteSliceIntMap map, int[] values) {
    return map.getAll(
        source.table,
        source.getColumnIndex(column),
        fromRow + sourceShift,
        toRow + sourceShift,
        values,
        fromRow);
  }

  /** See {@link jtlanalyze.input.csv.FieldTable#markEqualFields}. */
  void markEqualFields(SampleField column, int equalValue, int[] values) {
    source.table.markEqualFields(
        source.getColumnIndex(column),
        fromRow + sourceShift,
        toRow + sourceShift,
        equalValue,
        values,
        fromRow);
  }
}
