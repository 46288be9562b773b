package jtlanalyze.input.jmeter.decoding;

import java.util.List;
import jtlanalyze.model.SampleField;

/**
 * The field values at the start of a file. They resolve what a single row leaves ambiguous, and do
 * not depend on the block size or the thread count.
 */
public interface PrefixValues {
  /** Returns the values of {@code column}. This is slow, so callers cache what they derive. */
  List<String> readValues(SampleField column);

  /** Like {@link #readValues}, for a sample variable. */
  List<String> readVariableValues(String variableName);
}
