package jtlanalyze.finding.result;

import jtlanalyze.diagnosis.attribution.PhaseIncrease;
import jtlanalyze.diagnosis.attribution.RequestGroup;
import jtlanalyze.diagnosis.attribution.SlowGroup;

/** A generator, or values of a variable, whose requests are slower than comparable ones. */
public record GroupSlowdown(SlowGroup slowGroup) implements Finding {
  @Override
  public String getChartName() {
    return "response-time-percentiles";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    RequestGroup group = slowGroup.group();
    PhaseIncrease phase = slowGroup.phase();
    return "Response time differs by "
        + AttributionText.formatColumn(group)
        + ": "
        + formatter.getSampleNoun()
        + "s "
        + AttributionText.formatSelection(group)
        + " ("
        + AttributionText.formatShare(group.percentOfRequests())
        + " of all) had a mean of "
        + AttributionText.formatMeans(slowGroup.elapsedMs())
        + " for others of the same labels at the same time"
        + (phase == null ? "" : ", mostly in " + AttributionText.formatPhase(phase))
        + AttributionText.formatEnding(group);
  }
}
