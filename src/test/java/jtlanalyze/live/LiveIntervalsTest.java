package jtlanalyze.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.metric.Metric;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Uses a simulated clock: each test controls the arrival time of rows through {@code nowMs}. */
class LiveIntervalsTest {
  private static final long START_MS = 1_730_260_000_000L;
  private static final long DAY_MS = 86_400_000;

  private final List<Interval> emittedIntervals = new ArrayList<>();
  private final LiveIntervalAggregator intervals =
      new LiveIntervalAggregator(
          SampleFilter.ALL,
          false,
          1,
          new Interval.Grid(1000, 300_000),
          2000,
          0,
          (interval, cumulativeStatistics) -> {
            cumulativeCount = cumulativeStatistics.computeTotal().getSampleCount();
            return emittedIntervals.add(interval);
          });
  private int cumulativeCount;
  private long nowMs;

  @Test
  void emitsIntervalAfterLaterRowsArrive() {
    addRows(0, 2900, 100);
    assertThat(emittedIntervals).isEmpty();

    addRows(2900, 3100, 100);
    assertThat(getSampleCounts()).containsExactly(10);
  }

  @Test
  void emitsEmptyIntervalsUpToMaxIdleGap() {
    addRows(0, 2000, 100);
    waitUntil(7500, false);
    assertThat(getSampleCounts()).containsExactly(10, 10, 0, 0, 0, 0, 0);
    assertThat(Metric.THROUGHPUT.computeValue(emittedIntervals.get(2).labelTable().total()))
        .isZero();

    waitUntil(3_600_000, false);
    assertThat(emittedIntervals).hasSize(302);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void countsBufferedBurstsAsOnTime(boolean hasPartialRow) {
    for (long burstIndex = 0; burstIndex < 10; burstIndex++) {
      waitUntil((burstIndex + 1) * 16_000, hasPartialRow);
      addRows(burstIndex * 16_000, (burstIndex + 1) * 16_000, 250);
    }
    assertThat(getSampleCounts()).hasSizeGreaterThan(150).containsOnly(4);
    assertThat(countLateSamples()).isZero();

    waitUntil(220_000, hasPartialRow);
    assertThat(getSampleCounts()).endsWith(0, 0, 0);
  }

  @Test
  void estimatesFlushTimeoutFromExistingRows() {
    addRows(0, 3_600_000, 250);
    waitUntil(16_000, true);
    addRows(3_600_000, 3_616_000, 250);
    intervals.flushIntervals();

    assertThat(getSampleCounts()).hasSize(3616).containsOnly(4);
  }

  @Test
  void includesLateRowInCumulativeCount() {
    addRows(0, 1000, 100);
    waitUntil(5000, false);
    addRows(500, 501, 1);
    intervals.flushIntervals();

    assertThat(countLateSamples()).isEqualTo(1);
    assertThat(cumulativeCount).isEqualTo(11);
    assertThat(emittedIntervals.get(emittedIntervals.size() - 1).isLast()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 10_000})
  void keepsRowsOnTimeAfterSingleFutureTimestamp(long outlierArrivalMs) {
    addRows(0, outlierArrivalMs, 100);
    addRows(9000 * DAY_MS, 9000 * DAY_MS + 1, 1);
    addRows(outlierArrivalMs, 20_000, 100);
    intervals.flushIntervals();

    assertThat(emittedIntervals).hasSize(21);
    assertThat(countLateSamples()).isZero();
  }

  @Test
  void skipsIdleGapBeforeAppendedRun() {
    addRows(0, 2000, 100);
    addRows(3 * DAY_MS, 3 * DAY_MS + 4500, 100);

    assertThat(getSampleCounts()).containsExactly(10, 10, 10, 10);
    assertThat(emittedIntervals.get(2).precedingIdleGapMs()).isEqualTo(3 * DAY_MS - 2000);
  }

  @Test
  void emitsIntervalWithSingleRow() {
    addRows(0, 1, 1);
    waitUntil(3500, false);

    assertThat(getSampleCounts()).containsExactly(1);
  }

  /** Adds, at {@code nowMs}, one row per {@code stepMs} with end offsets in [fromMs, toMs). */
  private void addRows(long fromMs, long toMs, long stepMs) {
    List<Sample> batch = new ArrayList<>();
    for (long offsetMs = fromMs; offsetMs < toMs; offsetMs += stepMs) {
      batch.add(new SampleBuilder(START_MS + offsetMs, 7).build());
    }
    intervals.addBatch(0, new SampleBatch("test", 0, batch), nowMs);
  }

  private void waitUntil(long deadlineMs, boolean hasPartialRow) {
    for (; nowMs < deadlineMs; nowMs += 100) {
      intervals.handleIdlePoll(0, nowMs, hasPartialRow);
    }
  }

  private List<Integer> getSampleCounts() {
    return emittedIntervals.stream()
        .map(interval -> interval.labelTable().total().getSampleCount())
        .toList();
  }

  private int countLateSamples() {
    return emittedIntervals.stream().mapToInt(Interval::getLateSampleCount).sum();
  }
}
