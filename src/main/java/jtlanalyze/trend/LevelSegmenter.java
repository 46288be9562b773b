package jtlanalyze.trend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Divides scores into constant and linear segments by optimal partitioning with a BIC-like penalty.
 */
final class LevelSegmenter {
  /** A shorter line cannot be distinguished from a step. */
  private static final int MIN_LINEAR_LENGTH = 5;

  private static final double MIN_PENALTY = 8;

  /** Successive differences above this multiple of their median are steps or outliers. */
  private static final double MAX_DIFFERENCE_FACTOR = 6;

  private LevelSegmenter() {}

  /** Estimates the variance of one score from successive differences, which is robust to steps. */
  static double estimateVariance(double[] scores) {
    double[] differences =
        IntStream.range(1, scores.length)
            .mapToDouble(i -> Math.abs(scores[i] - scores[i - 1]))
            .sorted()
            .toArray();
    double maxDifference = MAX_DIFFERENCE_FACTOR * differences[(differences.length - 1) / 2];
    return Arrays.stream(differences)
        .filter(difference -> difference <= maxDifference)
        .map(difference -> difference * difference / 2)
        .average()
        .orElseThrow();
  }

  /**
   * Returns the segments of the scores from {@code startIndex} to {@code endIndex} (exclusive), in
   * order.
   */
  static List<LevelSegment> findSegments(
      double[] scores, int startIndex, int endIndex, double variance) {
    double penalty = variance * Math.max(MIN_PENALTY, 2.5 * Math.log(scores.length));
    // Indexed by prefixEnd: the minimum cost, and the start index and type of the last segment.
    double[] costs = new double[endIndex + 1];
    int[] lastStarts = new int[endIndex + 1];
    boolean[] isLastLinear = new boolean[endIndex + 1];
    for (int prefixEnd = startIndex + 1; prefixEnd <= endIndex; prefixEnd++) {
      costs[prefixEnd] = Double.POSITIVE_INFINITY;
      double sum = 0;
      double squareSum = 0;
      double productSum = 0;
      for (int length = 1; length <= prefixEnd - startIndex; length++) {
        int segmentStart = prefixEnd - length;
        double score = scores[segmentStart] - scores[prefixEnd - 1];
        sum += score;
        squareSum += score * score;
        productSum += score * (length - 1);
        double covariance = productSum - sum * (length - 1) / 2;
        double slopeGain =
            length < MIN_LINEAR_LENGTH
                ? 0
                : covariance * covariance / LevelSegment.computeIndexSquareSum(length) - penalty;
        double cost =
            costs[segmentStart] + penalty + squareSum - sum * sum / length - Math.max(0, slopeGain);
        if (cost < costs[prefixEnd]) {
          costs[prefixEnd] = cost;
          lastStarts[prefixEnd] = segmentStart;
          isLastLinear[prefixEnd] = slopeGain > 0;
        }
      }
    }
    List<LevelSegment> segments = new ArrayList<>();
    for (int segmentEnd = endIndex; segmentEnd > startIndex; segmentEnd = lastStarts[segmentEnd]) {
      segments.add(
          LevelSegment.fitScores(
              scores, lastStarts[segmentEnd], segmentEnd, isLastLinear[segmentEnd]));
    }
    Collections.reverse(segments);
    return segments;
  }
}
