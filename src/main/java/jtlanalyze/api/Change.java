package jtlanalyze.api;

import jtlanalyze.comparison.MetricChange;

/**
 * The values of one metric before and after a change.
 *
 * @param metricKey as in the JSON report; times are in milliseconds, and the error rate in percent
 */
public record Change(String metricKey, double before, double after) {
  static Change of(MetricChange change) {
    return new Change(change.metric().getKey(), change.baseline(), change.candidate());
  }
}
