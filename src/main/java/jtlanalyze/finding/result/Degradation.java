package jtlanalyze.finding.result;

import java.util.Optional;
import jtlanalyze.model.TimeRange;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;

/**
 * A temporary response time increase at full load.
 *
 * @param meanMs the mean response time within {@code timeRange}
 * @param referenceMeanMs the median over all full-load windows of the mean response time
 */
public record Degradation(TimeRange timeRange, double meanMs, double referenceMeanMs)
    implements Finding {

  @Override
  public Optional<TimeRange> findTimeRange() {
    return Optional.of(timeRange);
  }

  @Override
  public String getChartName() {
    return "response-time-over-time";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    return "A degradation: for "
        + TimeFormatter.formatDuration(timeRange.getDurationMs())
        + " from "
        + formatter.formatInstant(timeRange.startMs())
        + " the mean response time was "
        + NumberFormatter.formatSignificant(meanMs)
        + " ms, against a median of "
        + NumberFormatter.formatSignificant(referenceMeanMs)
        + " ms at the same load.";
  }
}
