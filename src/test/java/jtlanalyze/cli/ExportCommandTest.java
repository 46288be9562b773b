package jtlanalyze.cli;

import static jtlanalyze.cli.CommandResult.SHOP_SAMPLE_FILE;
import static jtlanalyze.cli.CommandResult.runCommand;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportCommandTest {
  @Test
  void exportsTheRowsThatAnAnalysisSelects(@TempDir Path directory) {
    Path file = directory.resolve("filtered.jtl");
    assertThat(
            runCommand("export", SHOP_SAMPLE_FILE, "--from", "30s", "--no-subresults", "-o", file)
                .exitStatus())
        .isZero();
    assertThat(CommandResult.runAndParseSummary(file).required("total"))
        .isEqualTo(
            CommandResult.runAndParseSummary(SHOP_SAMPLE_FILE, "--from", "30s", "--no-subresults")
                .required("total"));
  }

  @Test
  void writesNoRowsToATerminal() {
    CommandResult result = CommandResult.runOnTerminal(80, "export", SHOP_SAMPLE_FILE);
    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stdout()).isEmpty();
  }

  @Test
  void rejectsFormatWithoutInterval() {
    assertThat(runCommand("export", SHOP_SAMPLE_FILE, "--format", "json").exitStatus())
        .isEqualTo(2);
  }
}
