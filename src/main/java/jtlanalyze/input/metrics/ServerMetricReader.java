package jtlanalyze.input.metrics;

import java.io.IOException;
import java.util.List;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.archive.ArchiveWalker;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.model.ServerMetricCollector;

/** Reads files of server metrics, detecting the format and compression from the content. */
public final class ServerMetricReader {
  private ServerMetricReader() {}

  /**
   * Returns the metrics of {@code inputs}, in the order of their first readings.
   *
   * @throws UserException if an input is unreadable or malformed, or has no readings
   */
  public static List<ServerMetric> readMetrics(
      List<InputSource> inputs, ReadOptions options, ExecutionContext executionContext) {
    ServerMetricCollector collector = new ServerMetricCollector();
    MetricFileParser parser = new MetricFileParser(options, executionContext, collector);
    for (InputSource input : inputs) {
      int initialCount = collector.getReadingCount();
      try {
        ArchiveWalker.walkInput(input, parser);
      } catch (IOException e) {
        throw new UserException("cannot read " + input.name(), e);
      }
      if (collector.getReadingCount() == initialCount) {
        throw new UserException(
            input.name()
                + " has no valid readings of server metrics. Expected a PerfMon or JMXMon file, the JSON of a"
                + " Prometheus range query, the output of sadf -d, or CSV with a header, numeric columns and a column of"
                + " epoch times or dates such as 2024-10-30 14:05:00.");
      }
    }
    return collector.buildMetrics();
  }
}
