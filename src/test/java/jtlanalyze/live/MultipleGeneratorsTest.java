package jtlanalyze.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleBuilder;
import org.junit.jupiter.api.Test;

/** Simulates two load generators, with 10 and 20 threads, on a simulated clock. */
class MultipleGeneratorsTest {
  private static final long START_MS = 1_730_260_000_000L;

  private final List<Interval> intervals = new ArrayList<>();
  private final LiveIntervalAggregator aggregator =
      new LiveIntervalAggregator(
          SampleFilter.ALL,
          false,
          2,
          new Interval.Grid(1000, 300_000),
          2000,
          0,
          (interval, cumulativeStatistics) -> intervals.add(interval));

  @Test
  void waitsForTheExistingRowsOfEachInput() {
    addRows(0, 0, 60_000, 250, 0);
    assertThat(intervals).isEmpty();

    addRows(1, 0, 60_000, 250, 0);
    assertThat(getSampleCounts()).hasSize(57).containsOnly(8);
    assertThat(intervals).extracting(Interval::threadCount).containsOnly(30L);
  }

  @Test
  void waitsForAGeneratorThatFlushesInBursts() {
    for (long nowMs = 250; nowMs <= 64_000; nowMs += 250) {
      addRows(0, nowMs - 250, nowMs, 250, nowMs);
      if (nowMs % 16_000 == 0) {
        addRows(1, nowMs - 16_000, nowMs, 250, nowMs);
      }
      aggregator.handleIdlePoll(0, nowMs, false);
      aggregator.handleIdlePoll(1, nowMs, false);
    }
    assertThat(getSampleCounts()).hasSize(61).containsOnly(8);
  }

  @Test
  void continuesWithoutAGeneratorThatHasFinished() {
    addRows(1, 0, 2000, 250, 0);
    addRows(0, 0, 60_000, 250, 0);
    for (long nowMs = 250; nowMs <= 11_000; nowMs += 250) {
      addRows(0, 60_000 + nowMs - 250, 60_000 + nowMs, 250, nowMs);
      aggregator.handleIdlePoll(1, nowMs, false);
    }
    assertThat(intervals)
        .hasSize(68)
        .extracting(Interval::threadCount)
        .startsWith(30L, 30L, 10L, 10L);
  }

  @Test
  void doesNotWaitForAnAbsentInput() {
    addRows(0, 0, 5000, 250, 0);
    aggregator.handleAbsentInput(1, 100);
    assertThat(getSampleCounts()).containsExactly(4, 4);
  }

  @Test
  void countsTheThreadsOfAGeneratorBetweenItsRows() {
    for (long timeMs = 0; timeMs < 20_000; timeMs += 5000) {
      addRows(0, timeMs, timeMs + 5000, 250, timeMs);
      addRows(1, timeMs, timeMs + 1, 1, timeMs);
    }
    aggregator.flushIntervals();
    assertThat(intervals).hasSize(20).extracting(Interval::threadCount).containsOnly(30L);
  }

  /** Adds, at {@code nowMs}, one row per {@code stepMs} with end offsets in [fromMs, toMs). */
  private void addRows(int inputIndex, long fromMs, long toMs, long stepMs, long nowMs) {
    List<Sample> samples = new ArrayList<>();
    for (long offsetMs = fromMs; offsetMs < toMs; offsetMs += stepMs) {
      samples.add(
          new SampleBuilder(START_MS + offsetMs, 7).setThreadCount(10 * (inputIndex + 1)).build());
    }
    aggregator.addBatch(inputIndex, new SampleBatch("generator" + inputIndex, 0, samples), nowMs);
  }

  private List<Integer> getSampleCounts() {
    return intervals.stream()
        .map(interval -> interval.labelTable().total().getSampleCount())
        .toList();
  }
}
