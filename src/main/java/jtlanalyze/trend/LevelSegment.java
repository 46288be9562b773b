package jtlanalyze.trend;

/**
 * A least-squares fit to the points from {@code startIndex} to {@code endIndex} (exclusive): a
 * constant or a line.
 *
 * @param slope per point; 0 unless {@code isLinear}
 */
record LevelSegment(int startIndex, int endIndex, boolean isLinear, double mean, double slope) {
  static LevelSegment fitScores(double[] scores, int startIndex, int endIndex, boolean isLinear) {
    double centerIndex = (startIndex + endIndex - 1) / 2.0;
    double sum = 0;
    double productSum = 0;
    for (int i = startIndex; i < endIndex; i++) {
      sum += scores[i];
      productSum += (i - centerIndex) * scores[i];
    }
    return new LevelSegment(
        startIndex,
        endIndex,
        isLinear,
        sum / (endIndex - startIndex),
        isLinear ? productSum / computeIndexSquareSum(endIndex - startIndex) : 0);
  }

  /**
   * Returns the sum of the squared deviations of {@code length} consecutive indexes from their
   * mean.
   */
  static double computeIndexSquareSum(double length) {
    return length * (length * length - 1) / 12;
  }

  int getLength() {
    return endIndex - startIndex;
  }

  double computeLevel(int pointIndex) {
    return mean + slope * computeOffset(pointIndex);
  }

  /** Returns the variance of {@link #computeLevel}, as a multiple of the variance of one point. */
  double computeLevelVariance(int pointIndex) {
    return 1.0 / getLength()
        + (isLinear
            ? Math.pow(computeOffset(pointIndex), 2) / computeIndexSquareSum(getLength())
            : 0);
  }

  /** Returns the variance of the difference between both ends, on the same scale. */
  double computeEndpointDifferenceVariance() {
    return Math.pow(getLength() - 1, 2) / computeIndexSquareSum(getLength());
  }

  private double computeOffset(int pointIndex) {
    return pointIndex - (startIndex + endIndex - 1) / 2.0;
  }
}
