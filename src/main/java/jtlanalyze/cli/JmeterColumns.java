package jtlanalyze.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jtlanalyze.model.SampleField;

/** Derives the columns of a file without a header from JMeter's save-service properties. */
final class JmeterColumns {
  /**
   * The save-service property of each column, in {@link SampleField} order. A "-" prefix marks a
   * column that is disabled by default.
   */
  private static final List<String> COLUMN_PROPERTIES =
      List.of(
          "timestamp_format",
          "time",
          "label",
          "response_code",
          "response_message",
          "thread_name",
          "data_type",
          "successful",
          "assertion_results_failure_message",
          "bytes",
          "sent_bytes",
          "thread_counts",
          "thread_counts",
          "url",
          "-filename",
          "latency",
          "-encoding",
          "-sample_count",
          "-sample_count",
          "-hostname",
          "idle_time",
          "connect_time");

  private JmeterColumns() {}

  /** Returns the {@code --columns} value, or empty if the columns are JMeter's defaults. */
  static Optional<String> inferColumns(Map<String, String> properties) {
    List<String> columnNames = new ArrayList<>();
    boolean differsFromDefault = false;
    for (SampleField column : SampleField.values()) {
      String propertyName = COLUMN_PROPERTIES.get(column.ordinal());
      boolean isEnabledByDefault = !propertyName.startsWith("-");
      boolean isEnabled =
          Optional.ofNullable(
                  properties.get(
                      JmeterProperties.SAVE_SERVICE_PREFIX + propertyName.replace("-", "")))
              .map(
                  value ->
                      column == SampleField.TIME_STAMP
                          ? !value.equals("none")
                          : Boolean.parseBoolean(value))
              .orElse(isEnabledByDefault);
      differsFromDefault |= isEnabled != isEnabledByDefault;
      if (isEnabled) {
        columnNames.add(column.toString());
      }
    }
    Optional<String> sampleVariables = Optional.ofNullable(properties.get("sample_variables"));
    sampleVariables.ifPresent(
        variableNames ->
            columnNames.addAll(Collections.nCopies(variableNames.split(",", -1).length, "-")));
    return differsFromDefault || sampleVariables.isPresent()
        ? Optional.of(String.join(",", columnNames))
        : Optional.empty();
  }
}
