package jtlanalyze.cli;

import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static jtlanalyze.input.jmeter.CsvFixtures.createRow;
import static jtlanalyze.input.jmeter.CsvFixtures.createRows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  @Test
  void rejectsTooManyLabelsUnlessGrouped() {
    String csv =
        "elapsed,label\n" + createRows(250_001, i -> "1,/item/" + i + "\n") + "1,/new\n1,/new-0\n";

    assertThat(StdinCommandRunner.runExpectingError(csv)).contains("250,000", "--group");
    assertThat(
            StdinCommandRunner.formatLabelRows(
                StdinCommandRunner.runAndParseSummary(csv, "--group", "/item/\\d+=/item")))
        .containsExactly("/item request 250001", "/new request 1", "/new-0 subResult 1");
  }

  @Test
  void aggregatesDistinctErrorsBeyondTenThousand() {
    String csv = "elapsed,responseCode,success\n" + createRows(10_500, i -> "1,E" + i + ",false\n");

    JsonNode errors = StdinCommandRunner.runAndParseSummary(csv).get("errors");

    assertThat(errors).hasSize(10_001);
    assertThat(errors.get(0).get("error").asText()).isEqualTo("(other errors)");
    assertThat(errors.get(0).get("count").asInt()).isEqualTo(500);
  }

  @Test
  void computesExactMetricsForWeekLongRunWithMultiDaySample() {
    String csv =
        HEADER
            + createRows(7 * 24 * 60, i -> createRow(i * 60_000L, 10, "Home"))
            + createRow(0, 259_200_001, "Home");

    JsonNode summary = StdinCommandRunner.runAndParseSummary(csv);

    assertThat(summary.get("runs")).hasSize(1);
    assertThat(summary.at("/total/maxMs").asInt()).isEqualTo(259_200_001);
    assertThat(summary.at("/total/percentilesMs/p99").asInt()).isEqualTo(10);
  }

  @ParameterizedTest
  @CsvSource({
    "100, 10, , 0",
    "100, 11, , 2",
    "2000, 20, , 0",
    "2000, 21, , 2",
    "3, 2, , 0",
    "3, 3, , 2",
    "3, 30, 30, 0",
    "100, 1, 0, 2",
    "80, 20, 20%, 0",
    "80, 21, 20%, 2"
  })
  void acceptsMalformedRowsUpToLimit(
      int validRowCount, int malformedRowCount, String maxSkipped, int expectedExitStatus) {
    String csv = HEADER + createRows(validRowCount) + "malformed,row\n".repeat(malformedRowCount);

    CommandResult result =
        maxSkipped == null
            ? StdinCommandRunner.runCommand(csv)
            : StdinCommandRunner.runCommand(csv, "--max-skipped", maxSkipped);

    assertThat(result.exitStatus()).isEqualTo(expectedExitStatus);
    assertThat(result.stderr()).contains("line " + (validRowCount + 2));
    assertThat(expectedExitStatus == 0 ? result.stdout() : result.stderr())
        .contains(expectedExitStatus == 0 ? "malformed row" : "--max-skipped " + malformedRowCount);
  }
}
