package jtlanalyze.stats;

import java.util.Arrays;

/** An immutable time series with mean 0, modeled as slow drift plus white noise. */
public final class ResidualSeries {
  private final double[] values;

  public ResidualSeries(double... values) {
    this.values = values.clone();
  }

  public int getLength() {
    return values.length;
  }

  public ResidualSeries multiplyBy(double factor) {
    return new ResidualSeries(Arrays.stream(values).map(value -> value * factor).toArray());
  }

  /** Returns {@code this + factor * other}. Both series must have the same length. */
  public ResidualSeries addMultiple(double factor, ResidualSeries other) {
    double[] sums = new double[values.length];
    Arrays.setAll(sums, i -> values[i] + factor * other.values[i]);
    return new ResidualSeries(sums);
  }

  /**
   * Returns the lag-1 autocovariance, which estimates the variance of the drift. It is corrected
   * for the subtraction of the mean, so that its expected value for white noise is 0.
   */
  public double computeAutocovariance() {
    double productSum = 0;
    for (int i = 1; i < values.length; i++) {
      productSum += values[i - 1] * values[i];
    }
    return productSum / (values.length - 1) + computeVariance() / values.length;
  }

  /** Returns the standard error of {@link #computeAutocovariance} for a series without drift. */
  public double computeAutocovarianceStandardError() {
    return computeVariance() / Math.sqrt(values.length);
  }

  private double computeVariance() {
    return Arrays.stream(values).map(value -> value * value).sum() / (values.length - 1);
  }
}
