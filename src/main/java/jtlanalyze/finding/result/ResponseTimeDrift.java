package jtlanalyze.finding.result;

import java.util.Optional;
import jtlanalyze.model.TimeRange;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;

/**
 * A gradual response time increase under constant load.
 *
 * @param earlyMeanMs the mean response time in the first fifth of {@code timeRange}
 * @param lateMeanMs the mean response time in the last fifth
 */
public record ResponseTimeDrift(
    TimeRange timeRange, int threadCount, double earlyMeanMs, double lateMeanMs)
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
    return "Response time drifted up at a constant "
        + NumberFormatter.formatCount(threadCount, "thread")
        + ": the mean rose from "
        + NumberFormatter.formatSignificant(earlyMeanMs)
        + " ms to "
        + NumberFormatter.formatSignificant(lateMeanMs)
        + " ms in "
        + TimeFormatter.formatDuration(timeRange.getDurationMs())
        + ".";
  }
}
