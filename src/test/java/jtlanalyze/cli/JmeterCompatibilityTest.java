package jtlanalyze.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jtlanalyze.analysis.RequestRateLevel;
import jtlanalyze.chart.ChartSize;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnosis.DiagnosisOptions;
import jtlanalyze.input.InputSource;
import jtlanalyze.report.AnalysisReport;
import jtlanalyze.service.AnalysisConfiguration;
import jtlanalyze.service.AnalysisRequest;
import jtlanalyze.service.AnalysisService;
import jtlanalyze.service.ProgressListener;
import jtlanalyze.service.ReportOptions;
import jtlanalyze.stats.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares metrics with the output of JMeter 5.6.3 for the same files. */
class JmeterCompatibilityTest {
  /** Maps each key of JMeter's dashboard to a JSON pointer into a summary row. */
  private static final Map<String, String> JSON_POINTER_BY_DASHBOARD_KEY =
      Map.ofEntries(
          Map.entry("count", "/count"),
          Map.entry("errors", "/failures"),
          Map.entry("errorPct", "/errorPercent"),
          Map.entry("mean", "/meanMs"),
          Map.entry("min", "/minMs"),
          Map.entry("max", "/maxMs"),
          Map.entry("median", "/percentilesMs/p50"),
          Map.entry("p90", "/percentilesMs/p90"),
          Map.entry("p95", "/percentilesMs/p95"),
          Map.entry("p99", "/percentilesMs/p99"),
          Map.entry("throughput", "/throughput"),
          Map.entry("receivedKBps", "/receivedKiBPerSecond"),
          Map.entry("sentKBps", "/sentKiBPerSecond"));

  @ParameterizedTest
  @ValueSource(strings = {"ramp", "steady-a", "forms-default"})
  void matchesDashboardStatisticsAndErrors(String fixtureName) throws IOException {
    JsonNode dashboard =
        readJson(CommandResult.resolveFixture("recorded/" + fixtureName + ".dashboard.json"));

    JsonNode summary =
        CommandResult.runAndParseSummary(
            resolveResultsFile(fixtureName),
            "--percentile-method",
            "jmeter",
            "--population",
            "jmeter");

    assertSameRow(dashboard.at("/statistics/total"), summary.get("total"), "Total");
    assertThat(summary.get("labels")).hasSameSizeAs(dashboard.at("/statistics/labels"));
    long truncatedTransactionCount = 0;
    for (JsonNode row : summary.get("labels")) {
      String label = row.get("label").asText();
      JsonNode expected = dashboard.at("/statistics/labels").get(label);
      // JMeter includes truncated transactions in their label's row.
      long countDifference = expected.get("count").asLong() - row.get("count").asLong();
      truncatedTransactionCount += countDifference;
      if (countDifference == 0) {
        assertSameRow(expected, row, label);
        assertCloseTo(dashboard.at("/apdex/labels").get(label), row.get("apdex"), label);
      }
    }
    assertThat(summary.get("cutOffTransactions").asLong()).isEqualTo(truncatedTransactionCount);
    Map<String, Long> countByError = new HashMap<>();
    summary
        .get("errors")
        .forEach(row -> countByError.put(row.get("error").asText(), row.get("count").asLong()));
    assertThat(countByError).hasSize(dashboard.get("errors").size());
    for (var error : dashboard.get("errors").properties()) {
      assertThat(countByError)
          .containsEntry(error.getKey(), error.getValue().get("count").asLong());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ramp", "steady-a", "forms-default"})
  void matchesDashboardResponseTimeByRequestRate(String fixtureName) throws IOException {
    JsonNode graph =
        readJson(CommandResult.resolveFixture("recorded/" + fixtureName + ".dashboard.json"))
            .at("/graphs/responseTimeVsRequest");
    AnalysisRequest request =
        new AnalysisRequest(
            List.of(InputSource.of(resolveResultsFile(fixtureName))),
            AnalysisConfiguration.createDefault(ZoneOffset.UTC),
            List.of(),
            DiagnosisOptions.DEFAULT,
            List.of(),
            null,
            AnalysisReport.DEFAULT_JMETER_PERCENTILES,
            new ReportOptions(null, Set.of(), ChartSize.DEFAULT),
            false);

    List<RequestRateLevel> levels;
    try (ExecutionContext context = new ExecutionContext()) {
      levels =
          new AnalysisService(context, ProgressListener.NONE)
              .analyze(request)
              .report()
              .analysis()
              .requestRateLevels();
    }

    assertSamePoints(graph.get("Successes"), levels, RequestRateLevel::successes);
    assertSamePoints(graph.get("Failures"), levels, RequestRateLevel::failures);
  }

  @Test
  void writesStatisticsJsonWithJmeterSchemaAndValues(@TempDir Path outputDirectory)
      throws IOException {
    JsonNode expected =
        readJson(CommandResult.resolveFixture("recorded/forms-default.statistics.json"));

    CommandResult.runCommand(
        "-g",
        resolveResultsFile("forms-default"),
        "-o",
        outputDirectory,
        "--percentile-method",
        "jmeter");

    JsonNode actual = readJson(outputDirectory.resolve("statistics.json"));
    assertThat(actual.fieldNames()).toIterable().hasSameElementsAs(expected::fieldNames);
    for (JsonNode row : expected) {
      String label = row.get("transaction").asText();
      assertThat(actual.get(label).fieldNames())
          .toIterable()
          .containsExactlyElementsOf(row::fieldNames);
      // "Browse again" is the only transaction truncated by the end of the test.
      if (!label.equals("Browse again")) {
        for (var expectedEntry : row.properties()) {
          JsonNode actualValue = actual.get(label).get(expectedEntry.getKey());
          assertThat(actualValue.numberType()).isEqualTo(expectedEntry.getValue().numberType());
          if (actualValue.isNumber()) {
            assertCloseTo(
                expectedEntry.getValue(), actualValue, label + " " + expectedEntry.getKey());
          }
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"xml.jtl", "xml-bodies.jtl.gz", "no-header.jtl", "all-columns.jtl"})
  void producesSameTablesForEachFileFormat(String fileSuffix) {
    JsonNode expected = CommandResult.runAndParseSummary(resolveResultsFile("forms-default"));

    JsonNode summary =
        CommandResult.runAndParseSummary(
            CommandResult.resolveFixture("recorded/forms-" + fileSuffix));

    // The position of an error's example depends on the format.
    Stream.of(expected, summary)
        .flatMap(node -> node.get("errors").valueStream())
        .forEach(error -> ((ObjectNode) error).remove(List.of("file", "line")));
    for (String key :
        List.of("total", "netTotal", "labels", "errors", "threadGroups", "peakThreads")) {
      assertThat((Object) summary.get(key)).as(key).isEqualTo(expected.get(key));
    }
  }

  @Test
  void producesSameSummaryForAnyThreadCount() {
    assertThat(
            (Object)
                CommandResult.runAndParseSummary(CommandResult.SHOP_SAMPLE_FILE, "--threads", 1))
        .isEqualTo(CommandResult.runAndParseSummary(CommandResult.SHOP_SAMPLE_FILE, "--threads", 2))
        .isEqualTo(
            CommandResult.runAndParseSummary(CommandResult.SHOP_SAMPLE_FILE, "--threads", 7));
  }

  private static void assertSamePoints(
      JsonNode series,
      List<RequestRateLevel> levels,
      Function<RequestRateLevel, Histogram> histogramGetter) {
    Map<Integer, Double> expected = new TreeMap<>();
    series.forEach(point -> expected.put(point.get(0).asInt(), point.get(1).asDouble()));
    Map<Integer, Double> actualMedians =
        levels.stream()
            .filter(level -> histogramGetter.apply(level).getCount() > 0)
            .collect(
                Collectors.toMap(
                    RequestRateLevel::requestsPerSecond,
                    level -> histogramGetter.apply(level).getMedian()));
    assertThat(actualMedians).isNotEmpty().isEqualTo(expected);
  }

  private static void assertSameRow(JsonNode expected, JsonNode actual, String label) {
    JSON_POINTER_BY_DASHBOARD_KEY.forEach(
        (dashboardKey, jsonPointer) ->
            assertCloseTo(expected.get(dashboardKey), actual.at(jsonPointer), label + jsonPointer));
  }

  private static void assertCloseTo(JsonNode expected, JsonNode actual, String description) {
    assertThat(actual.isNumber()).as(description).isTrue();
    assertThat(actual.asDouble())
        .as(description)
        .isCloseTo(expected.asDouble(), withinPercentage(1e-4));
  }

  private static Path resolveResultsFile(String fixtureName) {
    return fixtureName.equals("ramp")
        ? CommandResult.SHOP_SAMPLE_FILE
        : CommandResult.resolveFixture("recorded/" + fixtureName + ".jtl");
  }

  private static JsonNode readJson(Path file) throws IOException {
    return new ObjectMapper().readTree(file.toFile());
  }
}
