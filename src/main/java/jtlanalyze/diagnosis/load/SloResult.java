package jtlanalyze.diagnosis.load;

import jtlanalyze.gate.GateResult;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.Percentile;

/**
 * The result of one SLO rule for one step.
 *
 * @param isClearViolation whether the rule failed by more than sampling noise explains
 */
public record SloResult(GateResult gateResult, boolean isClearViolation) {
  /** A one-sided 99.9% level, since every step and rule is tested. */
  private static final double Z_SCORE = 3.1;

  static SloResult of(GateResult result, SampleStatistics statistics) {
    Metric metric = result.gate().getMetric();
    // A low step has a low count and throughput by design.
    boolean dependsOnLoad = metric.unit() == MetricUnit.PER_SECOND || metric.equals(Metric.COUNT);
    return new SloResult(
        result,
        result.status() == EvaluationStatus.FAILED
            && !dependsOnLoad
            && !result.gate().isSatisfiedBy(computeOptimisticValue(metric, statistics)));
  }

  /** Returns the end of the metric's confidence interval that is most favorable. */
  private static double computeOptimisticValue(Metric metric, SampleStatistics statistics) {
    Histogram times =
        metric.subset() == Metric.Subset.SUCCESSES
            ? statistics.successTimes()
            : statistics.elapsedTimes();
    double count = times.getCount();
    double value = metric.computeValue(statistics);
    Percentile percentile = metric.percentile();
    if (percentile != null) {
      double fraction = (double) times.getCumulativeCount((long) value - 1) / count;
      return times.getValueAtRank(
          Math.max(
              1,
              (long) (count * fraction - Z_SCORE * Math.sqrt(count * fraction * (1 - fraction)))));
    }
    if (metric.unit() == MetricUnit.PERCENT) {
      // The square root of a Poisson count has a standard deviation of 0.5.
      return 100 * Math.pow(Math.max(0, Math.sqrt(value / 100 * count) - Z_SCORE / 2), 2) / count;
    }
    if (metric.unit() == MetricUnit.SCORE) {
      return value + Z_SCORE * Math.sqrt(value * (1 - value) / count);
    }
    return metric.formula().equals(Metric.MEAN.formula())
        ? value - Z_SCORE * times.computeStandardDeviation() / Math.sqrt(count)
        : value;
  }
}
