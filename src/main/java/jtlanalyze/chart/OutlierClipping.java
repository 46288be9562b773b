package jtlanalyze.chart;

import com.carrotsearch.hppc.LongDoubleHashMap;
import java.util.Arrays;
import java.util.Optional;
import jtlanalyze.text.NumberFormatter;

/**
 * The upper end of a y-axis that excludes a few outliers, which would otherwise determine the axis
 * range.
 *
 * @param clippedPointCount the number of points above {@code limit}
 * @param maxX the x value of the highest point
 * @param maxY the y value of the highest point
 */
public record OutlierClipping(double limit, int clippedPointCount, double maxX, double maxY) {
  /** With fewer x values, an outlier cannot be distinguished from the typical values. */
  private static final int MIN_X_VALUE_COUNT = 10;

  private static final double MAX_CLIPPED_FRACTION = 0.02;
  private static final double MIN_OUTLIER_RATIO = 3;
  private static final double HEADROOM_FACTOR = 1.2;

  /**
   * Returns empty unless {@code plot} has lines or points, and its highest values at up to 2% of
   * the x values exceed three times those at all others. Categories, such as runs, are not clipped.
   */
  public static Optional<OutlierClipping> findClipping(Plot plot) {
    if ((plot.style() != Plot.Style.LINES && plot.style() != Plot.Style.POINTS)
        || plot.xAxis() instanceof Axis.CategoryAxis) {
      return Optional.empty();
    }
    double limit = computeLimit(computeSortedMaxima(plot));
    if (Double.isNaN(limit)) {
      return Optional.empty();
    }
    int clippedPointCount = 0;
    double maxX = 0;
    double maxY = limit;
    for (Series series : plot.renderedSeries()) {
      for (int i = 0; i < series.x().length; i++) {
        double y = series.y()[i];
        clippedPointCount += y > limit ? 1 : 0;
        if (y > maxY && Double.isFinite(y)) {
          maxX = series.x()[i];
          maxY = y;
        }
      }
    }
    return Optional.of(new OutlierClipping(limit, clippedPointCount, maxX, maxY));
  }

  /** Returns the highest y value at each x value of {@code plot}, in ascending order. */
  private static double[] computeSortedMaxima(Plot plot) {
    LongDoubleHashMap maxYByXBits = new LongDoubleHashMap();
    for (Series series : plot.renderedSeries()) {
      double[] x = series.x();
      double[] y = series.y();
      for (int i = 0; i < x.length; i++) {
        long xBits = Double.doubleToRawLongBits(x[i]);
        if (y[i] < Double.POSITIVE_INFINITY
            && y[i] > maxYByXBits.getOrDefault(xBits, Double.NEGATIVE_INFINITY)) {
          maxYByXBits.put(xBits, y[i]);
        }
      }
    }
    double[] maxima = maxYByXBits.values().toArray();
    Arrays.sort(maxima);
    return maxima;
  }

  /** Returns NaN if {@code sortedValues} has no outlier. */
  private static double computeLimit(double[] sortedValues) {
    int valueCount = sortedValues.length;
    if (valueCount < MIN_X_VALUE_COUNT) {
      return Double.NaN;
    }
    double threshold =
        MIN_OUTLIER_RATIO
            * sortedValues[valueCount - 1 - Math.max(1, (int) (valueCount * MAX_CLIPPED_FRACTION))];
    // If all other values are 0, as in a chart of failures, clipping would remove the only nonzero
    // values.
    if (threshold <= 0 || sortedValues[valueCount - 1] <= HEADROOM_FACTOR * threshold) {
      return Double.NaN;
    }
    return HEADROOM_FACTOR
        * Arrays.stream(sortedValues).filter(value -> value <= threshold).max().orElseThrow();
  }

  /** Formats the note that describes the clipped points of {@code plot}. */
  public String formatNote(Plot plot) {
    return "Clipped (▲): "
        + NumberFormatter.formatCount(clippedPointCount, "point")
        + (clippedPointCount == 1 ? " of " : ", up to ")
        + (NumberFormatter.formatSignificant(maxY) + " " + plot.yAxis().formatUnit()).strip()
        + " at "
        + plot.xAxis().formatValue(maxX)
        + ".";
  }
}
