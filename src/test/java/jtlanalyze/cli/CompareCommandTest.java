package jtlanalyze.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompareCommandTest {
  private static final Path STEADY_FILE = CommandResult.resolveFixture("recorded/steady-a.jtl");
  private static final Path SLOW_SEARCH_FILE =
      CommandResult.resolveFixture("recorded/steady-slow-search.jtl");

  /** Backward compatibility fixture: version 1 summary of steady-a.jtl. Do not regenerate. */
  private static final Path VERSION_1_SUMMARY_FILE =
      CommandResult.resolveFixture("baselines/version-1.json");

  @TempDir Path tempDirectory;

  @ParameterizedTest
  @CsvSource({"a,b", "b,a", "a,c", "c,a", "b,c", "c,b"})
  void reportsNoChangeBetweenRecordedRunsOfSameSystem(
      String baselineSuffix, String candidateSuffix) {
    CommandResult result =
        runCompare(resolveSteadyFixture(baselineSuffix), resolveSteadyFixture(candidateSuffix));
    assertThat(result.exitStatus()).isZero();
    assertThat(getVerdictsByLabel(result).values()).isSubsetOf("unchanged", "inconclusive");
    assertThat(result.stderr()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "b", "c"})
  void detectsRegressionInRecordedSlowSearch(String baselineSuffix) {
    CommandResult result = runCompare(resolveSteadyFixture(baselineSuffix), SLOW_SEARCH_FILE);
    assertThat(result.exitStatus()).isEqualTo(1);
    assertThat(getVerdictsByLabel(result))
        .containsEntry("Search again", "regressed")
        .containsEntry("Pay", "unchanged");
    assertThat(
            getVerdictsByLabel(runCompare(SLOW_SEARCH_FILE, resolveSteadyFixture(baselineSuffix))))
        .containsEntry("Search again", "improved");
  }

  @Test
  void computesSameMetricsFromSummaryAndResultFile() throws IOException {
    Path baseline =
        writeSummaryFile(STEADY_FILE, "--percentiles", "75", "--percentile-method", "bucket-mean");
    JsonNode expected = runCompare(STEADY_FILE, SLOW_SEARCH_FILE).parseJson();
    for (CommandResult result :
        List.of(
            runCompare(baseline, SLOW_SEARCH_FILE),
            runCompare(
                baseline, writeSummaryFile(SLOW_SEARCH_FILE, "--percentile-method", "jmeter")),
            CommandResult.runWithStdin(
                Files.readAllBytes(baseline),
                "compare",
                "-",
                SLOW_SEARCH_FILE,
                "--no-report",
                "--format=json"))) {
      assertThat(result.parseJson().get("labels")).isEqualTo(expected.get("labels"));
      assertThat(result.parseJson().get("total")).isEqualTo(expected.get("total"));
    }
  }

  @Test
  void readsVersion1Summary() {
    CommandResult result =
        runCompare(VERSION_1_SUMMARY_FILE, SLOW_SEARCH_FILE, "--include", "Search.*|Home");
    assertThat(getVerdictsByLabel(result))
        .containsExactly(
            Map.entry("Home", "unchanged"),
            Map.entry("Search again", "regressed"),
            Map.entry("Search, by \"name\"", "regressed"));
    assertThat(result.parseJson().at("/total/p50/baseline").asInt()).isPositive();
  }

  @Test
  void rejectsInvalidSummaryWithSingleLineError() throws IOException {
    String summaryJson = Files.readString(VERSION_1_SUMMARY_FILE);
    ObjectNode summaryWithoutBaseline = (ObjectNode) new ObjectMapper().readTree(summaryJson);
    summaryWithoutBaseline.remove("baseline");
    assertSummaryRejected("{\"name\": 1}", "not the summary.json");
    assertSummaryRejected("[{}]", "not the summary.json");
    assertSummaryRejected(
        runCompare(STEADY_FILE, SLOW_SEARCH_FILE).stdout(), "not the summary.json");
    assertSummaryRejected(summaryWithoutBaseline.toString(), "has no \"baseline\"");
    assertSummaryRejected(summaryJson.replace("\"schema\": 1", "\"schema\": 2"), "newer");
    assertSummaryRejected(summaryJson.replace("\"version\": 1", "\"version\": 2"), "newer");
    assertSummaryRejected(summaryJson.substring(0, summaryJson.length() - 200), "malformed");
    assertSummaryRejected(summaryJson.replaceFirst("\\*(\\d)", "*1$1"), "malformed");
  }

  @Test
  void appliesLabelFiltersToSummaryAndSkipsTotal() throws IOException {
    CommandResult result =
        runCompare(
            writeSummaryFile(STEADY_FILE), SLOW_SEARCH_FILE, "--exclude", "Search.*|Browse.*");
    assertThat(getVerdictsByLabel(result))
        .isEqualTo(
            getVerdictsByLabel(
                runCompare(STEADY_FILE, SLOW_SEARCH_FILE, "--exclude", "Search.*|Browse.*")));
    assertThat(result.exitStatus()).isZero();
    assertThat(result.parseJson().at("/total/verdict").asText()).isEqualTo("inconclusive");
    assertThat(result.stderr()).contains("The net total is not compared");
  }

  @Test
  void requiresSameFiltersForBothInputs() throws IOException {
    assertNoVerdict(
        runCompare(writeSummaryFile(STEADY_FILE), SLOW_SEARCH_FILE, "--from", "10s"),
        "cannot be applied");
    Path filteredSummary = writeSummaryFile(STEADY_FILE, "--from", "10s");
    assertNoVerdict(runCompare(filteredSummary, SLOW_SEARCH_FILE), "was created with --from 10s");
    assertThat(
            runCompare(filteredSummary, SLOW_SEARCH_FILE, "--from", "10000ms")
                .parseJson()
                .get("labels"))
        .isEqualTo(
            runCompare(STEADY_FILE, SLOW_SEARCH_FILE, "--from", "10s").parseJson().get("labels"));
  }

  @Test
  void returnsNoVerdictForMultipleRunsOrMalformedRows() throws IOException {
    Path twoRunsFile =
        writeResultsFile("twice", 60, i -> (i < 30 ? 1 : 2) + "730260012345,100,a,true");
    assertNoVerdict(runCompare(twoRunsFile, twoRunsFile), "2 runs");
    assertNoVerdict(
        runCompare(writeSummaryFile(twoRunsFile), twoRunsFile, "--run", "last"), "2 runs");
    assertThat(runCompare(twoRunsFile, twoRunsFile, "--run", "last").exitStatus()).isZero();

    Path malformedFile =
        writeResultsFile(
            "malformed", 60, i -> "1730260012345," + (i == 9 ? "x" : "100") + ",a,true");
    for (Path inputFile : List.of(malformedFile, writeSummaryFile(malformedFile))) {
      assertNoVerdict(runCompare(inputFile, inputFile), "--max-skipped 1");
      assertNoVerdict(runCompare(inputFile, inputFile, "--max-skipped", "0"), "--max-skipped 1");
      assertThat(runCompare(inputFile, inputFile, "--max-skipped", "1").exitStatus()).isZero();
    }
  }

  @Test
  void returnsNoVerdictWithoutCommonLabels() throws IOException {
    assertNoVerdict(
        runCompare(STEADY_FILE, writeResultsFile("other", 60, i -> "0,9,a,true")),
        "no label in common");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1730260012345"})
  void usesFileOrderWhenTimestampsAreMissingOrEqual(String timestamp) throws IOException {
    Path baseline =
        writeResultsFile("before", 200, i -> timestamp + "," + (100 + i % 7) + ",a,true");
    Path candidate =
        writeResultsFile("after", 200, i -> timestamp + "," + (150 + i % 7) + ",a,true");
    assertThat(getVerdictsByLabel(runCompare(baseline, candidate))).containsEntry("a", "regressed");
    assertThat(getVerdictsByLabel(runCompare(baseline, baseline))).containsEntry("a", "unchanged");
  }

  @Test
  void appliesToleranceOption() {
    assertThat(runCompare(STEADY_FILE, SLOW_SEARCH_FILE, "--tolerance", "60%").exitStatus())
        .isZero();
    assertThat(runCompare(STEADY_FILE, SLOW_SEARCH_FILE, "--tolerance", "1%,1s,1pp").exitStatus())
        .isZero();
    assertNoVerdict(
        runCompare(STEADY_FILE, SLOW_SEARCH_FILE, "--tolerance", "10"), "with their units");
  }

  @Test
  void preservesBaselineInOutputDirectory() throws IOException {
    Path baselineDirectory = tempDirectory.resolve("nightly");
    CommandResult.runCommand(
        writeResultsFile("small", 20, i -> "0,9,a,true"), "-o", baselineDirectory, "--charts=none");
    assertNoVerdict(
        CommandResult.runCommand(
            "compare", baselineDirectory, SLOW_SEARCH_FILE, "-o", baselineDirectory),
        "Specify another directory");
    assertThat(baselineDirectory.resolve("summary.json")).exists();
  }

  @Test
  void writesAllFormatsWithEscapedLabels() throws IOException {
    Path baseline = writeResultsFile("before", 60, i -> "0,100,=<script>a,true");
    Path candidate = writeResultsFile("after", 60, i -> "0,200,=<script>a,true");
    Path outputDirectory = tempDirectory.resolve("out");
    assertThat(
            CommandResult.runCommand("compare", baseline, candidate, "-o", outputDirectory)
                .exitStatus())
        .isEqualTo(1);
    assertThat(outputDirectory.resolve("index.html"))
        .content()
        .contains("&lt;script&gt;a")
        .doesNotContain("<script>");
    assertThat(outputDirectory.resolve("charts/change-p50.png")).isNotEmptyFile();
    assertThat(outputDirectory.resolve("data/percentiles-total.csv"))
        .content()
        .contains("Baseline,50,100", "Candidate,50,200");
    assertThat(outputDirectory.resolve("junit.xml"))
        .content()
        .contains("failures=\"2\"", "100 ms → 200 ms");
    assertThat(outputDirectory.resolve("summary.md"))
        .content()
        .contains("REGRESSED", "&lt;script&gt;a");
    assertThat(outputDirectory.resolve("comparison.csv"))
        .content()
        .contains("\n'=<script>a,request,regressed");
  }

  @Test
  void reportsNoVerdictInEveryFormatUnlessReasonIsAllowed() throws IOException {
    Path baseline =
        writeResultsFile("before", 200, i -> "0,100," + (i % 4 == 0 ? "b" : "a") + ",true");
    Path candidate = writeResultsFile("after", 200, i -> "0,100,a,true");
    Path outputDirectory = tempDirectory.resolve("out");
    CommandResult result =
        CommandResult.runCommand(
            "compare",
            baseline,
            candidate,
            "-o",
            outputDirectory,
            "--charts=none",
            "--format=json");
    assertNoVerdict(result, "--allow removed");
    assertThat(result.parseJson().get("verdict").isNull()).isTrue();
    assertThat(result.parseJson().get("reasons").toString()).isEqualTo("[\"removed\"]");
    assertThat(outputDirectory.resolve("junit.xml")).content().contains("errors=\"1\"");
    assertThat(outputDirectory.resolve("summary.md")).content().contains("NO VERDICT");
    assertThat(outputDirectory.resolve("index.html")).content().contains("NO VERDICT");
    assertThat(outputDirectory.resolve("charts")).doesNotExist();

    CommandResult allowedResult =
        runCompare(baseline, candidate, "--allow", "removed,inconclusive");
    assertThat(allowedResult.exitStatus()).isZero();
    assertThat(allowedResult.parseJson().get("problems")).isEmpty();
    assertNoVerdict(runCompare(baseline, candidate, "--allow", "all"), "load-mismatch");
  }

  private void assertSummaryRejected(String json, String expectedMessage) throws IOException {
    CommandResult result =
        runCompare(Files.writeString(tempDirectory.resolve("given.json"), json), SLOW_SEARCH_FILE);
    assertNoVerdict(result, expectedMessage);
    assertThat(result.stderr()).hasLineCount(1);
  }

  private static void assertNoVerdict(CommandResult result, String expectedMessage) {
    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stderr()).contains(expectedMessage);
  }

  private Path writeResultsFile(String baseName, int rowCount, IntFunction<String> rowFactory)
      throws IOException {
    return Files.writeString(
        tempDirectory.resolve(baseName + ".jtl"),
        IntStream.range(0, rowCount)
            .mapToObj(rowFactory)
            .collect(joining("\n", "timeStamp,elapsed,label,success\n", "\n")));
  }

  private Path writeSummaryFile(Object... args) throws IOException {
    return Files.writeString(
        Files.createTempFile(tempDirectory, "summary", ".json"),
        CommandResult.runAndParseSummary(args).toString());
  }

  private static Path resolveSteadyFixture(String fixtureSuffix) {
    return CommandResult.resolveFixture("recorded/steady-" + fixtureSuffix + ".jtl");
  }

  private static CommandResult runCompare(Object... args) {
    return CommandResult.runCommand(
        Stream.concat(Stream.of("compare", "--no-report", "--format=json"), Arrays.stream(args))
            .toArray());
  }

  private static Map<String, String> getVerdictsByLabel(CommandResult result) {
    Map<String, String> verdicts = new LinkedHashMap<>();
    for (JsonNode row : result.parseJson().get("labels")) {
      verdicts.put(row.get("label").asText(), row.get("verdict").asText());
    }
    return verdicts;
  }
}
