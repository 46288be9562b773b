package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jtlanalyze.cli.WatchFixtures.HEADER;
import static jtlanalyze.cli.WatchFixtures.createRow;
import static jtlanalyze.cli.WatchFixtures.createRowsFromPattern;
import static jtlanalyze.cli.WatchFixtures.extractIntegers;
import static jtlanalyze.cli.WatchFixtures.parseJsonLines;
import static jtlanalyze.cli.WatchFixtures.runWatch;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatchMetricsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "--apdex=100ms,200ms",
        "--no-subresults",
        "--include=Home.*|--percentile-method=jmeter",
        "--group=.*a.*=a|--exclude=Pay"
      })
  void reportsSameFinalMetricsAsAnalyzeCommand(String options) throws IOException {
    assertFinalMetricsMatchAnalysis(Files.readString(CommandResult.SHOP_SAMPLE_FILE), options);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--run-gap=20s", "--run-gap=20s|--include=a", "--thread-group=One"})
  void excludesGapsBetweenRunsFromRatesInAnyRowOrder(String options) {
    Random random = new Random(7);
    StringBuilder csv = new StringBuilder("timeStamp,elapsed,label,threadName,SampleCount\n");
    for (int i = 0; i < 150; i++) {
      csv.append(i == 9 ? 0 : WatchFixtures.START_MS + random.nextInt(2_000_000))
          .append(',')
          .append(random.nextInt(i % 30 == 0 ? 90_000 : 900))
          .append(random.nextBoolean() ? ",a," : ",/b?token=" + i + ",")
          .append(random.nextBoolean() ? "One 1-1," : "Two 2-1,")
          .append(1 + random.nextInt(3))
          .append('\n');
    }
    assertFinalMetricsMatchAnalysis(csv.toString(), options);
  }

  @Test
  void reclassifiesEarlierSamplesWhenLabelKindChanges() {
    String csv =
        HEADER
            + createRowsFromPattern("a-1", "..........")
            + createRow(11_000, 5, "a", true)
            + createRow(11_000, 5, "a-0", true);

    assertFinalMetricsMatchAnalysis(csv, "--zone=UTC");
    assertFinalMetricsMatchAnalysis(csv, "--no-subresults");
  }

  @Test
  void assignsSampleToIntervalByEndTime() {
    String csv =
        HEADER
            + createRow(0, 3999, "a", false)
            + createRow(0, 100, "a", true)
            + createRow(0, 300, "b", true);

    CommandResult result = runWatch(csv, "--format=json|--no-follow");

    assertThat(extractIntegers(result, "/total/count")).containsExactly(2, 0, 0, 1);
    assertThat(extractIntegers(result, "/cumulative/count")).containsExactly(2, 2, 2, 3);
    JsonNode firstInterval = parseJsonLines(result).get(0);
    assertThat(firstInterval.get("time").asText()).isEqualTo("2024-10-30T03:46:40Z");
    assertThat(firstInterval.at("/total/percentilesMs").toString())
        .isEqualTo("{\"p99\":300,\"p99.9\":300,\"p99.99\":300}");
    assertThat(firstInterval.get("labels").findValuesAsText("maxMs")).containsExactly("100", "300");
    assertThat(parseJsonLines(result).get(1).at("/total/meanMs").isNull()).isTrue();
    assertThat(parseJsonLines(runWatch(csv, "--format=json|--interval=2s")))
        .extracting(line -> line.at("/total/throughput").asDouble())
        .containsExactly(1.0, 0.5);
  }

  @Test
  void assignsShuffledRowsToCorrectIntervalsInReplay() {
    // The row count exceeds the capacity of one replay window.
    List<String> rows = new ArrayList<>();
    IntStream.range(0, 250_000).forEach(i -> rows.add(createRow(i / 5, 0, "a", true)));
    Collections.shuffle(rows, new Random(1));

    CommandResult result = runWatch(HEADER + String.join("", rows), "--format=json|--no-follow");

    assertThat(extractIntegers(result, "/total/count")).hasSize(50).containsOnly(5000);
    assertThat(extractIntegers(result, "/late")).containsOnly(0);
  }

  @Test
  void skipsAndReportsMultiYearIdleGap() {
    String csv =
        HEADER + createRowsFromPattern("a", ". .") + createRow(1_000_000_000_000L, 5, "a", true);

    CommandResult result = runWatch(csv, "--format=json|--no-follow");

    assertThat(extractIntegers(result, "/total/count")).containsExactly(2, 0, 2, 1);
    assertThat(result.stderr()).contains("No sample ended for 11,574d");
  }

  private static void assertFinalMetricsMatchAnalysis(String csv, String options) {
    String commonOptions = "--format=json|--no-report|--percentiles=50,99.9|" + options;
    JsonNode summary =
        CommandResult.runWithStdin(
                csv.getBytes(UTF_8), (Object[]) ("-|" + commonOptions).split("\\|", 0))
            .parseJson();
    // Only the analysis has a diagnosis.
    summary
        .get("labels")
        .forEach(label -> ((ObjectNode) label).remove(List.of("phasesMs", "children")));
    for (CommandResult result :
        List.of(
            runWatch(csv, commonOptions),
            runWatch(csv, commonOptions + "|--no-follow"),
            runWatchWithPartialReads(csv, commonOptions))) {
      assertThat(result.exitStatus()).as(result.stderr()).isZero();
      assertThat(result.stderr()).doesNotContain("malformed");
      List<JsonNode> lines = parseJsonLines(result);
      JsonNode lastInterval = lines.get(lines.size() - 1);
      assertThat(lastInterval.get("cumulative")).isEqualTo(summary.get("total"));
      assertThat(lastInterval.get("cumulativeNetTotal")).isEqualTo(summary.get("netTotal"));
      assertThat(lastInterval.get("cumulativeLabels")).isEqualTo(summary.get("labels"));
    }
  }

  /** Runs watch on a stream whose reads end at random byte offsets, including within rows. */
  private static CommandResult runWatchWithPartialReads(String csv, String options) {
    Random random = new Random(3);
    InputStream stdin =
        new ByteArrayInputStream(csv.getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] bytes, int offset, int length) {
            return super.read(
                bytes, offset, Math.min(length, 1 + random.nextInt(csv.length() / 200)));
          }
        };
    StringWriter stdout = new StringWriter();
    StringWriter stderr = new StringWriter();
    Console console = new Console(stdin, stdout, new PrintWriter(stderr, true), 0, 0, false);
    int exitStatus = Main.run(console, ("watch|-|" + options).split("\\|", 0));
    return new CommandResult(exitStatus, stdout.toString(), stderr.toString());
  }
}
