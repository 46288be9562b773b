package jtlanalyze.browser;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.cli.CommandResult;

/** Writes each report of the browser tests on first use. */
record ReportFixtures(Path directory) {
  /** 2023-11-14 10:00:00 UTC. */
  static final long START_MS = 1_699_956_000_000L;

  /**
   * Writes the report of {@code pagePath}: "NAME/index.html" for a report directory, or "NAME.html"
   * for a self-contained page.
   */
  Path writeReport(String pagePath) {
    Path page = directory.resolve(pagePath);
    if (Files.exists(page)) {
      return page;
    }
    String name = pagePath.replaceFirst("[/.].*", "");
    boolean isSelfContained = !pagePath.contains("/");
    List<Object> args = new ArrayList<>(createArguments(name));
    args.addAll(List.of("--zone", "UTC"));
    args.addAll(
        isSelfContained
            ? List.of("--no-report", "--format", "html")
            : List.of("-o", directory.resolve(name)));
    CommandResult result = CommandResult.runCommand(args.toArray());
    assertThat(result.exitStatus()).as(result.stderr()).isLessThan(2);
    return isSelfContained ? writeFile(pagePath, result.stdout()) : page;
  }

  private List<Object> createArguments(String name) {
    return switch (name) {
      case "shop" ->
          List.of(
              CommandResult.SHOP_SAMPLE_FILE,
              "--gate",
              "p95<500ms",
              "--gate",
              "/Search.*/: errors<5%");
      case "markup" -> List.of(CommandResult.resolveFixture("inputs/markup-labels.jtl"));
      case "many" ->
          List.of(
              writeRows(
                  "many.jtl",
                  "elapsed,label,success,responseCode",
                  250,
                  i -> i + ",page " + i + ",false,E" + i));
      case "long" ->
          List.of(
              writeTwoHourRun(),
              "--charts",
              "percentiles-over-time,total-per-second,response-time-over-time,response-time-heatmap,response-time-distribution");
      case "comparison" ->
          List.of(
              "compare",
              writeSteadyRun("baseline.jtl", 0, 25, 180, 20),
              writeSteadyRun("candidate.jtl", 1, 185, 3246, 900));
      case "batch", "trend" -> {
        IntStream.range(0, 5)
            .forEach(day -> writeSteadyRun("history/day-" + day + ".jtl", day, 100 + day, 200));
        yield List.of(name, directory.resolve("history"), "--chart-size", "400x200");
      }
      default -> throw new IllegalArgumentException("unknown report " + name);
    };
  }

  /**
   * Writes two requests per second: "Pay" takes 808 and 809 ms alternately, and "Home" 100 ms,
   * except for 700 ms in second 3,600. The thread count is 1 plus the elapsed minutes.
   */
  private Path writeTwoHourRun() {
    return writeRows(
        "long.jtl",
        "timeStamp,elapsed,label,success,allThreads",
        2 * 7200,
        i -> {
          int second = i / 2;
          String sample =
              i % 2 == 0 ? (808 + second % 2) + ",Pay" : (second == 3600 ? 700 : 100) + ",Home";
          return (START_MS + second * 1000L) + "," + sample + ",true," + (1 + second / 60);
        });
  }

  /** Writes a run with one label per element of {@code elapsedMs}. */
  private Path writeSteadyRun(String fileName, int dayIndex, int... elapsedMs) {
    return writeRows(
        fileName,
        "timeStamp,elapsed,label,success",
        1500,
        i ->
            (START_MS + dayIndex * 86_400_000L + 100L * i)
                + ","
                + elapsedMs[i % elapsedMs.length]
                + ",page "
                + i % elapsedMs.length
                + ",true");
  }

  private Path writeRows(
      String fileName, String header, int rowCount, IntFunction<String> rowFormatter) {
    return writeFile(
        fileName,
        Stream.concat(Stream.of(header), IntStream.range(0, rowCount).mapToObj(rowFormatter))
            .collect(joining("\n", "", "\n")));
  }

  private Path writeFile(String fileName, String content) {
    try {
      Files.createDirectories(directory.resolve(fileName).getParent());
      return Files.writeString(directory.resolve(fileName), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
