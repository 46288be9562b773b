package jtlanalyze.chart;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A named sequence of points. A y of NaN is a missing point: the line has a gap there, and the data
 * file has no row.
 *
 * @param name the series name in the data file
 * @param legend the legend text; empty to omit the series from the legend
 * @param fallbackLegend replaces {@code legend} if no font can display it
 * @param dashStyle 0 for a solid line, otherwise the 1-based index of a dash pattern
 * @param lowerBounds the lower end of each point's error bar; empty if there are no error bars
 * @param upperBounds the upper end of each point's error bar; empty if there are no error bars
 * @param pointLabels the label of each point in the HTML page; empty if there are none
 */
public record Series(
    String name,
    String legend,
    String fallbackLegend,
    int color,
    int dashStyle,
    double[] x,
    double[] y,
    double[] lowerBounds,
    double[] upperBounds,
    List<PointLabel> pointLabels) {
  /**
   * The name of a point, such as the run that it represents.
   *
   * @param link a URL relative to the page, opened by a click on the point
   */
  public record PointLabel(String name, @Nullable String link) {}

  private static final double[] NO_BOUNDS = {};

  public static Series of(String name, int color, double[] x, double[] y) {
    return new Series(name, name, "", color, 0, x, y, NO_BOUNDS, NO_BOUNDS, List.of());
  }

  /** Creates a series by evaluating {@code yByIndex} for each index of {@code x}. */
  public static Series of(String name, int color, double[] x, IntToDoubleFunction yByIndex) {
    double[] y = new double[x.length];
    Arrays.setAll(y, yByIndex);
    return of(name, color, x, y);
  }

  public Series withLegend(String newLegend) {
    return withLegend(newLegend, fallbackLegend);
  }

  public Series withLegend(String newLegend, String newFallbackLegend) {
    return new Series(
        name,
        newLegend,
        newFallbackLegend,
        color,
        dashStyle,
        x,
        y,
        lowerBounds,
        upperBounds,
        pointLabels);
  }

  public Series withStyle(int newColor, int newDashStyle) {
    return new Series(
        name,
        legend,
        fallbackLegend,
        newColor,
        newDashStyle,
        x,
        y,
        lowerBounds,
        upperBounds,
        pointLabels);
  }

  public Series withErrorBars(double[] newLowerBounds, double[] newUpperBounds) {
    return new Series(
        name,
        legend,
        fallbackLegend,
        color,
        dashStyle,
        x,
        y,
        newLowerBounds,
        newUpperBounds,
        pointLabels);
  }

  /** Returns a copy with one element of {@code newPointLabels} per element of {@code x}. */
  public Series withPointLabels(List<PointLabel> newPointLabels) {
    return new Series(
        name,
        legend,
        fallbackLegend,
        color,
        dashStyle,
        x,
        y,
        lowerBounds,
        upperBounds,
        newPointLabels);
  }

  public boolean hasPoints() {
    for (double value : y) {
      if (!Double.isNaN(value)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the maximum y value, or NaN if there are no points. */
  public double computeMax() {
    return Arrays.stream(y).filter(Double::isFinite).max().orElse(Double.NaN);
  }

  public double computeSum() {
    double sum = 0;
    for (double value : y) {
      sum += Double.isFinite(value) ? value : 0;
    }
    return sum;
  }

  /**
   * Returns the element-wise sum with {@code other}, which must have the same x values. The result
   * has the name and color of this series.
   */
  public Series addSeries(Series other) {
    double[] sums = new double[y.length];
    Arrays.setAll(
        sums,
        i -> Double.isNaN(y[i]) ? other.y[i] : Double.isNaN(other.y[i]) ? y[i] : y[i] + other.y[i]);
    return new Series(
        name,
        legend,
        fallbackLegend,
        color,
        dashStyle,
        x,
        sums,
        lowerBounds,
        upperBounds,
        pointLabels);
  }
}
