package jtlanalyze.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchTrendTest {
  @TempDir Path tempDirectory;

  @Test
  void reportsDriftThatNoConsecutiveComparisonShows() throws IOException {
    CommandResult result = runBatch(100, 106, 112, 119, 126, 134, 142, 150);
    assertThat(result.exitStatus()).isZero();
    assertThat(result.parseJson().get("files").findValuesAsText("trend"))
        .doesNotContain("regressed");
    assertThat(result.parseJson().at("/histories/0/verdict").asText()).isEqualTo("regressed");
    assertThat(tempDirectory.resolve("out/index.html"))
        .content()
        .contains("href=\"trends/1/index.html\"");
    assertThat(tempDirectory.resolve("out/trends/1/index.html"))
        .content()
        .contains("href=\"../../reports/7-jtl/index.html\"");
    assertThat(tempDirectory.resolve("out/trends/1/junit.xml")).doesNotExist();
  }

  @Test
  void marksRegressedRunOnItsOwnPage() throws IOException {
    assertThat(runBatch(100, 200).exitStatus()).isZero();
    Path reports = tempDirectory.resolve("out/reports");
    assertThat(reports.resolve("0-jtl/index.html"))
        .content()
        .contains("No anomaly")
        .doesNotContain("REGRESSED");
    assertThat(reports.resolve("1-jtl/index.html"))
        .content()
        .contains("REGRESSED", "href=\"../../index.html\"", "href=\"comparison/index.html\"")
        .doesNotContain("No anomaly");
    assertThat(reports.resolve("1-jtl/comparison/index.html"))
        .content()
        .contains("100 ms", "200 ms");
    assertThat(reports.resolve("1-jtl/comparison/junit.xml")).doesNotExist();
  }

  private CommandResult runBatch(int... elapsedMsByDay) throws IOException {
    Path runDirectory = Files.createDirectory(tempDirectory.resolve("runs"));
    for (int day = 0; day < elapsedMsByDay.length; day++) {
      StringBuilder rows = new StringBuilder("timeStamp,elapsed,label,success\n");
      for (int i = 0; i < 600; i++) {
        rows.append(1_730_260_000_000L + day * 86_400_000L + i * 200L)
            .append(',')
            .append(elapsedMsByDay[day])
            .append(",Home,true\n");
      }
      Files.writeString(runDirectory.resolve(day + ".jtl"), rows);
    }
    return CommandResult.runCommand(
        "batch",
        runDirectory,
        "-o",
        tempDirectory.resolve("out"),
        "--charts=none",
        "--format=json");
  }
}
