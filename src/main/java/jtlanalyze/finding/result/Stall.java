package jtlanalyze.finding.result;

import java.util.Optional;
import jtlanalyze.model.TimeRange;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;

/**
 * The longest time range in which almost no request completed although requests were pending.
 *
 * @param stallCount the number of stalls in the test, including this one
 * @param medianRequestRate completed requests per second, successful or not
 */
public record Stall(TimeRange timeRange, int stallCount, int medianRequestRate) implements Finding {

  @Override
  public Optional<TimeRange> findTimeRange() {
    return Optional.of(timeRange);
  }

  @Override
  public String getChartName() {
    return "total-per-second";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    return (stallCount == 1
            ? "A stall: "
            : NumberFormatter.formatInteger(stallCount) + " stalls. In the longest, ")
        + "almost no "
        + formatter.getSampleNoun()
        + " completed for "
        + TimeFormatter.formatDuration(timeRange.getDurationMs())
        + " from "
        + formatter.formatInstant(timeRange.startMs())
        + ", against a median of "
        + NumberFormatter.formatInteger(medianRequestRate)
        + " "
        + formatter.getRateUnit()
        + ".";
  }
}
