package jtlanalyze.finding.result;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import jtlanalyze.model.TimeRange;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;

/**
 * The server metrics that had a different level during an anomaly.
 *
 * @param anomalyName a noun phrase, such as "the stall"
 * @param changes in descending order of clarity
 */
public record MetricCoincidence(String anomalyName, TimeRange timeRange, List<LevelChange> changes)
    implements Finding {

  /** The median readings of a metric during the anomaly and in the reference period. */
  public record LevelChange(String metricName, double median, double referenceMedian) {
    private String formatValues() {
      return TextSanitizer.quoteValue(metricName)
          + (median > referenceMedian ? " rising" : " falling")
          + " from a median of "
          + NumberFormatter.formatSignificant(referenceMedian)
          + " to "
          + NumberFormatter.formatSignificant(median);
    }
  }

  @Override
  public Optional<TimeRange> findTimeRange() {
    return Optional.of(timeRange);
  }

  @Override
  public String getChartName() {
    return "server-metrics";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    return "Server metrics: "
        + anomalyName
        + " coincides with "
        + changes.stream().map(LevelChange::formatValues).collect(Collectors.joining(", and "))
        + ". A coincidence in time does not show a cause.";
  }
}
