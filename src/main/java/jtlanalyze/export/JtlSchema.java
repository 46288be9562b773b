package jtlanalyze.export;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.SampleField;

/** The columns of an exported JTL: {@code fields} in JMeter's order, then the sample variables. */
public record JtlSchema(List<SampleField> fields, List<String> variableNames) {
  /** The columns without which {@code jmeter -g} aborts. */
  private static final Set<SampleField> REQUIRED_FIELDS =
      EnumSet.of(
          SampleField.TIME_STAMP,
          SampleField.ELAPSED,
          SampleField.LABEL,
          SampleField.RESPONSE_CODE,
          SampleField.RESPONSE_MESSAGE,
          SampleField.THREAD_NAME,
          SampleField.SUCCESS,
          SampleField.FAILURE_MESSAGE,
          SampleField.BYTES,
          SampleField.GROUP_THREADS,
          SampleField.ALL_THREADS,
          SampleField.LATENCY);

  /**
   * Returns the union of the columns of {@code inputSummary} and those that JMeter requires.
   *
   * @param knownVariableNames sample variables, which may have the name of a standard column
   */
  public static JtlSchema fromInput(InputSummary inputSummary, List<String> knownVariableNames) {
    for (ReadSummary file : inputSummary.files()) {
      // A default for either column would produce incorrect results.
      for (SampleField field : List.of(SampleField.TIME_STAMP, SampleField.SUCCESS)) {
        if (file.rowCount() > 0 && !file.columns().contains(field)) {
          throw new UserException(
              file.fileName()
                  + " has no usable "
                  + field
                  + " column, which a JTL export requires.");
        }
      }
    }
    List<String> names = inputSummary.getColumnNames();
    List<String> standardNames =
        Stream.of(SampleField.values()).map(SampleField::toString).toList();
    return new JtlSchema(
        Stream.of(SampleField.values())
            .filter(field -> REQUIRED_FIELDS.contains(field) || names.contains(field.toString()))
            .toList(),
        names.stream()
            .filter(name -> !standardNames.contains(name) || knownVariableNames.contains(name))
            .toList());
  }

  /**
   * Returns the columns that a reader must project for a {@link JtlRowWriter}, in output order. The
   * first column, timeStamp, is omitted, because it is written from its decoded value.
   */
  public List<String> listProjectedNames() {
    // A sample variable shadows a standard column of the same name. Lookup ignores punctuation.
    return Stream.concat(
            fields.stream().skip(1).map(field -> "<" + field + ">"), variableNames.stream())
        .toList();
  }
}
