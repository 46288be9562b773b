package jtlanalyze.input.jmeter.decoding;

import java.util.Arrays;
import java.util.List;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.model.ProjectedValues;
import jtlanalyze.model.SampleField;
import org.jspecify.annotations.Nullable;

/**
 * Copies the requested columns of a row to {@link ProjectedValues#verbatimFields}. Not thread-safe.
 */
final class VerbatimProjector {
  private static final ByteSlice EMPTY_FIELD = new ByteSlice();

  private final int[] variableIndexes;
  private final @Nullable SampleField[] standardFields;
  private byte[] rowBytes = {};
  private int rowLength;

  /** A sample variable takes precedence over a standard column with the same name. */
  VerbatimProjector(List<String> requestedColumns, List<String> variableNames) {
    variableIndexes = requestedColumns.stream().mapToInt(variableNames::indexOf).toArray();
    standardFields = new SampleField[requestedColumns.size()];
    for (int i = 0; i < standardFields.length; i++) {
      standardFields[i] = SampleField.findByName(requestedColumns.get(i));
    }
  }

  /** Returns a new instance for every row. A column that the row lacks is empty. */
  ProjectedValues projectRow(SampleFieldAccessor fields) {
    rowLength = 0;
    for (int i = 0; i < variableIndexes.length; i++) {
      SampleField field = standardFields[i];
      appendField(
          variableIndexes[i] >= 0
              ? fields.getVariable(variableIndexes[i])
              : field == null ? EMPTY_FIELD : fields.getField(field));
    }
    return new ProjectedValues(
        List.of(), ProjectedValues.NONE.values(), Arrays.copyOf(rowBytes, rowLength));
  }

  private void appendField(ByteSlice field) {
    int fieldLength = field.length();
    if (rowLength + fieldLength >= rowBytes.length) {
      rowBytes = Arrays.copyOf(rowBytes, 2 * (rowLength + fieldLength + 1));
    }
    int combinedBits = 0;
    for (int i = 0; i < fieldLength; i++) {
      byte b = field.bytes[field.startOffset + i];
      rowBytes[rowLength + i] = b;
      combinedBits |= b;
    }
    if (combinedBits < 0) {
      // Throws for invalid UTF-8.
      field.decodeVerbatim();
    }
    rowLength += fieldLength;
    rowBytes[rowLength++] = ProjectedValues.FIELD_TERMINATOR;
  }
}
