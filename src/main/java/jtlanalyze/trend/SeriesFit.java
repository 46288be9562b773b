package jtlanalyze.trend;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The levels of a series, and the noise around them.
 *
 * @param segments the segments that cover the evaluated runs
 * @param reference the first of {@code segments} that is stable
 * @param noise estimated from the whole series
 */
record SeriesFit(
    MetricSeries series, List<LevelSegment> segments, LevelSegment reference, RunNoise noise) {
  static final int MIN_POINT_COUNT = 5;
  static final int MIN_POINT_COUNT_SINCE = 2;

  /**
   * Fits {@code series}, unless it has too few points or none in the latest run. {@code sinceIndex}
   * is -1 if unset.
   */
  static Optional<SeriesFit> of(MetricSeries series, int sinceIndex, int latestIndex) {
    int pointCount = series.getPointCount();
    int firstPointIndex = series.countPointsBefore(sinceIndex);
    if (pointCount < MIN_POINT_COUNT
        || pointCount - firstPointIndex < MIN_POINT_COUNT_SINCE
        || series.getRunIndex(pointCount - 1) != latestIndex) {
      return Optional.empty();
    }
    double[] scores = series.computeScores();
    double samplingVariance = series.computeSamplingVariance(0, pointCount);
    double variance = Math.max(samplingVariance, LevelSegmenter.estimateVariance(scores));
    List<LevelSegment> allSegments =
        new ArrayList<>(LevelSegmenter.findSegments(scores, 0, firstPointIndex, variance));
    List<LevelSegment> segments =
        LevelSegmenter.findSegments(scores, firstPointIndex, pointCount, variance);
    allSegments.addAll(segments);
    // A single first run that differs from the next is an outlier, unless sinceIndex selects it.
    LevelSegment reference =
        segments.stream()
            .filter(segment -> sinceIndex >= 0 || segment.getLength() > 1)
            .findFirst()
            .orElse(segments.get(0));
    return Optional.of(
        new SeriesFit(
            series, segments, reference, estimateNoise(scores, allSegments, samplingVariance)));
  }

  private static RunNoise estimateNoise(
      double[] scores, List<LevelSegment> segments, double minVariance) {
    double squareSum = 0;
    // Each boundary between two segments was selected from the data, and counts as a parameter.
    int parameterCount = -1;
    for (LevelSegment segment : segments) {
      parameterCount += segment.isLinear() ? 3 : 2;
      for (int i = segment.startIndex(); i < segment.endIndex(); i++) {
        squareSum += Math.pow(scores[i] - segment.computeLevel(i), 2);
      }
    }
    int degreesOfFreedom = Math.max(1, scores.length - parameterCount);
    return new RunNoise(Math.max(minVariance, squareSum / degreesOfFreedom), degreesOfFreedom);
  }
}
