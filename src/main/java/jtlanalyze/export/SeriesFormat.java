package jtlanalyze.export;

/** The output formats of an {@link IntervalSeries}. */
public enum SeriesFormat {
  CSV,
  JSON,
  /** InfluxDB line protocol. */
  INFLUX
}
