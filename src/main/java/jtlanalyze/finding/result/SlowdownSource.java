package jtlanalyze.finding.result;

import java.util.Optional;
import jtlanalyze.diagnosis.attribution.ExcessTime;
import jtlanalyze.diagnosis.attribution.PhaseIncrease;
import jtlanalyze.model.TimeRange;

/**
 * The labels or the phase to which a slowdown in {@code timeRange} added most of its time.
 *
 * @param excess has a phase, labels or both
 */
public record SlowdownSource(TimeRange timeRange, ExcessTime excess) implements Finding {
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
    PhaseIncrease phase = excess.phase();
    ExcessTime.Labels labels = excess.labels();
    String phaseText =
        phase == null ? "" : AttributionText.formatPhaseShare(phase, excess.elapsedMs());
    String labelText =
        labels == null
            ? ""
            : AttributionText.formatShare(labels.percentOfExcess())
                + " is in "
                + AttributionText.formatNames(labels.names())
                + " ("
                + AttributionText.formatMeans(labels.elapsedMs())
                + ", in "
                + AttributionText.formatShare(labels.percentOfRequests())
                + " of "
                + formatter.getSampleNoun()
                + "s)";
    return "Of the "
        + AttributionText.formatMs(excess.elapsedMs().computeDifference())
        + " that the slowdown from "
        + formatter.formatInstant(timeRange.startMs())
        + " added to the mean, "
        + labelText
        + (phase != null && labels != null ? " and " : "")
        + phaseText
        + AttributionText.formatEnding(excess.isEstimate());
  }
}
