package jtlanalyze.stats;

import java.util.stream.DoubleStream;

/** Holm's correction, which bounds the family-wise error rate of multiple tests. */
public final class HolmCorrection {
  private HolmCorrection() {}

  /**
   * Returns the largest p-value that is significant at level {@code alpha}, or -1 if there is none.
   * NaN marks a test that was not run and is ignored.
   */
  public static double computeThreshold(DoubleStream pValues, double alpha) {
    double[] sortedPValues = pValues.filter(pValue -> !Double.isNaN(pValue)).sorted().toArray();
    int significantCount = 0;
    while (significantCount < sortedPValues.length
        && sortedPValues[significantCount] <= alpha / (sortedPValues.length - significantCount)) {
      significantCount++;
    }
    return significantCount == 0 ? -1 : sortedPValues[significantCount - 1];
  }
}
