package jtlanalyze.finding.result;

import java.util.List;
import java.util.Optional;
import jtlanalyze.model.TimeRange;

/** A detected property of a test. Each implementation is a record of the measured values. */
public interface Finding {
  /** Returns the time range of the finding; empty if it applies to the entire test. */
  default Optional<TimeRange> findTimeRange() {
    return Optional.empty();
  }

  /** Returns whether the finding excludes a {@link HealthyRun}. */
  default boolean isAnomaly() {
    return true;
  }

  /**
   * Returns the name, as in {@code --charts}, of the chart that shows the finding. A report can
   * omit that chart.
   */
  String getChartName();

  /** Returns one or more complete sentences, computed from the record's components only. */
  String formatMessage(ValueFormatter formatter);

  /** Returns the first of {@code findings} that is an instance of {@code type}. */
  static <F extends Finding> Optional<F> findFirst(List<Finding> findings, Class<F> type) {
    return findings.stream().filter(type::isInstance).map(type::cast).findFirst();
  }
}
