package jtlanalyze.diagnosis.rate;

import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.LabelKey;
import jtlanalyze.stats.Percentile;
import org.jspecify.annotations.Nullable;

/**
 * The rate that the load generator achieved, against its target.
 *
 * @param label null for the net total
 * @param correctedTimes null if the thread count or the individual response times are unknown
 */
public record TargetRateResult(
    @Nullable LabelKey label,
    double targetPerSecond,
    double achievedPerSecond,
    SampleStatistics statistics,
    @Nullable CorrectedHistogram correctedTimes) {
  /** Returns 0 if the target was reached. */
  public double computeShortfallPercent() {
    return Math.max(0, 100 * (1 - achievedPerSecond / targetPerSecond));
  }

  public double computeCorrectedPercentile(Percentile percentile) {
    return correctedTimes == null ? Double.NaN : correctedTimes.computePercentile(percentile);
  }
}
