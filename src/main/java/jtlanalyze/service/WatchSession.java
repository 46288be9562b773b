package jtlanalyze.service;

import static java.util.Objects.requireNonNull;

import java.util.List;
import jtlanalyze.gate.WatchGateEvaluator;
import jtlanalyze.live.CumulativeStatistics;
import jtlanalyze.live.Interval;
import jtlanalyze.model.ReadSummary;
import org.jspecify.annotations.Nullable;

/** Forwards the intervals of one watched test to {@code gates} and {@code listener}. */
final class WatchSession implements Interval.Listener {
  private final WatchListener listener;
  private final WatchGateEvaluator gates;
  private @Nullable CumulativeStatistics cumulativeStatistics;
  private long lateSampleCount;
  private boolean outputOpen = true;

  WatchSession(WatchListener listener, WatchGateEvaluator gates) {
    this.listener = listener;
    this.gates = gates;
  }

  @Override
  public boolean accept(Interval interval, CumulativeStatistics cumulative) {
    cumulativeStatistics = cumulative;
    lateSampleCount += interval.getLateSampleCount();
    gates.recordInterval(interval);
    if (interval.precedingIdleGapMs() > 0) {
      listener.onEvent(new WatchEvent.IdleGapSkipped(interval.precedingIdleGapMs()));
    }
    outputOpen =
        outputOpen
            && listener.onInterval(
                interval, cumulative, interval.isLast() || gates.hasSustainedViolation());
    return !shouldStop();
  }

  /**
   * Returns true if a gate has failed, or if the output is closed and there are no gates to
   * evaluate.
   */
  boolean shouldStop() {
    return gates.hasSustainedViolation() || (!outputOpen && gates.isEmpty());
  }

  void resetSession(WatchEvent event, List<ReadSummary> summaries) {
    if (cumulativeStatistics != null) {
      gates.recordRotatedFile(cumulativeStatistics, summaries);
    }
    cumulativeStatistics = null;
    lateSampleCount = 0;
    listener.onEvent(event);
    listener.onRestart();
  }

  WatchListener getListener() {
    return listener;
  }

  WatchGateEvaluator getGates() {
    return gates;
  }

  /** Returns the latest cumulative statistics. Requires at least one accepted interval. */
  CumulativeStatistics getCumulativeStatistics() {
    return requireNonNull(cumulativeStatistics);
  }

  long getLateSampleCount() {
    return lateSampleCount;
  }
}
