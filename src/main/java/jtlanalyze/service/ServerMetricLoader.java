package jtlanalyze.service;

import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.metrics.ServerMetricReader;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.model.ServerMetricCollector;
import jtlanalyze.model.TimeRange;
import jtlanalyze.text.TimeFormatter;
import org.jspecify.annotations.Nullable;

/** Reads the {@code --metrics} files, and checks that each overlaps the test. */
final class ServerMetricLoader {
  private final Map<String, List<ServerMetric>> metricsByInput = new LinkedHashMap<>();

  /**
   * Reads {@code inputs} immediately, so that an invalid file fails before the samples are read.
   */
  ServerMetricLoader(List<InputSource> inputs, ReadOptions options, ExecutionContext context) {
    inputs.forEach(
        input ->
            metricsByInput.put(
                input.name(), ServerMetricReader.readMetrics(List.of(input), options, context)));
  }

  /** Returns the series of all inputs, after {@code embeddedMetrics} from the result files. */
  List<ServerMetric> mergeMetrics(
      List<ServerMetric> embeddedMetrics, @Nullable TimeRange testRange, ZoneId zone) {
    ServerMetricCollector collector = new ServerMetricCollector();
    addSeries(collector, "results", embeddedMetrics);
    metricsByInput.forEach(
        (inputName, metrics) -> {
          validateOverlap(inputName, metrics, testRange, zone);
          addSeries(collector, inputName, metrics);
        });
    return collector.buildMetrics();
  }

  private static void addSeries(
      ServerMetricCollector collector, String sourceName, List<ServerMetric> metrics) {
    collector.startSource(sourceName);
    for (ServerMetric metric : metrics) {
      for (int i = 0; i < metric.getReadingCount(); i++) {
        collector.addReading(metric.getName(), metric.getEpochMs(i), metric.getValue(i));
      }
    }
  }

  private static void validateOverlap(
      String inputName, List<ServerMetric> metrics, @Nullable TimeRange testRange, ZoneId zone) {
    if (testRange == null) {
      throw new UserException(
          "the samples have no timestamps, so " + inputName + " cannot be aligned with them.");
    }
    if (metrics.stream().allMatch(metric -> metric.sliceByTime(testRange).isEmpty())) {
      long startMs =
          metrics.stream().mapToLong(metric -> metric.getTimeRange().startMs()).min().orElseThrow();
      long endMs =
          metrics.stream().mapToLong(metric -> metric.getTimeRange().endMs()).max().orElseThrow();
      throw new UserException(
          inputName
              + " has no reading during the test: it covers "
              + TimeFormatter.formatRange(startMs, endMs, zone)
              + ", and the test "
              + TimeFormatter.formatRange(testRange.startMs(), testRange.endMs(), zone)
              + ". If its times are in another time zone, specify --zone.");
    }
  }
}
