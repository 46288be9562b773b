package jtlanalyze.finding.result;

import jtlanalyze.diagnosis.attribution.Means;
import jtlanalyze.diagnosis.attribution.PhaseIncrease;
import jtlanalyze.text.NumberFormatter;

/**
 * The phase that makes the successful requests above TP99 slow.
 *
 * @param elapsedMs of these requests, and of the others with the same labels
 */
public record TailPhase(long p99Ms, Means elapsedMs, PhaseIncrease phase, boolean isEstimate)
    implements Finding {
  @Override
  public String getChartName() {
    return "response-time-percentiles";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    return "Of the "
        + AttributionText.formatMs(elapsedMs.computeDifference())
        + " by which "
        + formatter.getSampleNoun()
        + "s over TP99 ("
        + NumberFormatter.formatInteger(p99Ms)
        + " ms) exceed others of the same labels, "
        + AttributionText.formatPhaseShare(phase, elapsedMs)
        + AttributionText.formatEnding(isEstimate);
  }
}
