package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static jtlanalyze.cli.WatchFixtures.HEADER;
import static jtlanalyze.cli.WatchFixtures.createRowsFromPattern;
import static jtlanalyze.cli.WatchFixtures.runWatch;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchCommandTest {
  @TempDir Path tempDirectory;

  @Test
  void printsOneLinePerIntervalThenLabelTable() {
    CommandResult result =
        runWatch(HEADER + createRowsFromPattern("Login", ". x"), "--zone=UTC|--percentiles=99");

    assertThat(result.stdout().replaceAll(" +", " ").lines())
        .startsWith(
            "03:46:40 2.0/s OK 2 Failed 0 Mean 10 Max 10 TP99 10 | cumulative Count 2 Failed 0 Mean 10 Max 10 TP99 10",
            "03:46:41 0.0/s no samples | cumulative Count 2 Failed 0 Mean 10 Max 10 TP99 10",
            "03:46:42 2.0/s OK 0 Failed 2 Mean 10 Max 10 TP99 10 | cumulative Count 4 Failed 2 Mean 10 Max 10 TP99 10")
        .anyMatch(line -> line.startsWith(" 1 Login 4 50.00%"));
  }

  @ParameterizedTest
  @CsvSource({"--zone=UTC, 2", "--population=jmeter, 2", "--population=net, 1"})
  void countsSubResultsInLinesByPopulation(String option, int expectedCount) {
    CommandResult result =
        runWatch(
            """
        timeStamp,elapsed,label,threadName,success
        1730260000100,20,Home,Users 1-1,true
        1730260000100,10,Home-0,Users 1-1,true
        """,
            option);

    assertThat(result.stdout().replaceAll(" +", " ").lines().findFirst().orElseThrow())
        .contains("OK " + expectedCount, "cumulative Count " + expectedCount);
  }

  @Test
  void rendersLiveTableAndRestoresTerminalState() throws IOException {
    Path file = tempDirectory.resolve("results.jtl");
    Files.writeString(file, HEADER + createRowsFromPattern("a\u001b]0;b", "....."));

    CommandResult result =
        CommandResult.runOnTerminal(100, "watch", file, "--idle-timeout", "500ms");

    assertThat(result.stdout())
        .startsWith("\u001b[?1049h")
        .containsSubsequence("This interval", "Σ Count", "\u001b[?7h\u001b[?1049l", "Labels")
        .doesNotContain("\u001b]");
  }

  @Test
  @Timeout(60)
  @DisabledOnOs(OS.WINDOWS)
  void printsFinalMetricsAndReturnsGateStatusOnSigterm() throws Exception {
    Path file = tempDirectory.resolve("results.jtl");
    Files.writeString(file, HEADER + createRowsFromPattern("a", ".....x") + "17302600");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "watch",
                file.toString(),
                "--gate=errors<1%")
            .redirectErrorStream(true)
            .start();
    try (BufferedReader outputReader = process.inputReader(UTF_8)) {
      assertThat(outputReader.readLine()).contains("cumulative");
      process.toHandle().destroy();

      assertThat(outputReader.lines().collect(joining("\n")))
          .containsPattern("Total +12 ")
          .contains("FAILED")
          .doesNotContain("malformed");
      assertThat(process.waitFor()).isEqualTo(1);
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void failsAfterIdleTimeoutWhenFileDoesNotExist() {
    CommandResult result =
        CommandResult.runCommand(
            "watch", tempDirectory.resolve("none.jtl"), "--idle-timeout", "200ms");

    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stderr()).contains("Waiting for", "never appeared");
  }

  @ParameterizedTest
  @CsvSource({
    "'elapsed\n5\n', --zone=UTC, no timestamps",
    "'elapsed\n5\n', --no-follow, no timestamps",
    "'timeStamp,elapsed\n', --zone=UTC, has no samples",
    "'timeStamp,elapsed\n1730260000000,5\n', --include=b, no samples match",
    "'<testResults>\n</testResults>\n', --zone=UTC, only CSV",
    "'', --for=3s, --for needs a rule",
    "'', --interval=0, 100ms or more",
    "'', --from=2m, Unknown option"
  })
  void rejectsUnsupportedInputOrOptionWithReason(
      String csv, String option, String expectedMessage) {
    CommandResult result = runWatch(csv, option);

    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stdout()).isEmpty();
    assertThat(result.stderr()).contains(expectedMessage);
  }
}
