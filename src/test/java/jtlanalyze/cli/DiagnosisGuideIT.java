package jtlanalyze.cli;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands of docs/diagnosis.md. */
class DiagnosisGuideIT {
  private static final String PROGRAM_PREFIX = "./jtl-analyze ";
  private static final Pattern ARGUMENT_PATTERN = Pattern.compile("'([^']*)'|\\S+");

  static Stream<String> listCommands() throws IOException {
    return Files.readAllLines(Path.of("docs/diagnosis.md")).stream()
        .filter(line -> line.startsWith(PROGRAM_PREFIX))
        .map(line -> line.substring(PROGRAM_PREFIX.length()));
  }

  @ParameterizedTest
  @MethodSource("listCommands")
  void writesReportWithoutErrors(String command, @TempDir Path directory) {
    Stream<String> arguments =
        ARGUMENT_PATTERN
            .matcher(command)
            .results()
            .map(match -> requireNonNullElse(match.group(1), match.group()));

    CommandResult result =
        CommandResult.runCommand(
            Stream.concat(arguments, Stream.of("-o", directory.toString())).toArray());

    assertThat(result.exitStatus()).as(result.stderr()).isZero();
    assertThat(directory.resolve("index.html")).isNotEmptyFile();
  }
}
