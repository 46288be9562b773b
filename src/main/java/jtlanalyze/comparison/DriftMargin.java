package jtlanalyze.comparison;

import java.util.List;
import java.util.function.Function;
import jtlanalyze.stats.ResidualSeries;
import jtlanalyze.stats.StudentTDistribution;
import org.jspecify.annotations.Nullable;

/**
 * The increase in log response time that slow random drift can cause between identical systems. The
 * significance tests assume independent blocks, so they underestimate the variance under drift.
 *
 * <p>For an AR(1) process whose correlation time is a quarter of the run, the variance of the run's
 * mean is about equal to the lag-1 autocovariance of its 20 block means.
 *
 * @param pooledMargin the margin estimated from all rows; 0 if they show no drift
 */
record DriftMargin(double pooledMargin) {
  private static final double ALPHA = 0.025;

  /** Satterthwaite's degrees of freedom of one series' autocovariance under that process. */
  private static final int DEGREES_OF_FREEDOM_PER_SERIES = 4;

  /** The autocovariance, in standard errors, above which the pooled rows indicate drift. */
  private static final double MIN_POOLED_Z_SCORE = 1.3;

  /** The threshold for a single row. It is higher to correct for multiple comparisons. */
  private static final double MIN_ROW_Z_SCORE = 2.3;

  /**
   * Limits the drift variance of the difference to this multiple of the baseline's; the expected
   * ratio is 2. A candidate that degrades over time must not inflate the margin.
   */
  private static final double MAX_VARIANCE_RATIO = 8;

  /** Rows are weighted by sample count up to this limit, beyond which sampling error is minor. */
  private static final double MAX_ROW_WEIGHT = 1000;

  /** An increase by this factor is never attributed to drift. */
  private static final double MAX_DRIFT_FACTOR = 3;

  /**
   * Splits the drift into a component that all rows share, which is one test with few degrees of
   * freedom, and the remainders, which are one test per row and are estimated together.
   */
  static DriftMargin of(List<ResidualPair> rows) {
    ResidualPair sharedResiduals = rows.stream().reduce(ResidualPair::mergeWith).orElse(null);
    if (sharedResiduals == null) {
      return new DriftMargin(0);
    }
    List<ResidualPair> remainders =
        rows.stream().map(row -> row.subtractPair(sharedResiduals)).toList();
    return new DriftMargin(
        Math.hypot(
            computeMargin(List.of(sharedResiduals), MIN_POOLED_Z_SCORE),
            computeMargin(remainders, MIN_POOLED_Z_SCORE)));
  }

  /** Whether drift and sampling error together can explain the increase in {@code change}. */
  boolean isWithinMargin(MetricChange change, @Nullable ResidualPair row) {
    double margin =
        Math.max(pooledMargin, row == null ? 0 : computeMargin(List.of(row), MIN_ROW_Z_SCORE));
    double increaseMs = change.difference().value();
    double samplingErrorMs = increaseMs - change.difference().lowerBound();
    return margin > 0
        && change.candidate() < MAX_DRIFT_FACTOR * change.baseline()
        && increaseMs <= Math.hypot(samplingErrorMs, change.baseline() * StrictMath.expm1(margin));
  }

  private static double computeMargin(List<ResidualPair> rows, double minZScore) {
    Autocovariance difference = Autocovariance.of(rows, ResidualPair::difference);
    if (difference.value() <= minZScore * difference.standardError()) {
      return 0;
    }
    double baselineVariance = Autocovariance.of(rows, ResidualPair::baseline).value();
    double maxVariance = MAX_VARIANCE_RATIO * Math.max(0, baselineVariance);
    return Math.sqrt(Math.min(difference.value(), maxVariance))
        * StudentTDistribution.computeCriticalValue(
            ALPHA / rows.size(), DEGREES_OF_FREEDOM_PER_SERIES * rows.size());
  }

  /** The mean lag-1 autocovariance of several series. */
  private record Autocovariance(double value, double standardError) {
    static Autocovariance of(
        List<ResidualPair> rows, Function<ResidualPair, ResidualSeries> seriesFunction) {
      double weightSum = 0;
      double valueSum = 0;
      double varianceSum = 0;
      for (ResidualPair row : rows) {
        ResidualSeries series = seriesFunction.apply(row);
        double weight = Math.min(row.sampleCount(), MAX_ROW_WEIGHT);
        double weightedError = weight * series.computeAutocovarianceStandardError();
        weightSum += weight;
        valueSum += weight * series.computeAutocovariance();
        varianceSum += weightedError * weightedError;
      }
      return new Autocovariance(valueSum / weightSum, Math.sqrt(varianceSum) / weightSum);
    }
  }
}
