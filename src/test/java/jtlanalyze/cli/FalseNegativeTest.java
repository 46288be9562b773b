package jtlanalyze.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests for problems that a mean or a significance test alone would not detect. */
class FalseNegativeTest {
  private static final IntFunction<String> HEALTHY_ROW_FACTORY =
      i -> createRow(i, 100 + i % 17, "Home", true);

  @TempDir Path tempDirectory;

  @Test
  void detectsRegressionAtEndOfRun() throws IOException {
    Path slowFile =
        writeResultsFile(
            "slow",
            i -> i < 4500 ? HEALTHY_ROW_FACTORY.apply(i) : createRow(i, 30_000, "Home", true));
    Path failingFile =
        writeResultsFile(
            "failing",
            i -> i < 4750 ? HEALTHY_ROW_FACTORY.apply(i) : createRow(i, 100, "Home", false));
    assertThat(compareWithBaseline(slowFile).exitStatus()).isEqualTo(1);
    assertThat(compareWithBaseline(failingFile).exitStatus()).isEqualTo(1);
  }

  @Test
  void reportsInconclusiveWhenFewRequestsAreCompared() throws IOException {
    CommandResult result =
        compareWithBaseline(
            writeResultsFile(
                "renamed",
                i -> i % 4 == 0 ? HEALTHY_ROW_FACTORY.apply(i) : createRow(i, 9000, "New", true)));
    assertThat(result.exitStatus()).isEqualTo(2);
  }

  @Test
  void reportsInfrequentLabelThatAlwaysFails() throws IOException {
    Path resultsFile =
        writeResultsFile(
            "pay",
            i -> i % 250 == 0 ? createRow(i, 100, "Pay", false) : HEALTHY_ROW_FACTORY.apply(i));
    assertThat(CommandResult.runAndParseSummary(resultsFile).get("findings").toString())
        .contains("failed in 20 of 20")
        .doesNotContain("healthy");
    assertThat(compareWithBaseline(resultsFile).stderr()).contains("\"Pay\"", "mostly failed");
  }

  @Test
  void returnsNoVerdictWhenWatchedTestIsShorterThanRuleDuration() throws IOException {
    Path resultsFile = writeResultsFile("short", i -> createRow(i, 100, "Home", false));
    assertThat(
            CommandResult.runCommand(
                    "watch", resultsFile, "--no-follow", "--gate", "errors<5%", "--for", "1h")
                .exitStatus())
        .isEqualTo(2);
  }

  @Test
  void returnsNoVerdictWhenWatchedFailuresHaveNoTimestamp() throws IOException {
    Path resultsFile =
        writeResultsFile(
            "untimestamped",
            i -> i % 2 == 0 ? HEALTHY_ROW_FACTORY.apply(i) : "0,100,Home,Error,false,5\n");
    assertThat(watchErrorRate(resultsFile).exitStatus()).isEqualTo(2);
    assertThat(watchErrorRate(writeResultsFile("healthy", HEALTHY_ROW_FACTORY)).exitStatus())
        .isZero();
  }

  @Test
  void returnsNoVerdictWhenWatchedStreamLosesSuccessColumn() throws IOException {
    Path resultsFile =
        writeResultsFile(
            "concatenated",
            i ->
                i < 2500
                    ? HEALTHY_ROW_FACTORY.apply(i)
                    : (i == 2500 ? "timeStamp,elapsed,label,responseMessage,allThreads\n" : "")
                        + HEALTHY_ROW_FACTORY.apply(i).replace(",true", ""));
    assertThat(
            CommandResult.runCommand(
                    "watch",
                    resultsFile,
                    "--idle-timeout",
                    "100ms",
                    "--gate",
                    "errors<5%",
                    "--for",
                    "10s")
                .exitStatus())
        .isEqualTo(2);
  }

  @Test
  void returnsNoVerdictWhenSomeXmlSamplesHaveNoOutcome() throws IOException {
    Path resultsFile =
        Files.writeString(
            tempDirectory.resolve("mixed.jtl"),
            """
        <testResults version="1.2">
        <httpSample t="50" ts="1730260564000" lb="Home" rc="200" s="true"/>
        <httpSample t="50" ts="1730260565000" lb="Home" rc="500"/>
        </testResults>
        """);
    assertThat(
            CommandResult.runCommand(resultsFile, "--no-report", "--gate", "errors==0")
                .exitStatus())
        .isEqualTo(2);
    assertThat(
            CommandResult.runCommand(resultsFile, "--no-report", "--gate", "max<1s").exitStatus())
        .isZero();
  }

  private static CommandResult watchErrorRate(Path resultsFile) {
    return CommandResult.runCommand(
        "watch", resultsFile, "--no-follow", "--gate", "errors<5%", "--for", "10s");
  }

  private CommandResult compareWithBaseline(Path candidateFile) throws IOException {
    return CommandResult.runCommand(
        "compare", writeResultsFile("baseline", HEALTHY_ROW_FACTORY), candidateFile, "--no-report");
  }

  private Path writeResultsFile(String baseName, IntFunction<String> rowFactory)
      throws IOException {
    String header = "timeStamp,elapsed,label,responseMessage,success,allThreads\n";
    return Files.writeString(
        tempDirectory.resolve(baseName + ".jtl"),
        IntStream.range(0, 5000).mapToObj(rowFactory).collect(joining("", header, "")));
  }

  private static String createRow(int rowIndex, int elapsedMs, String label, boolean isSuccess) {
    return (1_730_260_564_000L + rowIndex * 20L)
        + ","
        + elapsedMs
        + ","
        + label
        + ",OK,"
        + isSuccess
        + ",5\n";
  }
}
