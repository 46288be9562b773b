package jtlanalyze.metric;

import java.util.Locale;
import jtlanalyze.model.SampleField;

/** A part of the response time that JMeter records in a column of its own. */
public enum Phase {
  CONNECT(SampleField.CONNECT, "Connect"),
  LATENCY(SampleField.LATENCY, "Latency");

  private final SampleField column;
  private final String columnName;

  Phase(SampleField column, String columnName) {
    this.column = column;
    this.columnName = columnName;
  }

  public SampleField getColumn() {
    return column;
  }

  public String getColumnName() {
    return columnName;
  }

  /** Returns the prefix of the phase's metrics in rules, such as "connect.". */
  String getRulePrefix() {
    return name().toLowerCase(Locale.ROOT) + ".";
  }
}
