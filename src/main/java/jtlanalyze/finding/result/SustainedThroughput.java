package jtlanalyze.finding.result;

import java.util.Optional;
import jtlanalyze.model.TimeRange;

/**
 * The throughput reached in 95% of the seconds of {@code timeRange}.
 *
 * @param throughput successful net requests per second; greater than 0
 * @param isFullLoadOnly whether {@code timeRange} excludes a part of the test with a lower load
 */
public record SustainedThroughput(TimeRange timeRange, int throughput, boolean isFullLoadOnly)
    implements Finding {
  String formatValues(ValueFormatter formatter) {
    return formatter.formatSuccessThroughput(throughput)
        + " or more in 95% of seconds"
        + (isFullLoadOnly ? " at full load" : "");
  }

  @Override
  public Optional<TimeRange> findTimeRange() {
    return Optional.of(timeRange);
  }

  @Override
  public boolean isAnomaly() {
    return false;
  }

  @Override
  public String getChartName() {
    return "total-per-second";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    return "The test sustained " + formatValues(formatter) + ".";
  }
}
