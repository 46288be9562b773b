package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Creates input for the watch command, runs it and parses its JSON Lines output. */
final class WatchFixtures {
  static final long START_MS = 1_730_260_000_000L;
  static final String HEADER = "timeStamp,elapsed,label,responseMessage,success\n";

  private WatchFixtures() {}

  /** Creates a row that starts {@code offsetMs} after {@link #START_MS}. */
  static String createRow(long offsetMs, int elapsedMs, String label, boolean isSuccess) {
    return (START_MS + offsetMs) + "," + elapsedMs + "," + label + ",OK," + isSuccess + "\n";
  }

  /**
   * Creates one second of input per character of {@code outcomePattern}: two successes for '.', two
   * failures for 'x' and no rows for a space.
   */
  static String createRowsFromPattern(String label, String outcomePattern) {
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < outcomePattern.length() * 2; i++) {
      char outcome = outcomePattern.charAt(i / 2);
      rows.append(outcome == ' ' ? "" : createRow(i * 500L, 10, label, outcome == '.'));
    }
    return rows.toString();
  }

  /** Runs watch with {@code csv} on standard input. {@code options} is delimited by '|'. */
  static CommandResult runWatch(String csv, String options) {
    return CommandResult.runWithStdin(
        csv.getBytes(UTF_8), (Object[]) ("watch|-|" + options).split("\\|", 0));
  }

  static List<JsonNode> parseJsonLines(CommandResult result) {
    return result.stdout().lines().map(line -> new CommandResult(0, line, "").parseJson()).toList();
  }

  static List<Integer> extractIntegers(CommandResult result, String jsonPointer) {
    return parseJsonLines(result).stream().map(line -> line.at(jsonPointer).asInt()).toList();
  }
}
