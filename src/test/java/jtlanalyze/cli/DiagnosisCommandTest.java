package jtlanalyze.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks the diagnosis keys of summary.json against the recorded rows. */
class DiagnosisCommandTest {
  private static final Path STEPPED_RUN = Path.of("samples/stepped/results.jtl");
  private static final String HEADER =
      "timeStamp,elapsed,label,threadName,allThreads,success,\"apiToken\"\n";

  @TempDir Path directory;

  @Test
  void reportsStepsAndCapacityOfRecordedRun() {
    JsonNode summary = CommandResult.runAndParseSummary(STEPPED_RUN, "--slo", "Search: p95<300ms");

    assertThat(
            summary
                .get("loadSteps")
                .valueStream()
                .map(step -> step.get("threads") + " " + step.get("sloPassed")))
        .containsExactly("10 true", "20 true", "30 true", "40 false", "50 false");
    assertThat(summary.at("/capacity/threads").asInt()).isEqualTo(30);
    assertThat(summary.at("/capacity/limitedBy").asText()).isEqualTo("slo");
  }

  @Test
  void reportsServerReadingsAmongRequests() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("mixed.jtl"),
            """
      timeStamp,elapsed,label,responseCode,responseMessage,threadName,success
      1730260000000,100,Home,200,OK,Users 1-1,true
      1730260001000,20000,db1 CPU,,,,true
      1730260002000,40000,db1 CPU,,,,true
      1730260003000,100,Home,200,OK,Users 1-1,true
      """);

    JsonNode summary = CommandResult.runAndParseSummary(file);

    assertThat(summary.at("/netTotal/count").asInt()).isEqualTo(2);
    assertThat(summary.at("/serverMetrics/0/name").asText()).isEqualTo("db1 CPU");
    assertThat(summary.at("/serverMetrics/0/mean").asDouble()).isEqualTo(30);
  }

  @Test
  void listsErrorsOfChildrenInTransactionDetails() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("checkout.jtl"),
            """
      timeStamp,elapsed,label,responseCode,responseMessage,threadName,success
      1730260000000,100,Pay,503,Unavailable,Users 1-1,false
      1730260000000,100,Checkout,,"Number of samples in transaction : 1, number of failing samples : 1",Users 1-1,false
      """);

    Path reportDirectory = directory.resolve("report");

    CommandResult.runCommand(file, "--charts", "none", "-o", reportDirectory);

    assertThat(reportDirectory.resolve("assets/labels/0.js")).content().contains("Pay: 503");
  }

  @ParameterizedTest
  @CsvSource({"1500, 1", "2500, 0"})
  void reportsChildrenOnlyIfMostTransactionsHaveAny(int childlessCount, int expectedChildCount)
      throws IOException {
    StringBuilder rows =
        new StringBuilder("timeStamp,elapsed,label,responseMessage,threadName,success\n");
    for (int i = 0; i < 20_000; i++) {
      long startMs = 1_730_260_000_000L + i * 100L;
      rows.append(startMs + ",10,Pay,OK,Users 1-" + (i < childlessCount ? 2 : 1) + ",true\n");
      rows.append(
          startMs
              + ",10,Checkout,\"Number of samples in transaction : 1, number of failing samples : 0\",Users 1-1,true\n");
    }

    JsonNode summary =
        CommandResult.runAndParseSummary(Files.writeString(directory.resolve("a.jtl"), rows));

    assertThat(summary.at("/labels/0/children").size()).isEqualTo(expectedChildCount);
  }

  @Test
  void locatesSlowestSamplesAndErrorsInTheFile() throws IOException {
    List<String> lines = Files.readAllLines(CommandResult.SHOP_SAMPLE_FILE);

    JsonNode summary = CommandResult.runAndParseSummary(CommandResult.SHOP_SAMPLE_FILE);

    assertThat(summary.get("slowestSamples"))
        .hasSize(10)
        .allSatisfy(
            sample ->
                assertThat(lines.get(sample.get("line").asInt() - 1))
                    .startsWith(
                        Instant.parse(sample.get("time").asText()).toEpochMilli()
                            + ","
                            + sample.get("elapsedMs")
                            + ",")
                    .contains("," + sample.get("thread").asText() + ","));
    assertThat(summary.at("/slowestSamples/0/elapsedMs")).isEqualTo(summary.at("/netTotal/maxMs"));
    assertThat(lines.get(summary.at("/errors/0/line").asInt() - 1)).contains(",503,");
  }

  @Test
  void findsTheSameChildrenInCsvAndXml() {
    List<JsonNode> children =
        CommandResult.runAndParseSummary(CommandResult.resolveFixture("recorded/forms-default.jtl"))
            .findValues("children");

    assertThat(children)
        .hasSize(2)
        .allMatch(childRows -> childRows.size() == 2)
        .isEqualTo(
            CommandResult.runAndParseSummary(CommandResult.resolveFixture("recorded/forms-xml.jtl"))
                .findValues("children"));
  }

  @Test
  void correctsPercentilesForTheTargetRate() {
    // Two threads at 10/s each send a request every 200 ms, so a 1,000 ms sample adds values of 800
    // to 200 ms.
    String csv =
        HEADER + "1730260000000,100,a,T 1-1,2,true,x\n1730260001000,1000,a,T 1-2,2,true,y\n";

    JsonNode result =
        StdinCommandRunner.runAndParseSummary(csv, "--target-rate", "10/s").at("/targetRates/0");

    assertThat(result.get("shortfallPercent").asDouble()).isCloseTo(90, within(1e-9));
    assertThat(result.at("/correctedPercentilesMs/p50").asInt()).isEqualTo(400);
  }

  @Test
  void distinguishesMaskedSecretValues() {
    String csv =
        HEADER
            + "1730260000000,100,a,T 1-1,2,true,first-secret\n1730260001000,5,a,T 1-2,2,true,second-secret\n";

    JsonNode summary = StdinCommandRunner.runAndParseSummary(csv, "--by", "apiToken");

    assertThat(summary.at("/breakdowns/apiToken")).hasSize(2);
    assertThat(summary.toString()).doesNotContain("-secret");
  }

  @Test
  void rejectsServerMetricsOutsideTheTest() throws IOException {
    Path metrics =
        Files.writeString(
            directory.resolve("cpu.csv"),
            "Time,cpu\n2027-01-08 10:36:30,5\n2027-01-08 10:39:00,7\n");

    CommandResult result =
        CommandResult.runCommand(STEPPED_RUN, "--no-report", "--metrics", metrics);

    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stderr()).contains("10:36:30 to 10:39:00", "12:36:25 to 12:39:05", "--zone");
    assertThat(
            CommandResult.runAndParseSummary(STEPPED_RUN, "--metrics", metrics, "--zone", "-02:00")
                .at("/serverMetrics/0/mean")
                .asInt())
        .isEqualTo(6);
  }
}
