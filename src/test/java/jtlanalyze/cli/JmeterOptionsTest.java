package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static jtlanalyze.input.jmeter.CsvFixtures.createRow;
import static jtlanalyze.input.jmeter.CsvFixtures.createRows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JmeterOptionsTest {
  private static final String REPORT_PROPERTY_PREFIX = "jmeter.reportgenerator.";
  private static final String SAVE_SERVICE_OPTION_PREFIX = "-Jjmeter.save.saveservice.";
  private static final String RESULTS_CSV =
      HEADER + createRows(100, i -> createRow(i * 1000L, i + 1, i % 2 == 0 ? "Home" : "Cart"));

  private static final String TITLE_OPTION = "-J" + REPORT_PROPERTY_PREFIX + "report_title=";

  @TempDir Path tempDirectory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "report_title=Nightly | --title=Nightly",
        "sample_filter=H.* | --include=H.*",
        "apdex_satisfied_threshold=20 | --apdex=20ms,1500ms",
        "overall_granularity=20000 | --granularity=20s",
        "start_date=20241030035700 | --from=2024-10-30T03:57:00Z",
        "end_date=20241030035700 | --to=2024-10-30T03:57:00Z"
      })
  void mapsReportPropertyToEquivalentOption(String property, String option) {
    CommandResult result =
        StdinCommandRunner.runCommand(
            RESULTS_CSV, "--zone=UTC", "-J" + REPORT_PROPERTY_PREFIX + property);

    assertThat(result)
        .isEqualTo(StdinCommandRunner.runCommand(RESULTS_CSV, "--zone=UTC", option))
        .isNotEqualTo(StdinCommandRunner.runCommand(RESULTS_CSV, "--zone=UTC"));
  }

  @Test
  void prefersOptionThenPropertyThenPropertiesFile() throws IOException {
    Path propertiesFile =
        Files.writeString(
            tempDirectory.resolve("user.properties"),
            REPORT_PROPERTY_PREFIX + "report_title = File\n");
    String property = "-J" + REPORT_PROPERTY_PREFIX + "report_title=Property";

    assertThat(StdinCommandRunner.runCommand(RESULTS_CSV, "-q", propertiesFile).stdout())
        .startsWith("File");
    assertThat(StdinCommandRunner.runCommand(RESULTS_CSV, property, "-q", propertiesFile).stdout())
        .startsWith("Property");
    assertThat(StdinCommandRunner.runCommand(RESULTS_CSV, "--title=Option", property).stdout())
        .startsWith("Option");
  }

  @Test
  void prefersAdditionalFileToMainFileInAnyOrder() throws IOException {
    Path additionalFile = writeTitleFile("q.properties", "Additional", UTF_8);
    Path mainFile = writeTitleFile("p.properties", "Main", UTF_8);

    assertThat(readTitle("-q", additionalFile, "-p", mainFile)).isEqualTo("Additional");
    assertThat(readTitle("--propfile", mainFile, "--addprop", additionalFile))
        .isEqualTo("Additional");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "ISO-8859-1"})
  void decodesPropertiesFile(String encoding) throws IOException {
    assertThat(readTitle("-q", writeTitleFile("a.properties", "Café", Charset.forName(encoding))))
        .isEqualTo("Café");
  }

  @Test
  void expandsDefinedReferences() {
    assertThat(readTitle(TITLE_OPTION + "${a} ${undefined} \\${b}", "-Ja=${b}!", "-Jb=$1"))
        .isEqualTo("$1! ${undefined} \\${b}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Jb=${a}", "-Jb=${a}${a}"})
  void rejectsCircularReferences(String option) {
    assertThat(
            StdinCommandRunner.runExpectingError(
                RESULTS_CSV, TITLE_OPTION + "${a}", "-Ja=${b}", option))
        .contains("report_title");
  }

  @Test
  void namesPropertyWithInvalidValue() {
    assertThat(
            StdinCommandRunner.runExpectingError(
                RESULTS_CSV, "-J" + REPORT_PROPERTY_PREFIX + "sample_filter=("))
        .contains("sample_filter");
  }

  @Test
  void readsUserPropertiesOnlyUnderReportOnly() throws IOException {
    Files.createDirectory(tempDirectory.resolve("bin"));
    writeTitleFile("bin/jmeter.properties", "Installation", UTF_8);
    writeTitleFile("bin/user.properties", "User", UTF_8);
    Path resultsFile = Files.writeString(tempDirectory.resolve("a.jtl"), RESULTS_CSV);
    Path mainFile = writeTitleFile("p.properties", "Main", UTF_8);

    assertThat(readTitle("-g", resultsFile, "-d", tempDirectory)).isEqualTo("User");
    assertThat(readTitle("-d", tempDirectory)).isNotEqualTo("User");
    assertThat(readTitle("-g", resultsFile, "-d", tempDirectory, "-p", mainFile)).isEqualTo("Main");
    Files.writeString(mainFile, "user.properties=user.properties", APPEND);
    assertThat(readTitle("-g", resultsFile, "-d", tempDirectory, "-p", mainFile)).isEqualTo("User");
  }

  @Test
  void appliesSystemPropertyExceptToReportGenerator() {
    JsonNode summary =
        StdinCommandRunner.runAndParseSummary(
            RESULTS_CSV,
            "-Daggregate_rpt_pct1=75",
            "-D" + REPORT_PROPERTY_PREFIX + "sample_filter=Home");

    assertThat(summary.at("/labels/0/percentilesMs").has("p75")).isTrue();
    assertThat(summary.get("labels")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"apdex_satisfied_threshold=2000, 0.75", "apdex_tolerated_threshold=300, 0.25"})
  void usesEmptyToleratingRangeIfApdexThresholdsAreInverted(String property, double expectedApdex) {
    int[] elapsedMs = {400, 600, 1800, 2100};
    JsonNode summary =
        StdinCommandRunner.runAndParseSummary(
            HEADER + createRows(4, i -> createRow(i * 1000L, elapsedMs[i], "Home")),
            "-J" + REPORT_PROPERTY_PREFIX + property);

    assertThat(summary.at("/labels/0/apdex").asDouble()).isEqualTo(expectedApdex);
  }

  @Test
  void appliesApdexThresholdsPerLabel() {
    JsonNode summary =
        StdinCommandRunner.runAndParseSummary(
            RESULTS_CSV,
            "-J" + REPORT_PROPERTY_PREFIX + "apdex_per_transaction=Ho.*: 20|40;invalid;Car:1|2;");

    // Home takes 1, 3, ... 99 ms: 10 of 50 are satisfied and 10 are tolerating.
    assertThat(
            summary
                .get("labels")
                .valueStream()
                .map(row -> row.get("label").asText() + " " + row.get("apdex").asDouble()))
        .containsExactlyInAnyOrder("Home 0.3", "Cart 1.0");
  }

  @Test
  void appliesSeriesFilterToDisplayedRows() {
    CommandResult result =
        StdinCommandRunner.runCommand(
            RESULTS_CSV, "-J" + REPORT_PROPERTY_PREFIX + "exporter.html.series_filter=^home");

    assertThat(result.stdout()).contains("Home").doesNotContain("Cart");
  }

  @Test
  void acceptsLongFlagsAndPrefersOutputdirToExporterDirectory() throws IOException {
    Path resultsFile = Files.writeString(tempDirectory.resolve("a.jtl"), RESULTS_CSV);

    CommandResult result =
        CommandResult.runCommand(
            "--reportonly",
            resultsFile,
            "--charts=none",
            "--nongui",
            "--forceDeleteResultFile",
            "-LDEBUG",
            "--loglevel",
            "jorphan=INFO",
            "-Gport=1",
            "-Dflag",
            "--jmeterlogfile",
            "x.log",
            "--jmeterproperty",
            REPORT_PROPERTY_PREFIX + "outputdir=" + tempDirectory.resolve("global"),
            "-J"
                + REPORT_PROPERTY_PREFIX
                + "exporter.html.property.output_dir="
                + tempDirectory.resolve("html"));

    assertThat(result.exitStatus()).as(result.stderr()).isZero();
    assertThat(tempDirectory.toFile().list()).containsExactlyInAnyOrder("a.jtl", "global");
  }

  @Test
  void warnsOnlyAboutUnsupportedReportProperties() {
    CommandResult result =
        StdinCommandRunner.runCommand(
            RESULTS_CSV, "-J" + REPORT_PROPERTY_PREFIX + "statistic_window=100", "-Jthreads=5");

    assertThat(result.exitStatus()).isZero();
    assertThat(result.stderr()).contains("statistic_window").doesNotContain("threads");
  }

  @Test
  void appliesSaveServicePropertiesToHeaderlessFile() {
    JsonNode summary =
        StdinCommandRunner.runAndParseSummary(
            "01/02/2024 10:00:00,2000,Home,200,OK,Users 1-1,text,true,,512,64,3,7,5,0,0,ann\n",
            "--zone=UTC",
            SAVE_SERVICE_OPTION_PREFIX + "url=false",
            SAVE_SERVICE_OPTION_PREFIX + "timestamp_format=dd/MM/yyyy HH:mm:ss",
            "-Jsample_variables=user",
            "-Jsampleresult.timestamp.start=false");

    assertThat(summary.get("end").asText()).isEqualTo("2024-02-01T10:00:00Z");
    assertThat(summary.get("peakThreads").asInt()).isEqualTo(7);
    assertThat(summary.get("warnings")).isEmpty();
  }

  @Test
  void appliesPercentilePropertiesToStatisticsJson() throws IOException {
    Path resultsFile = Files.writeString(tempDirectory.resolve("a.jtl"), RESULTS_CSV);

    CommandResult.runCommand(
        "-g", resultsFile, "-o", tempDirectory.resolve("out"), "-Jaggregate_rpt_pct1=75");

    JsonNode total =
        new ObjectMapper()
            .readTree(tempDirectory.resolve("out/statistics.json").toFile())
            .get("Total");
    assertThat(total.get("pct1ResTime").asInt()).isEqualTo(75);
    assertThat(total.get("pct2ResTime").asInt()).isEqualTo(95);
  }

  private Path writeTitleFile(String relativePath, String title, Charset charset)
      throws IOException {
    return Files.writeString(
        tempDirectory.resolve(relativePath),
        REPORT_PROPERTY_PREFIX + "report_title=" + title + "\n",
        charset);
  }

  private static String readTitle(Object... options) {
    return StdinCommandRunner.runAndParseSummary(RESULTS_CSV, options).get("title").asText();
  }
}
