package jtlanalyze.finding.detector;

import java.util.List;
import jtlanalyze.diagnosis.attribution.Attributor;
import jtlanalyze.diagnosis.attribution.ExcessTime;
import jtlanalyze.diagnosis.attribution.Means;
import jtlanalyze.diagnosis.attribution.PhaseIncrease;
import jtlanalyze.diagnosis.attribution.RequestPhase;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.GroupSlowdown;
import jtlanalyze.finding.result.SlowdownSource;
import jtlanalyze.finding.result.TailPhase;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;

/** Detects the phase that explains the requests above TP99. */
final class TailPhaseDetector implements FindingDetector {
  // The tail exceeds the other requests by both this factor and this difference.
  private static final double MIN_TAIL_FACTOR = 3;
  private static final double MIN_EXCESS_MS = 100;

  /** Ordinary variation is in the longest phase, so that must grow more to be notable. */
  private static final double MIN_PHASE_FACTOR = 10;

  @Override
  public List<TailPhase> detectFindings(DetectorInput input, List<Finding> earlierFindings) {
    Attributor attributor = input.diagnosis().attributor();
    if (attributor == null || input.diagnosis().phaseTimes().isEmpty()) {
      return List.of();
    }
    Histogram times = input.labelTable().netTotal().elapsedTimes();
    long p99Ms = (long) PercentileMethod.EXACT.computePercentile(times, Percentile.P99);
    // The histogram excludes a short tail without a scan. TP99 excludes isolated outliers.
    if (!new Means((double) p99Ms, times.getMedian()).isHigherBy(MIN_TAIL_FACTOR, MIN_EXCESS_MS)) {
      return List.of();
    }
    ExcessTime excess = attributor.compareTail(p99Ms).orElse(null);
    PhaseIncrease phase = excess == null ? null : excess.phase();
    return excess != null
            && phase != null
            && excess.elapsedMs().isHigherBy(MIN_TAIL_FACTOR, MIN_EXCESS_MS)
            && phase.meansMs().isHigherBy(MIN_PHASE_FACTOR, 0)
            && earlierFindings.stream().noneMatch(finding -> namesPhase(finding, phase.phase()))
        ? List.of(new TailPhase(p99Ms, excess.elapsedMs(), phase, excess.isEstimate()))
        : List.of();
  }

  private static boolean namesPhase(Finding finding, RequestPhase phase) {
    PhaseIncrease increase =
        finding instanceof SlowdownSource source
            ? source.excess().phase()
            : finding instanceof GroupSlowdown slowdown ? slowdown.slowGroup().phase() : null;
    return increase != null && increase.phase() == phase;
  }
}
