package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import jtlanalyze.chart.Palette;
import jtlanalyze.report.chart.ChartKind;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChartsIT {
  private static final Path DEFAULT_FORMAT_FILE =
      CommandResult.resolveFixture("recorded/forms-default.jtl");

  @TempDir static Path jmeterCompatibleReport;
  @TempDir Path tempDirectory;

  private record Point(String series, double x) {}

  @BeforeAll
  static void writeJmeterCompatibleReport() {
    writeReport(
        jmeterCompatibleReport,
        DEFAULT_FORMAT_FILE,
        "--percentile-method",
        "jmeter",
        "--population",
        "jmeter",
        "--granularity",
        "10s");
  }

  @ParameterizedTest
  @CsvSource({
    "response-time-vs-requests, responseTimeVsRequest",
    "latency-vs-requests, latencyVsRequest",
    "response-time-over-time, responseTimesOverTime",
    "percentiles-over-time, responseTimePercentilesOverTime",
    "latency-over-time, latenciesOverTime",
    "connect-time-over-time, connectTimeOverTime",
    "active-threads, activeThreadsOverTime",
    "response-time-vs-threads, timeVsThreads",
    "response-time-overview, syntheticResponseTimeDistribution"
  })
  void matchesJmeterDashboardDataPoints(String chartName, String graphName) throws IOException {
    Map<Point, Double> actual = readChartData(jmeterCompatibleReport, chartName);
    Map<Point, Double> expected = readDashboardGraph(graphName);

    assertThat(actual.keySet()).isNotEmpty().isEqualTo(expected.keySet());
    expected.forEach(
        (point, y) -> assertThat(actual.get(point)).as("%s", point).isCloseTo(y, within(1e-3)));
  }

  /** Compares one complete bucket: JMeter divides partial buckets by the full bucket width. */
  @ParameterizedTest
  @CsvSource({
    "bytes-per-second, bytesThroughputOverTime",
    "hits-per-second, hitsPerSecond",
    "codes-per-second, codesPerSecond",
    "transactions-per-second, transactionsPerSecond"
  })
  void matchesJmeterRatesInCompleteBucket(String chartName, String graphName) throws IOException {
    Map<Point, Double> actual = readChartData(jmeterCompatibleReport, chartName);
    Map<Point, Double> expected = readDashboardGraph(graphName);

    assertThat(actual.keySet()).containsAll(expected.keySet());
    assertThat(actual.keySet())
        .filteredOn(point -> point.x == 1_798_908_310_000.0)
        .isNotEmpty()
        .allSatisfy(
            point ->
                assertThat(actual.get(point))
                    .isCloseTo(expected.getOrDefault(point, 0.0), within(1e-3)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"response-time-heatmap", "response-time-overview", "requests-per-interval"})
  void writesCountsThatSumToTotal(String chartName) throws IOException {
    assertThat(sumValues(readChartData(jmeterCompatibleReport, chartName)))
        .isEqualTo(
            CommandResult.runAndParseSummary(DEFAULT_FORMAT_FILE).at("/total/count").asDouble());
  }

  @Test
  void writesAllImagesWithDataFiles() throws IOException {
    assertThat(listImageNames(jmeterCompatibleReport))
        // The test has one load, no breakdown and no server metrics.
        .hasSize(ChartKind.values().length - 3)
        .allSatisfy(
            chartName ->
                assertThat(jmeterCompatibleReport.resolve("data/" + chartName + ".csv"))
                    .isNotEmptyFile());
  }

  @Test
  void appliesChartsAndChartSizeOptions() throws IOException {
    writeReport(
        tempDirectory,
        DEFAULT_FORMAT_FILE,
        "--charts",
        "total-per-second,active-threads",
        "--chart-size",
        "640x360");
    BufferedImage image =
        ImageIO.read(tempDirectory.resolve("charts/total-per-second.png").toFile());

    assertThat(listImageNames(tempDirectory)).containsExactly("active-threads", "total-per-second");
    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(640, 360);
    assertThat(image.getRGB(0, 0, 640, 360, null, 0, 640))
        .contains(0xFF000000 | Palette.SUCCESS_COLOR, 0xFF000000 | Palette.FAILURE_COLOR);
  }

  @Test
  void omitsChartsWhenOptionIsNone() {
    writeReport(tempDirectory, DEFAULT_FORMAT_FILE, "--charts", "none");

    assertThat(tempDirectory.resolve("charts")).doesNotExist();
    assertThat(tempDirectory.resolve("index.html"))
        .content(UTF_8)
        .contains("Add to cart")
        .doesNotContain("<img");
  }

  @ParameterizedTest
  @CsvSource({
    "--charts, pie, hits-per-second",
    "--chart-size, 640, WIDTHxHEIGHT",
    "--chart-size, 9000x500, 4000"
  })
  void rejectsInvalidChartOptionBeforeReadingInput(
      String option, String value, String expectedHint) {
    CommandResult result =
        CommandResult.runCommand("absent.jtl", option, value, "-o", tempDirectory);

    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stderr()).contains(option, value, expectedHint).doesNotContain("absent");
  }

  @ParameterizedTest
  @CsvSource({
    "inputs/appended-runs.jtl, 20",
    "inputs/no-success.jtl, 18",
    "inputs/no-timestamps.jtl, 5",
    "recorded/forms-few-columns.jtl, 12"
  })
  void omitsOnlyChartsWithMissingColumns(String fixturePath, int expectedChartCount)
      throws IOException {
    writeReport(
        tempDirectory, CommandResult.resolveFixture(fixturePath), "--chart-size", "200x200");

    assertThat(listImageNames(tempDirectory)).hasSize(expectedChartCount);
  }

  @Test
  void rendersAllChartsForSingleRow() throws IOException {
    Path resultsFile =
        Files.write(
            tempDirectory.resolve("one.jtl"),
            Files.readAllLines(DEFAULT_FORMAT_FILE).subList(0, 2));

    writeReport(tempDirectory.resolve("out"), resultsFile, "--chart-size", "200x200");

    assertThat(listImageNames(tempDirectory.resolve("out"))).hasSize(19);
  }

  @Test
  void limitsImageToTenLabelsAndWritesAllToDataFile() throws IOException {
    String rows =
        IntStream.range(0, 300).mapToObj(i -> i + ",page " + i % 30 + "\n").collect(joining());
    Path outputDirectory = tempDirectory.resolve("out");

    writeReport(
        outputDirectory,
        Files.writeString(tempDirectory.resolve("a.jtl"), "elapsed,label\n" + rows));

    assertThat(outputDirectory.resolve("index.html"))
        .content(UTF_8)
        .contains("The 10 of 30 labels");
    Map<Point, Double> bins = readChartData(outputDirectory, "response-time-distribution");
    assertThat(bins.keySet().stream().map(Point::series).distinct()).hasSize(30);
    assertThat(sumValues(bins)).isEqualTo(300);
  }

  @Test
  void writesOutlierMaximumOnlyToDataFile() throws IOException {
    String rows =
        IntStream.range(0, 500)
            .mapToObj(i -> "1730260564000," + (i == 0 ? 900 : 20) + "\n")
            .collect(joining());
    Path outputDirectory = tempDirectory.resolve("out");

    writeReport(
        outputDirectory,
        Files.writeString(tempDirectory.resolve("a.jtl"), "timeStamp,elapsed\n" + rows),
        "--charts",
        "percentiles-over-time");

    assertThat(outputDirectory.resolve("index.html"))
        .content(UTF_8)
        .contains("Not drawn: the maximum, up to 900 ms.");
    assertThat(readChartData(outputDirectory, "percentiles-over-time"))
        .containsEntry(new Point("Max", 1_730_260_564_000.0), 900.0);
  }

  @Test
  void avoidsOverflowWhenSummingLargeByteCounts() throws IOException {
    String rows = "1730260564000,5,900000000000000000\n".repeat(12);
    Path outputDirectory = tempDirectory.resolve("out");

    writeReport(
        outputDirectory,
        Files.writeString(tempDirectory.resolve("a.jtl"), "timeStamp,elapsed,bytes\n" + rows));

    assertThat(sumValues(readChartData(outputDirectory, "bytes-per-second"))).isGreaterThan(1e15);
  }

  /** Runs in a separate JVM without the {@code java.desktop} module. */
  @Test
  void writesReportWithoutImagesWhenDesktopModuleIsMissing()
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--limit-modules=java.xml",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                DEFAULT_FORMAT_FILE.toString(),
                "-o",
                tempDirectory.toString())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();

    assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
        .contains("cannot render images", "java.desktop");
    assertThat(process.waitFor()).isEqualTo(2);
    assertThat(tempDirectory.resolve("charts")).doesNotExist();
    assertThat(readChartData(tempDirectory, "response-time-vs-requests"))
        .isEqualTo(readChartData(jmeterCompatibleReport, "response-time-vs-requests"));
    assertThat(tempDirectory.resolve("index.html"))
        .content(UTF_8)
        .contains("<figure")
        .doesNotContain("<img");
  }

  private static void writeReport(Path outputDirectory, Path resultsFile, String... options) {
    CommandResult result =
        CommandResult.runCommand(
            Stream.concat(Stream.of(resultsFile, "-o", outputDirectory), Arrays.stream(options))
                .toArray());
    assertThat(result.exitStatus()).as(result.stderr()).isZero();
  }

  private static List<String> listImageNames(Path reportDirectory) throws IOException {
    try (Stream<Path> files = Files.list(reportDirectory.resolve("charts"))) {
      return files.map(file -> file.getFileName().toString().replace(".png", "")).sorted().toList();
    }
  }

  private static double sumValues(Map<Point, Double> points) {
    return points.values().stream().mapToDouble(y -> y).sum();
  }

  private static Map<Point, Double> readChartData(Path reportDirectory, String chartName)
      throws IOException {
    CsvParserSettings settings = new CsvParserSettings();
    settings.setHeaderExtractionEnabled(true);
    return new CsvParser(settings)
        .parseAll(reportDirectory.resolve("data/" + chartName + ".csv").toFile(), UTF_8).stream()
            .collect(
                Collectors.toMap(
                    row -> new Point(row[0], Double.parseDouble(row[1])),
                    row -> Double.parseDouble(row[2])));
  }

  private static Map<Point, Double> readDashboardGraph(String graphName) throws IOException {
    JsonNode graphs =
        new ObjectMapper()
            .readTree(
                CommandResult.resolveFixture("recorded/forms-default.dashboard.json").toFile())
            .get("graphs");
    Map<Point, Double> points = new HashMap<>();
    graphs
        .get(graphName)
        .forEachEntry(
            (seriesName, pairs) ->
                pairs.forEach(
                    pair ->
                        points.put(
                            new Point(seriesName, pair.get(0).asDouble()),
                            pair.get(1).asDouble())));
    points.keySet().removeIf(point -> point.series.endsWith("-Aggregated"));
    return points;
  }
}
