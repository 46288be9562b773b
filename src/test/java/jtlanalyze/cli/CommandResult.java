package jtlanalyze.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** The exit status and output of one in-process invocation of the program. */
public record CommandResult(int exitStatus, String stdout, String stderr) {
  public static final Path SHOP_SAMPLE_FILE = Path.of("samples/shop.jtl");

  public static CommandResult runCommand(Object... args) {
    return runWithStdin(new byte[0], args);
  }

  static CommandResult runWithStdin(byte[] stdin, Object... args) {
    return runMain(new ByteArrayInputStream(stdin), 0, args);
  }

  static CommandResult runOnTerminal(int terminalColumns, Object... args) {
    return runMain(InputStream.nullInputStream(), terminalColumns, args);
  }

  /** Runs with {@code --no-report}, asserts exit status 0 and returns the JSON summary. */
  static JsonNode runAndParseSummary(Object... args) {
    CommandResult result =
        runCommand(
            Stream.concat(Arrays.stream(args), Stream.of("--no-report", "--format", "json"))
                .toArray());
    assertThat(result.exitStatus).as(result.stderr).isZero();
    return result.parseJson();
  }

  public static Path resolveFixture(String relativePath) {
    return Path.of("src/test/resources").resolve(relativePath);
  }

  JsonNode parseJson() {
    try {
      return new ObjectMapper().readTree(stdout);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static CommandResult runMain(InputStream stdin, int terminalColumns, Object... args) {
    StringWriter stdout = new StringWriter();
    StringWriter stderr = new StringWriter();
    Console console =
        new Console(stdin, stdout, new PrintWriter(stderr, true), terminalColumns, 0, false);
    int exitStatus =
        Main.run(console, Arrays.stream(args).map(Object::toString).toArray(String[]::new));
    return new CommandResult(exitStatus, stdout.toString(), stderr.toString());
  }
}
