package jtlanalyze.finding.result;

import java.util.Optional;
import jtlanalyze.model.TimeRange;
import jtlanalyze.text.NumberFormatter;

/**
 * A response time increase with the load, for which no saturation point was found.
 *
 * @param timeRange the time range of {@code highLoad}
 */
public record LoadSlowdown(TimeRange timeRange, LoadLevel lowLoad, LoadLevel highLoad)
    implements Finding {

  @Override
  public Optional<TimeRange> findTimeRange() {
    return Optional.of(timeRange);
  }

  @Override
  public String getChartName() {
    return "response-time-vs-threads";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    return "Response time rose with the load: from "
        + formatLevel(lowLoad, formatter)
        + " to "
        + formatLevel(highLoad, formatter)
        + ".";
  }

  private static String formatLevel(LoadLevel level, ValueFormatter formatter) {
    return "a mean of "
        + NumberFormatter.formatSignificant(level.meanMs())
        + " ms at "
        + NumberFormatter.formatCount(level.threadCount(), "thread")
        + " ("
        + formatter.formatSuccessThroughput(level.successThroughput())
        + ")";
  }
}
