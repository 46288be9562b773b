package jtlanalyze.analysis;

/** Expensive aggregations that only some output formats require. */
public enum OptionalAggregation {
  /** The input of the charts. */
  CHART_DATA,
  /** The block statistics that a comparison requires. They are stored in summary.json. */
  BASELINE
}
