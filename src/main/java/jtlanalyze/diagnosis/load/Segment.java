package jtlanalyze.diagnosis.load;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;

/** The buckets of a {@link LoadProfile} from {@code fromIndex} to the exclusive {@code toIndex}. */
record Segment(int fromIndex, int toIndex) {
  int length() {
    return toIndex - fromIndex;
  }

  double computeMean(double[] values) {
    return StatUtils.sum(values, fromIndex, length()) / length();
  }

  /** Returns the upper median, which is always one of {@code values}. */
  double computeMedian(double[] values) {
    double[] sortedValues = Arrays.copyOfRange(values, fromIndex, toIndex);
    Arrays.sort(sortedValues);
    return sortedValues[sortedValues.length / 2];
  }

  Segment getFirstHalf() {
    return new Segment(fromIndex, fromIndex + (length() + 1) / 2);
  }

  Segment getSecondHalf() {
    return new Segment(fromIndex + length() / 2, toIndex);
  }

  static int sumLengths(List<Segment> segments) {
    return segments.stream().mapToInt(Segment::length).sum();
  }
}
