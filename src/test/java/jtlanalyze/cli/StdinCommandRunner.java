package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Runs the program with CSV text on standard input and {@code --no-report}. */
final class StdinCommandRunner {
  private StdinCommandRunner() {}

  static CommandResult runCommand(String csv, Object... options) {
    Stream<Object> args = Stream.concat(Stream.of("-", "--no-report"), Arrays.stream(options));
    return CommandResult.runWithStdin(csv.getBytes(UTF_8), args.toArray());
  }

  /** Asserts exit status 0 and returns the JSON summary. */
  static JsonNode runAndParseSummary(String csv, Object... options) {
    CommandResult result =
        runCommand(
            csv, Stream.concat(Stream.of("--format=json"), Arrays.stream(options)).toArray());
    assertThat(result.exitStatus()).as(result.stderr()).isZero();
    return result.parseJson();
  }

  /** Asserts exit status 2, empty stdout and one or two lines on stderr. Returns stderr. */
  static String runExpectingError(String csv, Object... options) {
    CommandResult result = runCommand(csv, options);
    assertThat(result.exitStatus()).as(result.stderr()).isEqualTo(2);
    assertThat(result.stdout()).isEmpty();
    assertThat(result.stderr().lines()).hasSizeBetween(1, 2);
    return result.stderr();
  }

  /** Formats each row of the label table as "label kind count". */
  static List<String> formatLabelRows(JsonNode summary) {
    return summary
        .get("labels")
        .valueStream()
        .map(
            row ->
                row.get("label").asText() + " " + row.get("kind").asText() + " " + row.get("count"))
        .toList();
  }
}
