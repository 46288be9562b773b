package jtlanalyze.diagnosis.load;

import java.util.ArrayList;
import java.util.List;

/** Finds the plateaus of the arrival rate by binary segmentation. */
final class ArrivalRateSegmenter {
  private static final long MIN_PLATEAU_MS = 10_000;
  private static final double MIN_PLATEAU_FRACTION = 0.02;
  private static final double MIN_RATE_RATIO = 1.1;

  /** High because the statistic is maximized over every split. */
  private static final double MIN_Z_SCORE = 5;

  /** The variance of the square root of a Poisson count. Paced arrivals vary less. */
  private static final double POISSON_VARIANCE = 0.25;

  /** The median of the absolute value of a standard normal variable. */
  private static final double NORMAL_MEDIAN_DEVIATION = 0.6745;

  private final double[] arrivalCounts;
  private final int minLength;

  /** Prefix sums of the square roots of the counts, whose variance is independent of the rate. */
  private final double[] rootSums;

  private final double noiseVariance;

  ArrivalRateSegmenter(LoadProfile profile) {
    arrivalCounts = profile.arrivalCounts();
    minLength =
        Math.max(
            profile.countBuckets(MIN_PLATEAU_MS), (int) (MIN_PLATEAU_FRACTION * profile.size()));
    rootSums = new double[arrivalCounts.length + 1];
    double[] differences = new double[arrivalCounts.length];
    for (int i = 0; i < arrivalCounts.length; i++) {
      rootSums[i + 1] = rootSums[i] + Math.sqrt(arrivalCounts[i]);
      differences[i] =
          Math.abs(Math.sqrt(arrivalCounts[i]) - Math.sqrt(arrivalCounts[Math.max(0, i - 1)]));
    }
    double deviation =
        new Segment(0, differences.length).computeMedian(differences) / NORMAL_MEDIAN_DEVIATION;
    noiseVariance = Math.max(POISSON_VARIANCE / 10, deviation * deviation / 2);
  }

  /** Returns the segments with a constant, positive rate. A continuous ramp yields its bands. */
  List<Segment> findSegments() {
    List<Segment> segments = new ArrayList<>();
    splitRecursively(new Segment(0, arrivalCounts.length), segments);
    return segments.stream()
        .filter(segment -> segment.length() >= minLength && segment.computeMean(arrivalCounts) > 0)
        .toList();
  }

  /** Segments shorter than {@code minLength} are split off too, which isolates the transitions. */
  private void splitRecursively(Segment segment, List<Segment> segments) {
    int bestIndex = -1;
    double bestScore = MIN_Z_SCORE;
    for (int i = segment.fromIndex() + 1;
        i < segment.toIndex() && segment.length() >= minLength;
        i++) {
      double score =
          scoreSplit(new Segment(segment.fromIndex(), i), new Segment(i, segment.toIndex()));
      if (score > bestScore) {
        bestIndex = i;
        bestScore = score;
      }
    }
    if (bestIndex >= 0) {
      splitRecursively(new Segment(segment.fromIndex(), bestIndex), segments);
      splitRecursively(new Segment(bestIndex, segment.toIndex()), segments);
    } else if (!segments.isEmpty()
        && segment.length() >= minLength
        && segments.get(segments.size() - 1).length() >= minLength
        && scoreSplit(segments.get(segments.size() - 1), segment) <= MIN_Z_SCORE) {
      segments.set(
          segments.size() - 1,
          new Segment(segments.get(segments.size() - 1).fromIndex(), segment.toIndex()));
    } else {
      segments.add(segment);
    }
  }

  /** Returns the z-score of the difference in rate, or 0 if it is below {@code MIN_RATE_RATIO}. */
  private double scoreSplit(Segment left, Segment right) {
    double leftMean = (rootSums[left.toIndex()] - rootSums[left.fromIndex()]) / left.length();
    double rightMean = (rootSums[right.toIndex()] - rootSums[right.fromIndex()]) / right.length();
    boolean isLarge =
        Math.max(leftMean, rightMean) >= Math.sqrt(MIN_RATE_RATIO) * Math.min(leftMean, rightMean);
    return isLarge
        ? Math.abs(leftMean - rightMean)
            / Math.sqrt(noiseVariance * (1.0 / left.length() + 1.0 / right.length()))
        : 0;
  }
}
