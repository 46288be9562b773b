package jtlanalyze.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrendCommandTest {
  @TempDir Path tempDirectory;

  @Test
  void readsSummariesReportDirectoriesAndResultFilesInTimeOrder() throws IOException {
    Path history = tempDirectory.resolve("history");
    for (int day = 0; day < 6; day++) {
      Path resultFile = writeRun("history/" + (9 - day) + ".jtl", day, day < 4 ? 100 : 200);
      if (day == 4) {
        CommandResult.runCommand(resultFile, "--charts=none", "-o", history.resolve("night #4"));
      } else if (day % 2 == 1) {
        Files.writeString(
            history.resolve(day + ".json"),
            CommandResult.runAndParseSummary(resultFile).toString());
        Files.delete(resultFile);
      }
    }
    Files.writeString(history.resolve("package.json"), "{}");
    Path output = tempDirectory.resolve("out");
    CommandResult result =
        CommandResult.runCommand("trend", history, "-o", output, "--format=json");

    assertThat(result.exitStatus()).isEqualTo(1);
    JsonNode json = result.parseJson();
    assertThat(json.get("runs"))
        .extracting(
            run -> history.relativize(Path.of(run.get("file").asText())).getName(0).toString())
        .containsExactly("9.jtl", "1.json", "7.jtl", "3.json", "night #4", "5.json");
    assertThat(json.get("skipped")).hasSize(1);
    assertThat(json.at("/labels/0/changes/0/runIndex").asInt()).isEqualTo(4);
    assertThat(json.at("/labels/0/changes/0/changePercent").asDouble())
        .isCloseTo(100, within(0.01));
    assertThat(output.resolve("index.html"))
        .content()
        .contains("href=\"../history/night%20%234/index.html\"", "&lt;b&gt;")
        .doesNotContain("=<b>");
    assertThat(output.resolve("charts/times-1.png")).isNotEmptyFile();
    assertThat(output.resolve("junit.xml"))
        .content()
        .contains("failures=\"2\"", "step at night #4");
    assertThat(output.resolve("trend.csv"))
        .content()
        .contains("\n'=<b>,request,regressed,p50,100,200,100,");
    assertThat(runTrend(history, "--since", history.resolve("night #4")).exitStatus()).isZero();
    assertThat(runTrend(history, "--tolerance", "150%").exitStatus()).isZero();
    assertThat(runTrend(history, "--since", "missing.json").exitStatus()).isEqualTo(2);
    assertThat(runTrend(history, "--from", "1s").stderr()).contains("cannot be applied");
  }

  @Test
  void returnsNoVerdictForMalformedRowsOnlyInLatestRun() throws IOException {
    for (int day = 0; day < 6; day++) {
      writeRun(day + ".jtl", day, 100);
    }
    Files.writeString(tempDirectory.resolve("5.jtl"), "1,x,a,true\n", StandardOpenOption.APPEND);
    assertThat(runTrend(tempDirectory, "--allow", "inconclusive").exitStatus()).isEqualTo(2);
    assertThat(runTrend(tempDirectory, "--max-skipped", "1").exitStatus()).isZero();
    writeRun("6.jtl", 6, 100);
    CommandResult result = runTrend(tempDirectory);
    assertThat(result.exitStatus()).isZero();
    assertThat(result.parseJson().at("/skipped/0/file").asText()).endsWith("5.jtl");
  }

  @ParameterizedTest
  @CsvSource({
    "new.json, '{\"schema\": 1, \"net'",
    "new.json, ''",
    "new.jtl, ''",
    "new.jtl.gz, Not Found"
  })
  void returnsNoVerdictForUnreadableRun(String fileName, String content) throws IOException {
    for (int day = 0; day < 5; day++) {
      writeRun(day + ".jtl", day, 100);
    }
    Files.writeString(tempDirectory.resolve(fileName), content);
    CommandResult result = runTrend(tempDirectory);
    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.parseJson().at("/problems/0").asText()).contains(fileName);
  }

  @Test
  void readsVersion1Summary() {
    CommandResult result =
        runTrend(
            CommandResult.resolveFixture("baselines/version-1.json"),
            CommandResult.resolveFixture("recorded/steady-b.jtl"),
            "--include",
            "Search.*|Home",
            "--allow",
            "inconclusive");
    assertThat(result.exitStatus()).isZero();
    assertThat(result.parseJson().get("runs")).hasSize(2);
    assertThat(result.parseJson().get("verdict").asText()).isEqualTo("inconclusive");
  }

  private Path writeRun(String relativePath, int day, int elapsedMs) throws IOException {
    Path file = tempDirectory.resolve(relativePath);
    Files.createDirectories(file.getParent());
    return Files.writeString(
        file,
        IntStream.range(0, 50)
            .mapToObj(
                i ->
                    (1_730_260_000_000L + day * 86_400_000L + i * 1000L)
                        + ","
                        + elapsedMs
                        + ",=<b>,true\n")
            .collect(joining("", "timeStamp,elapsed,label,success\n", "")));
  }

  private static CommandResult runTrend(Object... args) {
    return CommandResult.runCommand(
        Stream.concat(Stream.of("trend", "--no-report", "--format=json"), Arrays.stream(args))
            .toArray());
  }
}
