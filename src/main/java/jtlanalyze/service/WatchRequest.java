package jtlanalyze.service;

import java.util.List;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.gate.Gate;
import jtlanalyze.gate.GateParser;
import jtlanalyze.input.InputSource;
import jtlanalyze.live.Interval;

/**
 * A request to report the metrics of {@code inputs}, which are one test, by interval.
 *
 * @param minViolationMs how long a gate must fail; 0 evaluates the gates on the whole test
 * @param delayMs how long an interval waits for out-of-order rows while tailing
 * @param idleTimeoutMs the time without new bytes after which tailing ends
 */
public record WatchRequest(
    List<InputSource> inputs,
    AnalysisConfiguration configuration,
    List<Gate> gates,
    long minViolationMs,
    long intervalMs,
    long delayMs,
    long idleTimeoutMs) {
  public static final long MIN_INTERVAL_MS = 100;
  private static final int MIN_EMPTY_INTERVAL_COUNT = 10;

  public WatchRequest {
    if (intervalMs < MIN_INTERVAL_MS) {
      throw new UserException(
          "--interval takes " + MIN_INTERVAL_MS + "ms or more, not " + intervalMs + "ms.");
    }
    if (minViolationMs > 0 && gates.stream().allMatch(Gate::isWarning)) {
      throw new UserException("--for needs a rule, as in: --gate 'errors<5%' --for 30s");
    }
    inputs = List.copyOf(inputs);
    GateParser.rejectServerMetricRules(gates, "watch");
    gates = List.copyOf(gates);
  }

  /**
   * Emits empty intervals for longer than {@code minViolationMs}, so that a stall can fail a gate.
   */
  Interval.Grid createIntervalGrid() {
    return new Interval.Grid(
        intervalMs,
        Math.max(
            configuration.sampleFilter().runGapMs(),
            minViolationMs + MIN_EMPTY_INTERVAL_COUNT * intervalMs));
  }
}
