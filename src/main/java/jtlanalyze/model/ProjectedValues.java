package jtlanalyze.model;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a sample's projected columns, which are those that {@link Sample} has no component
 * for. They are unmasked and may contain secrets.
 *
 * @param columnNames shared by all samples with the same header
 * @param values in the order of {@code columnNames}; null for a sample variable that was not
 *     requested and has too many distinct values to be analyzed
 * @param verbatimFields empty, except when reading verbatim: then the UTF-8 of each requested
 *     column in the order of the request, followed by {@link #FIELD_TERMINATOR}
 */
public record ProjectedValues(
    List<String> columnNames, @Nullable String[] values, byte[] verbatimFields) {
  /** A byte that does not occur in UTF-8. */
  public static final byte FIELD_TERMINATOR = (byte) 0xFF;

  private static final byte[] NO_BYTES = {};
  public static final ProjectedValues NONE = new ProjectedValues(List.of(), new String[0]);

  public ProjectedValues(List<String> columnNames, @Nullable String[] values) {
    this(columnNames, values, NO_BYTES);
  }

  /** Returns the value of {@code columnName}, or the empty string if the sample has none. */
  public String getValue(String columnName) {
    int index = columnNames.indexOf(columnName);
    return index < 0 ? "" : requireNonNullElse(values[index], "");
  }
}
