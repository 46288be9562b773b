package jtlanalyze.cli;

import static java.util.Objects.requireNonNullElse;
import static jtlanalyze.cli.CommandResult.SHOP_SAMPLE_FILE;
import static jtlanalyze.cli.CommandResult.runCommand;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests phase rules, warnings and the label table options through each command that has them. */
class RuleOptionsTest {
  private static final String CSV =
      """
      timeStamp,elapsed,label,success,Latency,Connect
      1730260000000,100,Login,true,60,10
      1730260001000,200,Login,true,80,30
      1730260002000,50,Login,false,0,50
      1730260003000,400,Script,true,0,0
      """;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "connect.mean<20ms, 22.5, failed",
    "connect.p75<=30ms, 30, passed",
    "Login: ok.connect.max<40ms, 30, passed",
    "Login: ok.latency.mean<70ms, 70, failed",
    "*: latency.max<1s, 80, passed",
    "Script: latency.max<1s, , undecided"
  })
  void evaluatesPhaseRule(String rule, Double expectedValue, String expectedVerdict) {
    JsonNode summary =
        StdinCommandRunner.runCommand(CSV, "--format", "json", "--gate", rule).parseJson();
    assertThat(summary.get("gates")).hasSize(1);
    assertThat(summary.at("/gates/0/actual").asDouble())
        .isEqualTo(requireNonNullElse(expectedValue, 0.0));
    assertThat(summary.get("verdict").asText()).isEqualTo(expectedVerdict);
  }

  @Test
  void returnsNoVerdictOnPhaseWithoutColumnOrInWatch() {
    CommandResult result =
        StdinCommandRunner.runCommand(
            CSV.replace("Connect", "IdleTime"), "--gate", "connect.p95<1s");
    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stderr()).contains("Connect column");
    CommandResult watchResult = WatchFixtures.runWatch(CSV, "--gate|connect.p95<1s");
    assertThat(watchResult.exitStatus()).isEqualTo(2);
    assertThat(watchResult.stdout()).contains("NO VERDICT");
  }

  @Test
  void evaluatesPhaseRuleInBatch() throws IOException {
    Files.writeString(directory.resolve("a.jtl"), CSV);
    assertThat(
            runCommand("batch", directory, "--no-report", "--gate", "connect.max<50ms")
                .exitStatus())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"watch", "batch"})
  void rejectsUnitlessTimeBeforeReading(String command) {
    assertThat(
            runCommand(command, directory.resolve("absent.jtl"), "--gate", "Login: p95<500")
                .stderr())
        .contains("needs a unit");
  }

  @ParameterizedTest
  @CsvSource({
    "pool_queue_depth: mean<3, 30",
    "pool_queue_depth: mean<5, 40",
    "latency.p95<250ms, 30"
  })
  void limitsCapacityByServerMetricOrPhase(String rule, int expectedThreadCount) {
    assertThat(
            CommandResult.runAndParseSummary(
                    "samples/stepped/results.jtl",
                    "--metrics",
                    "samples/stepped/prometheus.json",
                    "--slo",
                    rule)
                .at("/capacity/threads")
                .asInt())
        .isEqualTo(expectedThreadCount);
  }

  @Test
  void reportsWarningsWithoutVerdictOrJunitFailure() throws IOException {
    CommandResult result =
        runCommand(
            SHOP_SAMPLE_FILE,
            "-o",
            directory,
            "--charts",
            "none",
            "--format",
            "json",
            "--warn",
            "p95<1ms",
            "--warn",
            "Absent: p95<1s");
    assertThat(result.exitStatus()).isZero();
    assertThat(result.parseJson().get("verdict").isNull()).isTrue();
    assertThat(result.parseJson().get("gates").findValuesAsText("level"))
        .containsExactly("warning", "warning");
    assertThat(Files.readString(directory.resolve("junit.xml")))
        .contains("failures=\"0\" errors=\"0\" skipped=\"2\"");
    for (String fileName : List.of("report.txt", "summary.md", "index.html")) {
      assertThat(Files.readString(directory.resolve(fileName))).contains("Absent: p95");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', 0",
    "--gate max<1s, 0",
    "--gate max<1s --for 1s, 0",
    "--gate max<1ms --for 1s, 1"
  })
  void reportsWarningsInWatchWithoutChangingExitStatus(String gateOptions, int expectedExitStatus) {
    CommandResult result =
        WatchFixtures.runWatch(
            CSV, ("--warn p50<2ms --warn cpu:max<80 " + gateOptions).replace(' ', '|'));
    assertThat(result.exitStatus()).isEqualTo(expectedExitStatus);
    assertThat(result.stdout() + result.stderr()).containsPattern("warning +p50<2ms");
  }

  @Test
  void reportsWarningsInBatchWithoutChangingExitStatus() throws IOException {
    Files.writeString(directory.resolve("a.jtl"), CSV);
    CommandResult result =
        runCommand(
            "batch", directory, "--no-report", "--warn", "p50<2ms", "--warn", "Absent: p50<2ms");
    assertThat(result.exitStatus()).isZero();
    assertThat(result.stdout()).contains("a.jtl: p50<2ms").doesNotContain("Failed gates");
  }

  @Test
  void sortsJsonAndCsvLabels() {
    assertThat(
            StdinCommandRunner.runAndParseSummary(CSV, "--sort", "mean")
                .get("labels")
                .findValuesAsText("label"))
        .containsExactly("Script", "Login");
    assertThat(StdinCommandRunner.runCommand(CSV, "--sort", "mean", "--format", "csv").stdout())
        .containsSubsequence("Script", "Login");
    assertThat(
            StdinCommandRunner.runCommand(
                    CSV.replace("Login", "Zone"), "--sort", "connect.max", "--format", "csv")
                .stdout())
        .containsSubsequence("Zone", "Script");
  }

  @Test
  void writesLabelDetailsInTableOrder() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("a.jtl"),
            "elapsed,label,success,responseCode\n10,A,false,501\n90,B,false,502\n");
    runCommand(file, "-o", directory.resolve("out"), "--charts", "none", "--sort", "max");
    assertThat(directory.resolve("out/assets/labels/0.js"))
        .content()
        .containsSubsequence("502", "501");
  }

  @Test
  void storesCompleteBaselineDespiteOnly() {
    JsonNode summary =
        CommandResult.runAndParseSummary(
            SHOP_SAMPLE_FILE, "--only", "transactions", "--sort", "p95");
    assertThat(summary.get("labels").valueStream().map(row -> row.get("kind").asText()))
        .containsOnly("transaction");
    assertThat(summary.required("baseline"))
        .isEqualTo(CommandResult.runAndParseSummary(SHOP_SAMPLE_FILE).get("baseline"));
  }
}
