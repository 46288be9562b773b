package jtlanalyze.finding.detector;

import java.util.List;
import jtlanalyze.diagnosis.attribution.Attributor;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.SlowdownSource;

/** Attributes the most severe slowdown among the earlier findings to labels and to a phase. */
final class SlowdownSourceDetector implements FindingDetector {
  private static final double MIN_INCREASE_FACTOR = 1.2;
  private static final double MIN_INCREASE_MS = 5;

  @Override
  public List<SlowdownSource> detectFindings(DetectorInput input, List<Finding> earlierFindings) {
    Attributor attributor = input.diagnosis().attributor();
    AnomalyPeriod period =
        AnomalyPeriod.listPeriods(earlierFindings).stream()
            .filter(AnomalyPeriod::isSlowdown)
            .findFirst()
            .orElse(null);
    if (attributor == null || period == null) {
      return List.of();
    }
    return attributor
        .comparePeriods(period.timeRange()::contains, period.isReferenceTime())
        .stream()
        .filter(excess -> excess.elapsedMs().isHigherBy(MIN_INCREASE_FACTOR, MIN_INCREASE_MS))
        .filter(excess -> excess.phase() != null || excess.labels() != null)
        .map(excess -> new SlowdownSource(period.timeRange(), excess))
        .toList();
  }
}
