package jtlanalyze.finding.result;

import jtlanalyze.text.NumberFormatter;
import org.jspecify.annotations.Nullable;

/**
 * The absence of any anomaly. The message mentions only the detectors for which the input has the
 * required columns.
 *
 * @param isSteadyLoad whether more than half of the test was at full load
 * @param errorPercent NaN if the input has no success column
 * @param sustainedThroughput null if it is 0
 */
public record HealthyRun(
    boolean isSteadyLoad,
    boolean hasThreadCounts,
    double errorPercent,
    @Nullable SustainedThroughput sustainedThroughput)
    implements Finding {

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
    boolean hasOutcomes = !Double.isNaN(errorPercent);
    String summary =
        isSteadyLoad && hasOutcomes
            ? "A steady, healthy run: no drift, stall or rise in errors"
            : "No anomaly detected: no "
                + (hasThreadCounts ? "saturation or " : "")
                + "stall"
                + (hasOutcomes ? ", and no rise in errors" : "");
    return summary
        + (errorPercent > 0 ? " (" + NumberFormatter.formatPercent(errorPercent) + " failed)" : "")
        + (sustainedThroughput == null ? "" : "; " + sustainedThroughput.formatValues(formatter))
        + ".";
  }
}
