package jtlanalyze.input.jmeter.xml;

import static jtlanalyze.input.jmeter.xml.IrregularXmlException.requireRegular;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import jtlanalyze.input.csv.FieldTable;
import jtlanalyze.input.jmeter.decoding.FieldRows;
import jtlanalyze.model.SampleField;

/**
 * The attribute names of a sample, in order, as the columns of a {@link FieldTable}. Two columns
 * for child elements precede them.
 */
final class AttributeLayout {
  static final int URL_COLUMN = 0;
  static final int FAILURE_MESSAGE_COLUMN = 1;
  static final int FIRST_ATTRIBUTE_COLUMN = 2;
  static final int MAX_COLUMN_COUNT = 256;

  final List<String> names;

  /** For each attribute, the markup between the preceding value and its own. */
  final XmlLiteral[] valuePrefixes;

  private final int[] columnIndexes = new int[SampleField.values().length];
  private final List<String> variableNames = new ArrayList<>();
  private final int[] variableColumnIndexes;

  /** Throws {@link IrregularXmlException} if two {@code names} have the same meaning. */
  AttributeLayout(List<String> names) {
    this.names = names;
    requireRegular(new HashSet<>(names).size() == names.size());
    valuePrefixes = new XmlLiteral[names.size()];
    variableColumnIndexes = new int[names.size()];
    Arrays.fill(columnIndexes, -1);
    columnIndexes[SampleField.URL.ordinal()] = URL_COLUMN;
    columnIndexes[SampleField.FAILURE_MESSAGE.ordinal()] = FAILURE_MESSAGE_COLUMN;
    for (int i = 0; i < names.size(); i++) {
      valuePrefixes[i] = new XmlLiteral(" " + names.get(i) + "=\"");
      SampleField column = XmlSample.findColumn(names.get(i));
      if (column == null) {
        variableColumnIndexes[variableNames.size()] = FIRST_ATTRIBUTE_COLUMN + i;
        variableNames.add(names.get(i));
      } else {
        requireRegular(!hasAttribute(column));
        columnIndexes[column.ordinal()] = FIRST_ATTRIBUTE_COLUMN + i;
      }
    }
  }

  int getColumnCount() {
    return FIRST_ATTRIBUTE_COLUMN + valuePrefixes.length;
  }

  /** Returns -1 if {@code column} is absent. */
  int getColumnIndex(SampleField column) {
    return columnIndexes[column.ordinal()];
  }

  boolean hasAttribute(SampleField column) {
    return getColumnIndex(column) >= FIRST_ATTRIBUTE_COLUMN;
  }

  List<String> getVariableNames() {
    return variableNames;
  }

  int getVariableColumnIndex(int variableIndex) {
    return variableColumnIndexes[variableIndex];
  }

  FieldRows createFieldRows(FieldTable table) {
    return new FieldRows(table, columnIndexes, variableNames, variableColumnIndexes);
  }
}
