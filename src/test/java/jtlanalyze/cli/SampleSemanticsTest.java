package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static jtlanalyze.input.jmeter.CsvFixtures.START_MS;
import static jtlanalyze.input.jmeter.CsvFixtures.createRow;
import static jtlanalyze.input.jmeter.CsvFixtures.createRows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleSemanticsTest {
  @TempDir Path tempDirectory;

  @Test
  void excludesTransactionsFromTotalsAndTruncatedTransactionsFromLabelRow() {
    String transactionRow =
        createRow(0, 900, "Buy")
            .replace(
                "OK", "\"Number of samples in transaction : 1, number of failing samples : 0\"");
    String truncatedTransactionRow = START_MS + ",7,Buy,200,,Users 1-1,,true,,0,0,5,5,null,0,0,0\n";

    JsonNode summary =
        StdinCommandRunner.runAndParseSummary(
            HEADER
                + truncatedTransactionRow
                + createRow(0, 30, "Buy")
                + transactionRow
                + transactionRow.replace(": 1,", ": 0,"));

    assertThat(StdinCommandRunner.formatLabelRows(summary))
        .containsExactlyInAnyOrder("Buy request 1", "Buy transaction 1");
    assertThat(summary.at("/total/count").asInt()).isEqualTo(2);
    assertThat(summary.at("/netTotal/count").asInt()).isEqualTo(1);
    assertThat(summary.get("cutOffTransactions").asInt()).isEqualTo(1);
  }

  @Test
  void trimsAndNormalizesLabels() {
    assertThat(
            StdinCommandRunner.formatLabelRows(
                StdinCommandRunner.runAndParseSummary(
                    HEADER + createRow(0, 1, "Caf\u00e9 ") + createRow(0, 1, " Cafe\u0301"))))
        .containsExactly("Café request 2");
  }

  @Test
  void sumsThreadCountsOfConcurrentFiles() throws IOException {
    Path firstFile = writeFile("a.jtl", HEADER + createRows(1000));

    assertThat(
            CommandResult.runAndParseSummary(
                    firstFile, writeFile("b.jtl", HEADER + createRows(1000)))
                .get("peakThreads")
                .asInt())
        .isEqualTo(10);
  }

  @Test
  void treatsConsecutiveFilesAsOneLoadGenerator() throws IOException {
    Path firstFile = writeFile("a.jtl", HEADER + createRows(1050));
    Path secondFile =
        writeFile(
            "b.jtl", HEADER + createRows(1000, i -> createRow(10_500 + i * 10L, 100, "Home")));

    assertThat(CommandResult.runAndParseSummary(firstFile, secondFile).get("peakThreads").asInt())
        .isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({
    "10.0.0.1-Users, 10.0.0.2-Users, 10",
    "gen1:1099-Users, gen2:1099-Users, 10",
    "worker-1-Users, worker-2-Users, 10"
  })
  void sumsThreadCountsOfWorkersNamedInThreadName(
      String firstThreadPrefix, String secondThreadPrefix, int expectedPeakThreads) {
    String csv =
        HEADER
            + createRows(300).replace("Users", firstThreadPrefix)
            + createRows(300).replace("Users", secondThreadPrefix);

    assertThat(StdinCommandRunner.runAndParseSummary(csv).get("peakThreads").asInt())
        .isEqualTo(expectedPeakThreads);
  }

  @Test
  void rejectsDuplicateInputFile() {
    CommandResult result =
        CommandResult.runCommand(
            CommandResult.SHOP_SAMPLE_FILE, "./" + CommandResult.SHOP_SAMPLE_FILE, "--no-report");

    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stderr()).contains("twice");
  }

  @Test
  void masksSecretsInAllReportFiles() throws IOException {
    String rows =
        (createRow(0, 1, "/in?token=hunter2")
                + createRow(10, 1, "Home", "sent to /out?api_key=hunter2"))
            .replace("shop.example/", "shop.example/hunter2")
            .replace("\n", ",hunter2\n");
    Path resultsFile = writeFile("a.jtl", HEADER.replace("\n", ",\"user\"\n") + rows);

    CommandResult result =
        CommandResult.runCommand(resultsFile, "-o", tempDirectory.resolve("report"));

    assertThat(result.stdout() + result.stderr())
        .contains("/in?token=***")
        .doesNotContain("hunter2");
    try (Stream<Path> files = Files.walk(tempDirectory.resolve("report"))) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(
              file -> assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("hunter2"));
    }
  }

  private Path writeFile(String fileName, String text) throws IOException {
    return Files.writeString(tempDirectory.resolve(fileName), text);
  }
}
