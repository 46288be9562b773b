package jtlanalyze.input.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.model.ServerMetric;

/** Reads server metrics from text and from recorded files, in a zone that is UTC+7. */
final class MetricFixtures {
  private MetricFixtures() {}

  static List<ServerMetric> readInput(InputSource input) {
    try (ExecutionContext context = new ExecutionContext()) {
      return ServerMetricReader.readMetrics(
          List.of(input), ReadOptions.createDefault(ZoneId.of("Asia/Ho_Chi_Minh")), context);
    }
  }

  static List<ServerMetric> readBytes(String fileName, byte[] bytes) {
    return readInput(new InputSource(fileName, () -> new ByteArrayInputStream(bytes)));
  }

  /** Reads {@code text}, in which each tilde is replaced with a line feed. */
  static List<ServerMetric> readText(String text) {
    return readBytes("export/cpu.json", text.replace('~', '\n').getBytes(UTF_8));
  }

  static List<ServerMetric> readRecordedFile(String fileName) {
    return readInput(InputSource.of(Path.of("src/test/resources/metrics", fileName)));
  }

  static Map<String, List<Double>> mapValuesByName(List<ServerMetric> metrics) {
    Map<String, List<Double>> valuesByName = new LinkedHashMap<>();
    for (ServerMetric metric : metrics) {
      valuesByName.put(
          metric.getName(),
          IntStream.range(0, metric.getReadingCount()).mapToObj(metric::getValue).toList());
    }
    return valuesByName;
  }
}
