package jtlanalyze.comparison;

import jtlanalyze.metric.MetricUnit;
import jtlanalyze.text.NumberFormatter;

/**
 * The largest accepted increase of a metric, regardless of significance. A response time change
 * must exceed both {@code relativePercent} and {@code absoluteMs}.
 *
 * @param errorRatePoints the tolerance of the error rate, in percentage points
 */
public record Tolerance(double relativePercent, double absoluteMs, double errorRatePoints) {
  public static final Tolerance DEFAULT = new Tolerance(10, 5, 2);

  public Tolerance {
    for (double limit : new double[] {relativePercent, absoluteMs, errorRatePoints}) {
      if (limit < 0 || !Double.isFinite(limit)) {
        throw new IllegalArgumentException(
            "a tolerance must be finite and at least 0, not " + limit);
      }
    }
  }

  /** Returns the maximum tolerated difference between {@code lowerValue} and a higher value. */
  double computeMaxDifference(MetricUnit unit, double lowerValue) {
    return unit == MetricUnit.MS
        ? Math.max(absoluteMs, lowerValue * relativePercent / 100)
        : errorRatePoints;
  }

  public String formatLimits() {
    return NumberFormatter.formatPlain(relativePercent, 3)
        + "% and "
        + NumberFormatter.formatPlain(absoluteMs, 3)
        + " ms for times, "
        + NumberFormatter.formatPlain(errorRatePoints, 3)
        + " pp for the error rate";
  }
}
