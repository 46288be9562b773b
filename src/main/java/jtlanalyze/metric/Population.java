package jtlanalyze.metric;

import java.util.Locale;

/** The samples that the errors table, the breakdown tables and the charts count. */
public enum Population {
  /** The samples of the net total. */
  NET,
  /** The samples of Total, as in JMeter's dashboard. */
  JMETER;

  /** Returns the name used in options and JSON. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
