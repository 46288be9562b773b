package jtlanalyze.finding.detector;

import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import jtlanalyze.finding.result.Degradation;
import jtlanalyze.finding.result.ErrorOnset;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.LoadSlowdown;
import jtlanalyze.finding.result.ResponseTimeDrift;
import jtlanalyze.finding.result.Saturation;
import jtlanalyze.finding.result.Stall;
import jtlanalyze.model.TimeRange;

/**
 * The time range of an anomaly, and the times to compare it with.
 *
 * @param name a noun phrase, such as "the stall"
 * @param isReferenceTime tests epoch milliseconds
 * @param isSlowdown whether response times are higher in {@code timeRange}
 */
record AnomalyPeriod(
    String name, TimeRange timeRange, LongPredicate isReferenceTime, boolean isSlowdown) {
  /** A drift is measured between the first and the last of this many equal parts. */
  private static final int DRIFT_PART_COUNT = 5;

  /** Returns the periods of those of {@code findings} that have one, in the same order. */
  static List<AnomalyPeriod> listPeriods(List<Finding> findings) {
    return findings.stream()
        .flatMap(
            finding ->
                finding.findTimeRange().flatMap(range -> findPeriod(finding, range)).stream())
        .toList();
  }

  private static Optional<AnomalyPeriod> findPeriod(Finding finding, TimeRange range) {
    LongPredicate isBefore = timeMs -> timeMs < range.startMs();
    LongPredicate isOutside = timeMs -> !range.contains(timeMs);
    if (finding instanceof Saturation saturation) {
      return Optional.of(new AnomalyPeriod("saturation", range, isBefore, saturation.isQueuing()));
    }
    if (finding instanceof LoadSlowdown) {
      return Optional.of(new AnomalyPeriod("the slowdown at full load", range, isBefore, true));
    }
    if (finding instanceof ErrorOnset) {
      return Optional.of(new AnomalyPeriod("the rise in errors", range, isOutside, false));
    }
    if (finding instanceof Stall) {
      return Optional.of(new AnomalyPeriod("the stall", range, isOutside, false));
    }
    if (finding instanceof Degradation) {
      return Optional.of(new AnomalyPeriod("the degradation", range, isOutside, true));
    }
    if (finding instanceof ResponseTimeDrift) {
      long partMs = range.getDurationMs() / DRIFT_PART_COUNT;
      return Optional.of(
          new AnomalyPeriod(
              "the drift",
              new TimeRange(range.endMs() - partMs, range.endMs()),
              new TimeRange(range.startMs(), range.startMs() + partMs)::contains,
              true));
    }
    return Optional.empty();
  }
}
