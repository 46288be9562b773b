package jtlanalyze.input.jmeter.decoding;

import java.util.List;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.model.SampleField;

/** Format-independent access to the fields of one sample. */
public interface SampleFieldAccessor {
  boolean hasField(SampleField column);

  /** Returns the field, or an empty slice if absent. The slice is valid until the next call. */
  ByteSlice getField(SampleField column);

  /** Returns the names of the columns that are not a {@link SampleField}, in file order. */
  List<String> getVariableNames();

  /**
   * Returns the variable at {@code variableIndex} of {@link #getVariableNames}, like {@link
   * #getField}.
   */
  ByteSlice getVariable(int variableIndex);

  /** Returns the value of a digits-only field, which is the common case, or -1 otherwise. */
  default long parseDigits(SampleField column) {
    return getField(column).parseDigits();
  }

  /** Returns whether the row has a URL. JMeter writes the text "null" for a missing one. */
  default boolean hasUrl() {
    ByteSlice url = getField(SampleField.URL);
    return !url.isBlank() && !url.decodeTextLeniently().equals("null");
  }
}
