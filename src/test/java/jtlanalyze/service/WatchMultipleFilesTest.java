package jtlanalyze.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.gate.GateParser;
import jtlanalyze.input.InputSource;
import jtlanalyze.live.CumulativeStatistics;
import jtlanalyze.live.Interval;
import jtlanalyze.model.EvaluationStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class WatchMultipleFilesTest {
  private static final long START_MS = 1_730_260_000_000L;
  private static final long NO_TIMEOUT = Long.MAX_VALUE;

  @TempDir Path directory;

  private final List<Interval> intervals = new ArrayList<>();
  private final List<WatchEvent> events = new ArrayList<>();
  private Runnable firstIntervalAction = () -> {};

  @Test
  void mergesExistingRowsAsAReplayDoes() throws IOException {
    writeFile("a.jtl", ".".repeat(200), 0);
    writeFile("b.jtl", ".".repeat(100), 50);

    WatchResult result = tailFiles(0, NO_TIMEOUT, () -> true);
    List<Long> threadCounts = intervals.stream().map(Interval::threadCount).toList();
    intervals.clear();
    try (ExecutionContext context = new ExecutionContext()) {
      new WatchService(context, new RecordingListener())
          .replayInputs(createRequest(0, NO_TIMEOUT), ProgressListener.NONE);
    }

    assertThat(result.lateSampleCount()).isZero();
    assertThat(result.gateEvaluation().status()).isEqualTo(EvaluationStatus.PASSED);
    assertThat(threadCounts.subList(49, 51)).containsExactly(5L, 10L);
    assertThat(threadCounts.subList(149, 151)).containsExactly(10L, 5L);
    assertThat(intervals).extracting(Interval::threadCount).isEqualTo(threadCounts);
  }

  @Test
  void returnsNoVerdictIfFileIsNeverCreated() throws IOException {
    writeFile("a.jtl", ".....", 0);

    WatchResult result = tailFiles(0, 100, () -> false);

    assertThat(result.gateEvaluation().status()).isEqualTo(EvaluationStatus.UNDECIDED);
    assertThat(result.hasUnreadInput()).isTrue();
  }

  @Test
  void stopsAtAViolationWhileAFileIsAbsent() throws IOException {
    writeFile("a.jtl", "..xxxxxx", 0);

    assertThat(tailFiles(2000, NO_TIMEOUT, () -> false).gateEvaluation().status())
        .isEqualTo(EvaluationStatus.FAILED);
  }

  @ParameterizedTest
  @CsvSource({
    "......, ..,      6, 14, PASSED",
    "..x..., ..,      6, 14, FAILED",
    "..x..., '',      6, 12, FAILED",
    "......, '',      6, 12, PASSED",
    "..?..., ..,      6, 13, UNDECIDED",
    "......, .......x, 0, 14, FAILED",
    "......, ........, 0, 14, PASSED",
    "......, ..x....., 0, 14, UNDECIDED",
    "......, ..x,     0, 12, UNDECIDED"
  })
  void continuesAfterOneFileIsReplaced(
      String firstOutcomes,
      String secondOutcomes,
      int secondStartSecond,
      int expectedCount,
      EvaluationStatus expectedStatus)
      throws IOException {
    writeFile("a.jtl", "......", 0);
    Path file = writeFile("b.jtl", firstOutcomes, 0);
    Path replacement = writeFile("new.jtl", secondOutcomes, secondStartSecond);
    firstIntervalAction = () -> replaceFile(replacement, file);

    WatchResult result =
        tailFiles(
            0,
            NO_TIMEOUT,
            () -> events.stream().anyMatch(WatchEvent.InputReopened.class::isInstance));

    assertThat(result.gateEvaluation().status()).isEqualTo(expectedStatus);
    assertThat(result.statistics().computeTotal().getSampleCount()).isEqualTo(expectedCount);
  }

  @ParameterizedTest
  @CsvSource({"true, PASSED", "false, UNDECIDED"})
  void exemptsATruncatedLastRowOnlyAfterASignal(boolean hasSignal, EvaluationStatus expectedStatus)
      throws IOException {
    writeFile("a.jtl", "....", 0);
    Path file = writeFile("b.jtl", "....", 0);
    Files.writeString(file, Files.readString(file) + "17302600");

    assertThat(tailFiles(0, 100, () -> hasSignal).gateEvaluation().status())
        .isEqualTo(expectedStatus);
  }

  @Test
  void rejectsUnsupportedFileWithoutWaitingForOtherInputs() throws IOException {
    writeFile("a.jtl", "....", 0);
    Files.writeString(directory.resolve("b.jtl"), "user,city\nan,Hue\n".repeat(50));

    assertThatThrownBy(() -> tailFiles(0, NO_TIMEOUT, () -> false))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("b.jtl");
  }

  private WatchResult tailFiles(
      long minViolationMs, long idleTimeoutMs, BooleanSupplier stopRequested) {
    try (ExecutionContext context = new ExecutionContext()) {
      return new WatchService(context, new RecordingListener())
          .tailInputs(createRequest(minViolationMs, idleTimeoutMs), stopRequested);
    }
  }

  private WatchRequest createRequest(long minViolationMs, long idleTimeoutMs) {
    AnalysisConfiguration configuration = AnalysisConfiguration.createDefault(ZoneOffset.UTC);
    return new WatchRequest(
        List.of(
            InputSource.of(directory.resolve("a.jtl")), InputSource.of(directory.resolve("b.jtl"))),
        configuration,
        List.of(new GateParser(configuration.settings()).parse("errors<1%")),
        minViolationMs,
        1000,
        2000,
        idleTimeoutMs);
  }

  /** Writes one row of 5 threads per second: '.' succeeds, 'x' fails and '?' is malformed. */
  private Path writeFile(String fileName, String outcomes, int startSecond) throws IOException {
    StringBuilder csv = new StringBuilder("timeStamp,elapsed,label,allThreads,success\n");
    for (int i = 0; i < outcomes.length(); i++) {
      String successField =
          List.of("true", "false", "maybe").get(".x?".indexOf(outcomes.charAt(i)));
      csv.append(START_MS + (startSecond + i) * 1000L)
          .append(",10,Home,5,")
          .append(successField)
          .append('\n');
    }
    return Files.writeString(directory.resolve(fileName), csv);
  }

  private static void replaceFile(Path replacement, Path file) {
    try {
      Files.move(replacement, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class RecordingListener implements WatchListener {
    @Override
    public boolean onInterval(
        Interval interval, CumulativeStatistics cumulativeStatistics, boolean isLast) {
      if (intervals.isEmpty()) {
        firstIntervalAction.run();
      }
      return intervals.add(interval);
    }

    @Override
    public void onEvent(WatchEvent event) {
      events.add(event);
    }
  }
}
