package jtlanalyze.report.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import jtlanalyze.analysis.PerSecondStatistics;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.TestRuns;
import jtlanalyze.model.TimeRange;
import org.junit.jupiter.api.Test;

class ThreadLevelFinderTest {
  private final List<int[]> activeSeconds = new ArrayList<>();
  private int nextSecond;

  @Test
  void omitsShortRampsAndRampDown() {
    addSeconds(1, 4)
        .addSeconds(20, 10)
        .addSeconds(1, 14)
        .addSeconds(1, 17)
        .addSeconds(20, 20)
        .addSeconds(9, 3);
    assertThat(createFinder().findLevels())
        .extracting(
            ThreadLevel::threadCount, ThreadLevel::computeSuccessThroughput, ThreadLevel::isPlateau)
        .containsExactly(tuple(10L, 20.0, true), tuple(20L, 40.0, true));
  }

  @Test
  void poolsContinuousRampIntoBoundedNumberOfLevels() {
    IntStream.rangeClosed(1, 1001).forEach(threadCount -> addSeconds(1, threadCount));
    List<ThreadLevel> levels = createFinder().findLevels();
    assertThat(levels).hasSize(50).noneMatch(ThreadLevel::isPlateau);
    assertThat(levels.get(0)).isEqualTo(new ThreadLevel(1, 20, 11, 20, 420, false));
  }

  @Test
  void excludesStallsFromDurationAndThroughput() {
    addSeconds(20, 10)
        .addSeconds(1, 15)
        .skipSeconds(30)
        .addSeconds(10, 20)
        .skipSeconds(20)
        .addSeconds(10, 20);
    ThreadLevelFinder finder = createFinder();
    assertThat(finder.findLevels())
        .extracting(ThreadLevel::threadCount, ThreadLevel::computeSuccessThroughput)
        .containsExactly(tuple(10L, 20.0), tuple(20L, 40.0));
    assertThat(finder.getStallMs()).isEqualTo(50_000);
  }

  @Test
  void includesRegularPausesInThroughput() {
    IntStream.range(0, 8).forEach(unused -> addSeconds(1, 50).skipSeconds(9));
    assertThat(createFinder().findLevels())
        .extracting(ThreadLevel::computeSuccessThroughput)
        .containsExactly(10.0);
  }

  /** Each thread completes two requests per second. */
  private ThreadLevelFinderTest addSeconds(int secondCount, int threadCount) {
    IntStream.range(0, secondCount)
        .forEach(unused -> activeSeconds.add(new int[] {nextSecond++, threadCount}));
    return this;
  }

  private ThreadLevelFinderTest skipSeconds(int secondCount) {
    nextSecond += secondCount;
    return this;
  }

  private ThreadLevelFinder createFinder() {
    int activeSecondCount = activeSeconds.size();
    int[] threadCounts = activeSeconds.stream().mapToInt(second -> second[1]).toArray();
    int[] requestCounts = Arrays.stream(threadCounts).map(count -> 2 * count).toArray();
    return new ThreadLevelFinder(
        new TestRuns(List.of(new TimeRange(0, nextSecond * 1000L))),
        new PerSecondStatistics(
            activeSeconds.stream().mapToLong(second -> second[0]).toArray(),
            requestCounts,
            requestCounts,
            new int[activeSecondCount],
            new long[activeSecondCount],
            new long[activeSecondCount],
            threadCounts,
            new LabelKey[activeSecondCount]));
  }
}
