package jtlanalyze.bench.runner;

import java.io.Serializable;
import java.util.List;
import jtlanalyze.stats.Percentile;
import jtlanalyze.text.TextSanitizer;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** The result of one benchmark. */
public sealed interface BenchmarkResult extends Serializable {
  static List<Failure> filterFailures(List<BenchmarkResult> results) {
    return results.stream().filter(Failure.class::isInstance).map(Failure.class::cast).toList();
  }

  /** The benchmark was invalid, threw an exception, timed out, or terminated its JVM. */
  record Failure(BenchmarkParameters parameters, String reason) implements BenchmarkResult {
    public String formatMessage() {
      return parameters.getQualifiedName() + " " + TextSanitizer.sanitizeLine(reason);
    }
  }

  /**
   * The measurements of a completed benchmark.
   *
   * @param percentileNanos call duration percentiles, in the order of {@link #PERCENTILES}
   * @param clockResolutionNanos the minimum positive difference between two clock readings
   */
  record Success(
      BenchmarkParameters parameters,
      double[] groupNanos,
      double[] percentileNanos,
      long clockResolutionNanos)
      implements BenchmarkResult {
    static final List<Percentile> PERCENTILES =
        List.of(Percentile.P50, Percentile.P90, Percentile.P99);

    /** Below this number of ticks, the clock resolution exceeds 5% of the measured duration. */
    static final int MIN_CLOCK_TICKS = 20;

    double computeMeanNanos() {
      return StatUtils.mean(groupNanos) / parameters.iterationCount();
    }

    /**
     * Returns the half-width of the mean's 95% confidence interval, or NaN for one group. It is
     * computed from {@code groupNanos}, because successive calls are autocorrelated.
     */
    double computeMarginNanos() {
      int groupCount = groupNanos.length;
      if (groupCount < 2) {
        return Double.NaN;
      }
      double tQuantile = new TDistribution(groupCount - 1).inverseCumulativeProbability(0.975);
      return tQuantile
          * Math.sqrt(StatUtils.variance(groupNanos) / groupCount)
          / parameters.iterationCount();
    }

    boolean isNearClockResolution() {
      return Math.min(computeMeanNanos(), percentileNanos[0])
          < (double) (MIN_CLOCK_TICKS * clockResolutionNanos);
    }
  }
}
