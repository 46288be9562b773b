package jtlanalyze.model;

/** Creates server metrics with regular readings. */
public final class ServerMetricFixtures {
  private ServerMetricFixtures() {}

  public static ServerMetric createMetric(
      String name, long startMs, long intervalMs, double... values) {
    ServerMetricCollector collector = new ServerMetricCollector();
    for (int i = 0; i < values.length; i++) {
      collector.addReading(name, startMs + i * intervalMs, values[i]);
    }
    return collector.buildMetrics().get(0);
  }
}
