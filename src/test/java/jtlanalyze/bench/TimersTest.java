package jtlanalyze.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimersTest {
  private final AtomicLong clockNanos = new AtomicLong();
  private final Timers timers = new Timers(clockNanos::get);

  @Test
  void writesAccumulatedTimingsAsTree(@TempDir Path tempDirectory) throws IOException {
    try (var request = timers.start("request")) {
      for (int durationMicros = 1; durationMicros <= 100; durationMicros++) {
        timers.start("query");
        clockNanos.addAndGet(durationMicros * 1000L);
        timers.end("query");
      }
      timers.run("render", () -> clockNanos.addAndGet(1500));
    }
    timers.start("query");
    timers.write(tempDirectory.resolve("t.txt"));

    assertThat(Files.readString(tempDirectory.resolve("t.txt")))
        .isEqualTo(
            """
              Section (times in µs)  Count  Total   Mean   TP50   TP90   TP99    Max
              request                    1  5,052  5,052  5,052  5,052  5,052  5,052
                query                  100  5,050   50.5     50     90     99    100
                render                   1    1.5    1.5    1.5    1.5    1.5    1.5
              query                      0      0      -      -      -      -      -
            """);
  }

  @Test
  void recordsMultiDayDurations() {
    for (int durationHours : new int[] {2, 30, 100}) {
      timers.run("soak", () -> clockNanos.addAndGet(Duration.ofHours(durationHours).toNanos()));
    }
    Timing soakTiming = timers.timings().get(0);
    assertThat(soakTiming.totalMicros()).isEqualTo(132 * 3600e6);
    assertThat(soakTiming.p50Micros() / 3600e6).isCloseTo(30, within(0.015));
  }

  @Test
  void countsConcurrentExecutionsUnderSharedParent() throws InterruptedException {
    try (var parent = timers.start("parent")) {
      Runnable action =
          () -> IntStream.range(0, 20_000).forEach(i -> parent.start("child").close());
      List<Thread> threads = Stream.generate(() -> new Thread(action)).limit(4).toList();
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
    }
    assertThat(formatSectionCounts()).containsExactly("parent 1", "parent/child 80000");
  }

  @Test
  void recordsTaskUnderSectionThatCreatedIt() {
    Supplier<Integer> task =
        timers.time("charts", () -> timers.task("chart", () -> timers.time("png", () -> 7)));
    assertThat(CompletableFuture.supplyAsync(task).join()).isEqualTo(7);
    timers.start("write");
    task.get();
    timers.end("write");

    assertThat(formatSectionCounts())
        .containsExactly("charts 1", "charts/chart 2", "charts/chart/png 2", "write 1");
  }

  @Test
  void endsNestedSectionsOnCloseAndCountsEachOnce() {
    try (var outerSection = timers.start("outer")) {
      timers.start("forgotten");
    }
    try (var nextSection = timers.start("next")) {
      timers.end("next");
    }
    assertThat(formatSectionCounts()).containsExactly("outer 1", "outer/forgotten 1", "next 1");
  }

  @Test
  void rejectsInvalidEndWithReason() {
    Timers.Section outerSection = timers.start("outer");
    timers.start("inner");

    assertThatIllegalStateException()
        .isThrownBy(() -> timers.end("typo"))
        .withMessageContaining("\"typo\": it was never started");
    assertThatIllegalStateException()
        .isThrownBy(() -> timers.end("outer"))
        .withMessageContaining("\"inner\" is running in it");
    assertThatThrownBy(() -> CompletableFuture.runAsync(outerSection::close).join())
        .hasMessageContaining("another thread started it");
  }

  @Test
  void rejectsNestingBeyondMaxDepth() {
    assertThatIllegalStateException()
        .isThrownBy(() -> IntStream.range(0, 2000).forEach(i -> timers.start("leak")))
        .withMessageContaining("nesting depth exceeds 1000");
    assertThat(timers.text()).contains("leak");
  }

  private List<String> formatSectionCounts() {
    return timers.timings().stream()
        .map(timing -> String.join("/", timing.path()) + " " + timing.count())
        .toList();
  }
}
