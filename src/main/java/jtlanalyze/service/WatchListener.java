package jtlanalyze.service;

import jtlanalyze.live.CumulativeStatistics;
import jtlanalyze.live.Interval;

/** Receives the intervals and events of a watched test, on the thread that called the service. */
public interface WatchListener {
  /** Receives the next interval. Returns false if the output is closed. */
  boolean onInterval(Interval interval, CumulativeStatistics cumulative, boolean isLast);

  void onEvent(WatchEvent event);

  /** Called when no input is available. */
  default void onIdle() {}

  /** Called when the following intervals belong to a new test. */
  default void onRestart() {}
}
