package jtlanalyze.finding.result;

import java.util.Optional;
import jtlanalyze.diagnosis.attribution.HighRateGroup;
import jtlanalyze.model.TimeRange;
import org.jspecify.annotations.Nullable;

/**
 * Labels, a generator or values of a variable with a higher error rate than comparable requests.
 *
 * @param timeRange that of the {@link ErrorOnset}; null if the values are of the entire test
 */
public record GroupErrors(HighRateGroup failures, @Nullable TimeRange timeRange)
    implements Finding {
  @Override
  public Optional<TimeRange> findTimeRange() {
    return Optional.ofNullable(timeRange);
  }

  @Override
  public String getChartName() {
    return "errors-over-time";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    return (timeRange == null ? "The error rate" : "The elevated error rate")
        + " differs by "
        + AttributionText.formatColumn(failures.group())
        + ": "
        + AttributionText.formatRates(failures, "failed", "failures", formatter);
  }
}
