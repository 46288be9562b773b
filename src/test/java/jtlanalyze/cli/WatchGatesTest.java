package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jtlanalyze.cli.WatchFixtures.HEADER;
import static jtlanalyze.cli.WatchFixtures.createRow;
import static jtlanalyze.cli.WatchFixtures.createRowsFromPattern;
import static jtlanalyze.cli.WatchFixtures.parseJsonLines;
import static jtlanalyze.cli.WatchFixtures.runWatch;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import org.apache.commons.io.output.BrokenWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchGatesTest {
  @ParameterizedTest
  @CsvSource({
    "'..xx.xx..', errors<1%, 0",
    "'..xxx....', errors<1%, 1",
    "'......xxx', errors<1%, 1",
    "'..x x....', errors<1%, 1",
    "'..x    ..', errors<1%, 0",
    "'..xxx....', *: errors<1%, 1",
    "'..   ....', throughput>1, 1",
    "'..   ....', a: throughput>1, 1",
    "'..  .  ..', throughput>1, 0",
    "'.........', b: errors<1%, 2",
    "'xxxxxxxxx', ok.p95<1s, 2"
  })
  void failsRuleWhenViolationReachesRequiredDuration(
      String outcomePattern, String rule, int expectedExitStatus) {
    String csv = HEADER + createRowsFromPattern("a", outcomePattern);

    assertThat(runWatch(csv, "--for=3s|--gate=" + rule).exitStatus()).isEqualTo(expectedExitStatus);
    assertThat(runWatch(csv, "--for=3s|--no-follow|--gate=" + rule).exitStatus())
        .isEqualTo(expectedExitStatus);
  }

  @Test
  void stopsAtIntervalWhereGateFails() {
    CommandResult result =
        runWatch(
            HEADER + createRowsFromPattern("a", ".xxx......"),
            "--format=json|--gate=errors<1%|--for=2s");

    assertThat(parseJsonLines(result)).hasSize(3);
    assertThat(parseJsonLines(result).get(2).at("/cumulativeLabels/0/failures").asInt())
        .isEqualTo(4);
    assertThat(result.stderr()).contains("FAILED: 'errors<1%' failed for 2s");
  }

  @Test
  void tracksViolationPeriodsPerLabel() {
    String csv =
        HEADER + createRowsFromPattern("a", "xx..xx") + createRowsFromPattern("b", "..xx..");

    assertThat(runWatch(csv, "--no-follow|--gate=*: errors<1%|--for=3s").exitStatus()).isZero();
  }

  @Test
  void resetsViolationPeriodAtGapBetweenRuns() {
    String csv = HEADER + createRowsFromPattern("a", "..x") + createRow(86_400_000, 5, "a", false);

    assertThat(runWatch(csv, "--gate=errors<1%|--for=3s").exitStatus()).isZero();
    assertThat(runWatch(csv, "--gate=errors<99%").stderr()).contains("no verdict", "2 runs");
  }

  @Test
  void excludesSubResultsFromNetTotal() {
    String csv = HEADER + createRowsFromPattern("a", "xxxx") + createRowsFromPattern("a-0", "....");

    assertThat(runWatch(csv, "--gate=errors<60%|--for=2s").exitStatus()).isOne();
  }

  @Test
  void evaluatesEntireTestWithoutForOption() {
    String csv = HEADER + createRowsFromPattern("a", "xxx.......");

    assertThat(runWatch(csv, "--gate=errors<31%").exitStatus()).isZero();
    assertThat(runWatch(csv, "--gate=errors<30%").exitStatus()).isEqualTo(1);
    assertThat(runWatch(csv, "--gate=b: errors<30%").stderr()).contains("no label matches");
  }

  @Test
  void returnsNoVerdictForMalformedOrTruncatedRow() {
    String csv = HEADER + createRowsFromPattern("a", "....");
    String gateOptions = "--gate=errors<1%|--for=2s";

    assertThat(runWatch(csv + "junk\n" + createRow(5000, 5, "a", true), gateOptions).exitStatus())
        .isEqualTo(2);
    CommandResult truncatedResult = runWatch(csv + "17302600", gateOptions);
    assertThat(truncatedResult.exitStatus()).isEqualTo(2);
    assertThat(truncatedResult.stderr()).contains("--max-skipped 1");
  }

  @ParameterizedTest
  @CsvSource({"--zone=UTC, 0", "--gate=errors<1%, 1"})
  void exitsWithoutMessageOnClosedPipeAndStillFailsGate(String option, int expectedExitStatus) {
    byte[] csv = (HEADER + createRowsFromPattern("a", ".......x")).getBytes(UTF_8);
    StringWriter stderr = new StringWriter();
    Writer closedWriter = new BrokenWriter(() -> new IOException("Broken pipe"));
    Console console =
        new Console(
            new ByteArrayInputStream(csv),
            closedWriter,
            new PrintWriter(stderr, true),
            0,
            0,
            false);

    assertThat(Main.run(console, "watch", "-", option)).isEqualTo(expectedExitStatus);
    assertThat(stderr.toString()).isEmpty();
  }
}
