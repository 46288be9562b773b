package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests the options, exit statuses and outputs of gates. The package {@code gate} tests the rules.
 */
class GatesTest {
  /** Requests of 10, 20, 30, 100 and 900 ms within two seconds; the fastest failed. */
  private static final String RESULTS_CSV =
      """
      timeStamp,elapsed,label,success,responseMessage
      1730260564000,10,Login,false,Busy
      1730260564100,30,Login,true,OK
      1730260564200,100,Step 1: pay #2,true,OK
      1730260564300,20,/api/items/,true,OK
      1730260565100,900,/api/users,true,OK
      1730260564000,2000,Checkout,true,"Number of samples in transaction : 2, number of failing samples : 0"
      """;

  @TempDir Path tempDirectory;

  @Test
  void rejectsInvalidRuleBeforeReadingInput() {
    CommandResult result =
        CommandResult.runCommand("absent.jtl", "--no-report", "--gate", "p95<500");
    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stderr()).contains("p95<500").doesNotContain("absent");
  }

  @Test
  void combinesRuleFileWithRuleOptions() throws IOException {
    Path rulesFile =
        Files.writeString(tempDirectory.resolve("gates.txt"), "p95<1s\nStep 1: pay #2: max<1s\n");

    assertThat(
            runAnalysis(RESULTS_CSV, "--gates", rulesFile, "--gate", "count>0")
                .parseJson()
                .findValuesAsText("rule"))
        .containsExactly("count>0", "p95<1s", "Step 1: pay #2: max<1s");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      one-to-hundred.jtl   | Logn: p99<1s  | The nearest is "Login"
      appended-runs.jtl    | p95<1s        | --run
      word-for-elapsed.jtl | p95<1s        | --max-skipped 1
      """)
  void writesReportWithNoVerdictWhenRuleCannotBeEvaluated(
      String fileName, String rule, String expectedMessage) throws Exception {
    CommandResult result =
        CommandResult.runCommand(
            CommandResult.resolveFixture("inputs/" + fileName),
            "--gate",
            rule,
            "-o",
            tempDirectory,
            "--charts",
            "none");

    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stderr()).contains(expectedMessage);
    assertThat(tempDirectory.resolve("summary.md")).content(UTF_8).contains("NO VERDICT");
    assertThat(evaluateJunitXpath("/testsuites/@errors")).isEqualTo("1");
    assertThat(evaluateJunitXpath("//error")).contains(expectedMessage);
  }

  @ParameterizedTest
  @CsvSource({
    "appended-runs.jtl, --run=last",
    "word-for-elapsed.jtl, --max-skipped=1",
    "truncated-last-row.jtl, --max-skipped=1"
  })
  void passesWhenDataQualityIssueIsAccepted(String fileName, String option) {
    assertThat(
            CommandResult.runAndParseSummary(
                    CommandResult.resolveFixture("inputs/" + fileName), "--gate", "p95<1s", option)
                .get("verdict")
                .asText())
        .isEqualTo("passed");
  }

  @ParameterizedTest
  @CsvSource({
    "errors<1, --include=Nothing",
    "Login: errors<1, --exclude=Login",
    "Login: errors<1, --from=1s",
    "/Log.*/: count<9, --from=1s"
  })
  void returnsNoVerdictWhenFilterExcludesAllSamples(String rule, String filterOption) {
    assertThat(runAnalysis(RESULTS_CSV, "--gate", rule, filterOption).exitStatus()).isEqualTo(2);
  }

  @Test
  void writesVerdictFirstAndOneJunitCasePerRuleAndLabel() throws Exception {
    CommandResult result =
        CommandResult.runWithStdin(
            RESULTS_CSV.getBytes(UTF_8),
            "-",
            "-o",
            tempDirectory,
            "--charts",
            "none",
            "--gate",
            "*: max<1s",
            "--gate",
            "count>1",
            "--gate",
            "count>1");

    assertThat(result.exitStatus()).isEqualTo(1);
    for (String fileName : List.of("report.txt", "summary.md", "index.html")) {
      assertThat(tempDirectory.resolve(fileName))
          .content(UTF_8)
          .containsSubsequence("FAILED: 1 of 7 checks", "2000 ms", "All requests");
    }
    assertThat(evaluateJunitXpath("count(//testcase[not(@name = preceding::testcase/@name)])"))
        .isEqualTo("7");
    assertThat(evaluateJunitXpath("/testsuites/@failures")).isEqualTo("1");
    assertThat(evaluateJunitXpath("//failure"))
        .isEqualTo("Checkout [tx]: Max is 2000 ms; the rule is *: max<1s");
  }

  @Test
  void limitsMarkdownSummaryToPullRequestCommentSize() {
    String specialCharacters = "@<".repeat(150);
    String rows =
        IntStream.range(0, 500)
            .mapToObj(
                i ->
                    "5,"
                        + i
                        + specialCharacters
                        + ",false,"
                        + i
                        + specialCharacters
                        + ",g"
                        + i
                        + specialCharacters
                        + " 1-1\n")
            .collect(joining());
    List<String> args =
        new ArrayList<>(
            List.of("-", "--no-report", "--format", "markdown", "--gate", "*: errors<1"));
    IntStream.range(0, 100).forEach(i -> args.add("--gate=" + specialCharacters + i + ": max<1s"));

    CommandResult result =
        CommandResult.runWithStdin(
            ("elapsed,label,success,responseCode,threadName\n" + rows).getBytes(UTF_8),
            args.toArray());

    assertThat(result.stdout())
        .hasSizeLessThan(65_536)
        .contains("NO VERDICT", "| Total | 500 |", " more");
  }

  private static CommandResult runAnalysis(String csv, Object... options) {
    return CommandResult.runWithStdin(
        csv.getBytes(UTF_8),
        Stream.concat(Stream.of("-", "--no-report", "--format", "json"), Arrays.stream(options))
            .toArray());
  }

  private String evaluateJunitXpath(String xpath) throws Exception {
    return XPathFactory.newDefaultInstance()
        .newXPath()
        .evaluate(
            xpath,
            DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(tempDirectory.resolve("junit.xml").toFile()));
  }
}
