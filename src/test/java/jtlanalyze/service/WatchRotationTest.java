package jtlanalyze.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.gate.Gate;
import jtlanalyze.gate.GateParser;
import jtlanalyze.input.InputSource;
import jtlanalyze.live.CumulativeStatistics;
import jtlanalyze.live.Interval;
import jtlanalyze.model.EvaluationStatus;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replaces a tailed file while the service is idle, as log rotation does. */
class WatchRotationTest {
  private static final long START_MS = 1_730_260_000_000L;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "....., ....., 0, PASSED",
    "..x.., ....., 0, FAILED",
    "....., ..x.., 0, FAILED",
    "...xx, xx..., 4000, FAILED",
    "..xx., xx..., 4000, PASSED",
    "..?.., ....., 0, UNDECIDED",
    "..?.., ....., 4000, UNDECIDED"
  })
  void evaluatesGatesAcrossRotation(
      String firstOutcomes,
      String secondOutcomes,
      long minViolationMs,
      EvaluationStatus expectedStatus)
      throws IOException {
    Path file = Files.writeString(directory.resolve("results.jtl"), createCsv(firstOutcomes, 0));
    AnalysisConfiguration configuration = AnalysisConfiguration.createDefault(ZoneOffset.UTC);
    List<Gate> gates = List.of(new GateParser(configuration.settings()).parse("errors<1%"));
    WatchRequest request =
        new WatchRequest(
            List.of(InputSource.of(file)),
            configuration,
            gates,
            minViolationMs,
            1000,
            60_000,
            Long.MAX_VALUE);
    RotatingListener listener =
        new RotatingListener(file, createCsv(secondOutcomes, firstOutcomes.length()));

    try (ExecutionContext context = new ExecutionContext()) {
      WatchResult result =
          new WatchService(context, listener).tailInputs(request, () -> listener.hasRestarted);

      assertThat(result.gateEvaluation().status()).isEqualTo(expectedStatus);
    }
  }

  /** Creates one row per second: '.' succeeds, 'x' fails and '?' is malformed. */
  private static String createCsv(String outcomes, int firstSecond) {
    StringBuilder csv = new StringBuilder("timeStamp,elapsed,label,success\n");
    for (int i = 0; i < outcomes.length(); i++) {
      String successField =
          outcomes.charAt(i) == '?' ? "maybe" : Boolean.toString(outcomes.charAt(i) == '.');
      csv.append(START_MS + (firstSecond + i) * 1000L)
          .append(",10,Home,")
          .append(successField)
          .append('\n');
    }
    return csv.toString();
  }

  private static final class RotatingListener implements WatchListener {
    private final Path file;
    private final String newContent;
    private boolean hasRestarted;

    RotatingListener(Path file, String newContent) {
      this.file = file;
      this.newContent = newContent;
    }

    @Override
    public boolean onInterval(
        Interval interval, CumulativeStatistics cumulativeStatistics, boolean isLast) {
      return true;
    }

    @Override
    public void onEvent(WatchEvent event) {}

    @Override
    public void onIdle() {
      try {
        Files.writeString(file, newContent);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void onRestart() {
      hasRestarted = true;
    }
  }
}
