package jtlanalyze.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CdsTrainingRunIT {
  /** The launcher discards the output, so a rejected command would only slow down later runs. */
  @Test
  void completesEveryCommand(@TempDir Path directory) throws IOException {
    assertThat(CdsTrainingRun.runCommands(directory))
        .isNotEmpty()
        .allSatisfy(status -> assertThat(status).isLessThan(ExitStatus.USER_ERROR));
  }
}
