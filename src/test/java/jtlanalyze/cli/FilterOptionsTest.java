package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static jtlanalyze.input.jmeter.CsvFixtures.createRow;
import static jtlanalyze.input.jmeter.CsvFixtures.createRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterOptionsTest {
  /** 100 samples, one per second from 03:56:00 UTC. The elapsed time in ms is the row index. */
  private static final String ONE_SAMPLE_PER_SECOND_CSV =
      HEADER + createRows(100, i -> createRow(i * 1000L, i, "Home"));

  private static final String MIXED_LABELS_CSV =
      HEADER
          + createRow(0, 30, "Home")
          + createRow(0, 10, "Home-0")
          + createRow(10, 20, "Home-1")
          + createRow(40, 5, "/item?id=1").replace("Users", "Buyers")
          + createRow(50, 5, "/item?id=22").replace("Users", "Buyers");

  private static final String TWO_RUNS_CSV =
      ONE_SAMPLE_PER_SECOND_CSV
          + createRows(10, i -> createRow(3_600_000 + i * 1000L, 500, "Home"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--include Home | Home request 1",
        "--include Home-1 --include Home | Home request 1;Home-1 subResult 1",
        "--include Home.* --exclude Home(-0)? | Home-1 subResult 1",
        "--no-subresults --thread-group Users | Home request 1",
        "--thread-group Buy.* --group /item\\?id=\\d+=/item?id=N | /item?id=N request 2",
        "--group /(\\w+)\\?.*=$1s --include items | items request 2",
        "--group auto --thread-group Buyers | /item?id={id} request 2",
        "--group auto --group .*=22=last --thread-group Buyers | /item?id={id} request 1;last request 1",
        "--where elapsed=20 --where url=.*shop.* | Home-1 subResult 1",
        "--where threadName!=Users.* --where label!=.*=1 | /item?id=22 request 1"
      })
  void filtersLabelsByFullMatchAndPreservesKind(String options, String expectedLabels) {
    JsonNode summary =
        StdinCommandRunner.runAndParseSummary(MIXED_LABELS_CSV, (Object[]) options.split(" "));

    assertThat(StdinCommandRunner.formatLabelRows(summary))
        .containsExactly(expectedLabels.split(";"));
  }

  @ParameterizedTest
  @CsvSource({
    "--from=90s, 90, 99",
    "--to=10s, 0, 10",
    "--from=-5s, 95, 99",
    "--to=-1m, 0, 39",
    "--from=2024-10-30 05:57:00, 60, 99",
    "--to=2024-10-30T03:56:20Z, 0, 20"
  })
  void filtersSamplesByStartTime(String option, int expectedMinMs, int expectedMaxMs) {
    JsonNode total =
        StdinCommandRunner.runAndParseSummary(ONE_SAMPLE_PER_SECOND_CSV, option, "--zone", "+02:00")
            .get("total");

    assertThat(total.get("minMs").asInt()).isEqualTo(expectedMinMs);
    assertThat(total.get("maxMs").asInt()).isEqualTo(expectedMaxMs);
  }

  @Test
  void usesErrorMessageFromSelectedSample() {
    String csv =
        "elapsed,label,responseCode,success,failureMessage\n"
            + "900,Other,200,false,took 900 ms\n"
            + "600,Home,200,false,took 600 ms\n";
    CommandResult result =
        CommandResult.runWithStdin(
            csv.getBytes(UTF_8), "-", "--include", "Home", "--no-report", "--format", "json");
    assertThat(result.parseJson().at("/errors/0/error").asText()).isEqualTo("took 600 ms");
  }

  @Test
  void listsActiveFiltersInReports() {
    Object[] filterOptions = {"--exclude", "Cart", "--from", "10s"};

    assertThat(StdinCommandRunner.runCommand(ONE_SAMPLE_PER_SECOND_CSV, filterOptions).stdout())
        .contains("--exclude Cart", "--from 10s");
    assertThat(
            StdinCommandRunner.runAndParseSummary(ONE_SAMPLE_PER_SECOND_CSV, filterOptions)
                .get("filters"))
        .map(JsonNode::asText)
        .containsExactly("--exclude Cart", "--from 10s");
  }

  @Test
  void masksConditionOnSecretColumn() {
    String csv = "elapsed,\"sessionToken\"\n5,hunter2\n7,other\n";

    JsonNode summary =
        StdinCommandRunner.runAndParseSummary(csv, "--where", "sessionToken=hunter2");

    assertThat(summary.at("/total/maxMs").asInt()).isEqualTo(5);
    assertThat(summary.get("filters"))
        .map(JsonNode::asText)
        .containsExactly("--where sessionToken=***");
    assertThat(StdinCommandRunner.runExpectingError(csv, "--where", "sessionToken=hunter2("))
        .doesNotContain("hunter2");
  }

  @Test
  void filtersXmlByUrlAndSampleVariable() {
    String xml =
        "<testResults version=\"1.2\">"
            + createRows(
                6,
                i ->
                    "<httpSample t=\"%d\" tenant=\"t%d\"><java.net.URL>/p/%d</java.net.URL></httpSample>"
                        .formatted(i, i % 2, i % 3))
            + "</testResults>";

    JsonNode total =
        StdinCommandRunner.runAndParseSummary(xml, "--where=url=/p/2", "--where=tenant=t1")
            .get("total");

    assertThat(total.get("minMs").asInt()).isEqualTo(5);
    assertThat(StdinCommandRunner.runExpectingError(xml, "--where=region!=eu"))
        .contains("\"region\"", "tenant");
  }

  @ParameterizedTest
  @CsvSource({"-, region", "-, Hostname", "watch -, region", "watch -, Hostname"})
  void listsColumnsWhenConditionNamesUnknownColumn(String command, String columnName) {
    byte[] csv = "timeStamp,elapsed,\"tenant\"\n1730260560000,5,acme\n".getBytes(UTF_8);

    CommandResult result =
        CommandResult.runWithStdin(
            csv, (Object[]) (command + " --where=" + columnName + "!=x").split(" "));

    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stderr()).contains(columnName, "timeStamp, elapsed, tenant, file, generator");
  }

  @ParameterizedTest
  @CsvSource({"/item/, 30, true", "/item/, 10, false", "Step, 30, false"})
  void suggestsAutomaticGroupingForManyLabelsWithIds(
      String prefix, int labelCount, boolean isExpected) {
    String csv = HEADER + createRows(labelCount, i -> createRow(i, 5, prefix + i));

    assertThat(
            StdinCommandRunner.runAndParseSummary(csv)
                .get("warnings")
                .toString()
                .contains("--group auto"))
        .isEqualTo(isExpected);
  }

  @Test
  void listsAvailableValuesWhenFilterMatchesNothing() {
    assertThat(StdinCommandRunner.runExpectingError(MIXED_LABELS_CSV, "--include", "Hom"))
        .contains("whole name", "\"Home\"");
    assertThat(StdinCommandRunner.runExpectingError(MIXED_LABELS_CSV, "--thread-group", "x"))
        .contains("\"Buyers\", \"Users\"");
    assertThat(
            StdinCommandRunner.runExpectingError(
                ONE_SAMPLE_PER_SECOND_CSV, "--from", "1h", "--zone", "UTC"))
        .contains("03:56:00", "03:57:39");
    assertThat(StdinCommandRunner.runExpectingError(TWO_RUNS_CSV, "--run", "3")).contains("2 runs");
  }

  @Test
  void excludesGapBetweenRunsFromRatesUnlessRunsAreMerged() {
    JsonNode separateRunsSummary = StdinCommandRunner.runAndParseSummary(TWO_RUNS_CSV);

    assertThat(separateRunsSummary.get("runs"))
        .map(runNode -> runNode.get("count").asInt())
        .containsExactly(100, 10);
    assertThat(separateRunsSummary.at("/total/throughput").asDouble())
        .isCloseTo(110 / (99.099 + 9.5), within(1e-3));
    for (String option : List.of("--run=all", "--run-gap=2h")) {
      assertThat(
              StdinCommandRunner.runAndParseSummary(TWO_RUNS_CSV, option)
                  .at("/total/throughput")
                  .asDouble())
          .isCloseTo(110 / 3609.5, within(1e-3));
    }
  }

  @Test
  void resolvesTimeOffsetsRelativeToSelectedRun() {
    assertThat(
            StdinCommandRunner.runAndParseSummary(TWO_RUNS_CSV, "--run=2", "--from=4s")
                .at("/total/count")
                .asInt())
        .isEqualTo(6);
    assertThat(
            StdinCommandRunner.runAndParseSummary(TWO_RUNS_CSV, "--run=1", "--from=-5s")
                .at("/total/count")
                .asInt())
        .isEqualTo(5);
  }

  @Test
  void reportsShortIdleGapWithStartTime() {
    CommandResult result =
        StdinCommandRunner.runCommand(
            HEADER + createRow(0, 1000, "Home") + createRow(46_000, 10, "Home"), "--zone", "UTC");

    assertThat(result.stderr()).contains("45s from 2024-10-30 03:56:01");
  }

  @Test
  void appliesEndTimestampAndZoneOptions() {
    String csv = "timeStamp,elapsed\n2024/10/30 12:00:05,2000\n";

    assertThat(
            StdinCommandRunner.runAndParseSummary(csv, "--timestamps=end", "--zone=Asia/Tokyo")
                .get("start")
                .asText())
        .isEqualTo("2024-10-30T03:00:03Z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--include=(",
        "--group=x",
        "--where=label",
        "--where=!=x",
        "--where=label=(",
        "--from=noon",
        "--run=0",
        "--zone=Mars",
        "--encoding=x",
        "--columns=label",
        "--max-skipped=some"
      })
  void namesOptionInInvalidValueError(String option) {
    assertThat(StdinCommandRunner.runExpectingError(ONE_SAMPLE_PER_SECOND_CSV, option))
        .contains(option.split("=")[0] + " takes");
  }
}
