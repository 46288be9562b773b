package jtlanalyze.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetadataOptionTest {
  private static final Path RESULTS_FILE =
      CommandResult.resolveFixture("inputs/one-to-hundred.jtl");

  @ParameterizedTest
  @ValueSource(strings = {"analyze", "compare", "batch", "trend"})
  void reportsMaskedEntriesInEveryFormat(String command, @TempDir Path directory)
      throws IOException {
    Path baseline = Files.copy(RESULTS_FILE, directory.resolve("a.jtl"));
    Path candidate =
        Files.copy(
            CommandResult.resolveFixture("recorded/end-timestamps.jtl"),
            directory.resolve("b.jtl"));
    List<Object> args =
        switch (command) {
          case "analyze" -> List.of(baseline);
          case "compare" -> List.of(command, baseline, candidate);
          default -> List.of(command, directory);
        };

    assertThat(runWithMetadata(args, "json").parseJson().get("meta"))
        .hasToString("{\"build\":\"a=123\",\"apiKey\":\"***\",\"url\":\"/x?token=***\"}");
    for (String format : List.of("text", "markdown", "html")) {
      assertThat(runWithMetadata(args, format).stdout())
          .contains("build: a=123")
          .doesNotContain("hunter2");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"build", "=123"})
  void rejectsEntryWithoutKeyOrValue(String entry) {
    CommandResult result = CommandResult.runCommand(RESULTS_FILE, "--no-report", "--meta", entry);

    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stderr()).contains("--meta");
  }

  private static CommandResult runWithMetadata(List<Object> commandArgs, String format) {
    List<Object> args = new ArrayList<>(commandArgs);
    args.addAll(
        List.of(
            "--no-report",
            "--charts=none",
            "--format=" + format,
            "--meta=build=a=123",
            "--meta=apiKey=hunter2",
            "--meta=url=/x?token=hunter2"));
    return CommandResult.runCommand(args.toArray());
  }
}
