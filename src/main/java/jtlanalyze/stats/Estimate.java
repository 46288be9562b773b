package jtlanalyze.stats;

/** A value and its 95% confidence interval. An unknown component is NaN. */
public record Estimate(double value, double lowerBound, double upperBound) {
  public static final Estimate UNKNOWN = createPointEstimate(Double.NaN);

  /** Returns an estimate without a confidence interval. */
  public static Estimate createPointEstimate(double value) {
    return new Estimate(value, Double.NaN, Double.NaN);
  }

  public boolean hasInterval() {
    return !Double.isNaN(lowerBound) && !Double.isNaN(upperBound);
  }

  /** Subtracts an independent estimate by the MOVER method, which preserves interval asymmetry. */
  public Estimate subtractEstimate(Estimate other) {
    double difference = value - other.value;
    return new Estimate(
        difference,
        difference - computeNorm(value - lowerBound, other.upperBound - other.value),
        difference + computeNorm(upperBound - value, other.value - other.lowerBound));
  }

  private static double computeNorm(double x, double y) {
    return Math.sqrt(x * x + y * y);
  }
}
