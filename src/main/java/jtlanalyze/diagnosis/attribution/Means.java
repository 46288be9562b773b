package jtlanalyze.diagnosis.attribution;

/** The mean of a value in a group of requests, and in comparable other requests. */
public record Means(double groupMean, double referenceMean) {
  public double computeDifference() {
    return groupMean - referenceMean;
  }

  /** Returns whether {@code groupMean} is higher by both a factor and a difference. */
  public boolean isHigherBy(double minFactor, double minDifference) {
    return groupMean >= minFactor * referenceMean && computeDifference() >= minDifference;
  }
}
