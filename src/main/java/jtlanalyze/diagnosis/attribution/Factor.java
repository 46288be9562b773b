package jtlanalyze.diagnosis.attribution;

import java.util.List;

/**
 * A column by which requests can differ.
 *
 * @param name as for {@code --by}
 * @param values by ID; unmasked
 */
public record Factor(Kind kind, String name, List<String> values) {
  /** The source of the values. Those of a {@link #VARIABLE} must not reach a report. */
  public enum Kind {
    LABEL,
    GENERATOR,
    VARIABLE
  }

  /** JMeter writes "null" for a variable that is not set. */
  boolean isUnset(int valueId) {
    return kind == Kind.VARIABLE && List.of("", "null").contains(values.get(valueId));
  }
}
