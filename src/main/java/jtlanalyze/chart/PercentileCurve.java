package jtlanalyze.chart;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;

/**
 * The percentiles at which a curve is plotted, evenly spaced within each decade of the tail
 * probability: 0 to 90, 90 to 99, 99 to 99.9 and 99.9 to 99.99.
 */
public final class PercentileCurve {
  private static final int DECADE_COUNT = 4;

  private final List<Percentile> percentiles = new ArrayList<>();
  private final double[] percents;

  /** Creates {@code stepsPerDecade} percentiles per decade; the value must be a divisor of 90. */
  public PercentileCurve(int stepsPerDecade) {
    BigDecimal percent = BigDecimal.ZERO;
    for (int decade = 0; decade < DECADE_COUNT; decade++) {
      for (int step = 0; step < stepsPerDecade; step++) {
        percent = percent.add(BigDecimal.valueOf(90 / stepsPerDecade).movePointLeft(decade));
        percentiles.add(new Percentile(percent, false));
      }
    }
    percents =
        percentiles.stream()
            .mapToDouble(percentile -> percentile.percent().doubleValue())
            .toArray();
  }

  /**
   * The series ends at the first percentile that reaches the maximum of {@code histogram}; higher
   * percentiles are NaN.
   */
  public Series createSeries(String name, int color, Histogram histogram, PercentileMethod method) {
    double[] y = new double[percents.length];
    Arrays.fill(y, Double.NaN);
    for (int i = 0;
        i < y.length && (i == 0 || !percentiles.get(i - 1).needsMoreSamples(histogram.getCount()));
        i++) {
      y[i] = method.computePercentile(histogram, percentiles.get(i));
    }
    return Series.of(name, color, percents, y);
  }
}
