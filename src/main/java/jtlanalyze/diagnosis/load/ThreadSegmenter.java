package jtlanalyze.diagnosis.load;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Divides a closed-model test by its thread count. */
record ThreadSegmenter(LoadProfile profile) {
  private static final long MIN_PLATEAU_MS = 5000;
  private static final double MIN_PLATEAU_FRACTION = 0.01;

  /** Threads that restart make the count of a plateau vary by this fraction. */
  private static final double MAX_PLATEAU_VARIATION = 0.03;

  /** The halves of a plateau differ by less than this fraction; those of a slow ramp do not. */
  private static final double MAX_PLATEAU_TREND = 0.004;

  /** More plateaus than this are the single threads of a slow ramp. */
  private static final int MAX_PLATEAU_COUNT = 40;

  private static final long MIN_RAMP_MS = 30_000;
  private static final double MIN_RAMP_FRACTION = 0.25;
  private static final int MAX_BAND_COUNT = 10;

  /** Returns the plateaus, preceded by bands of threads if much of the test is one ramp. */
  List<Segment> findSegments() {
    List<Segment> plateaus = findPlateaus();
    boolean isStepped =
        plateaus.size() > 1
            && plateaus.size() <= MAX_PLATEAU_COUNT
            && Segment.sumLengths(plateaus) * 2 >= findPeakIndex();
    if (isStepped) {
      return plateaus;
    }
    int peakIndex = findPeakIndex();
    List<Segment> finalPlateaus =
        plateaus.stream().filter(plateau -> plateau.toIndex() > peakIndex).limit(1).toList();
    Segment ramp =
        new Segment(0, finalPlateaus.isEmpty() ? peakIndex + 1 : finalPlateaus.get(0).fromIndex());
    if (ramp.length()
        < Math.max(profile.countBuckets(MIN_RAMP_MS), MIN_RAMP_FRACTION * profile.size())) {
      return finalPlateaus;
    }
    return Stream.concat(divideRamp(ramp).stream(), finalPlateaus.stream()).toList();
  }

  /** Returns whether the thread count falls often before its peak, as it does in an open model. */
  boolean isFluctuating() {
    double[] counts = profile.threadCounts();
    int peakIndex = findPeakIndex();
    long decreaseCount =
        IntStream.rangeClosed(1, peakIndex)
            .filter(i -> counts[i] < counts[i - 1] * (1 - MAX_PLATEAU_VARIATION))
            .count();
    return decreaseCount * 10 > peakIndex;
  }

  private List<Segment> findPlateaus() {
    double[] counts = profile.threadCounts();
    int minLength =
        Math.max(
            profile.countBuckets(MIN_PLATEAU_MS), (int) (MIN_PLATEAU_FRACTION * counts.length));
    List<Segment> plateaus = new ArrayList<>();
    for (int fromIndex = 0; fromIndex < counts.length; ) {
      int toIndex = fromIndex + 1;
      while (toIndex < counts.length
          && Math.abs(counts[toIndex] - counts[fromIndex])
              <= MAX_PLATEAU_VARIATION * counts[fromIndex]) {
        toIndex++;
      }
      Segment plateau = trimToLevel(new Segment(fromIndex, toIndex));
      if (plateau.length() >= minLength && counts[plateau.fromIndex()] > 0 && isLevel(plateau)) {
        addOrExtend(plateaus, plateau, minLength);
      }
      fromIndex = toIndex;
    }
    return plateaus;
  }

  /** A short dip, as when a sparse second lacks one generator, does not end a plateau. */
  private void addOrExtend(List<Segment> plateaus, Segment plateau, int maxGapLength) {
    Segment previous = plateaus.isEmpty() ? null : plateaus.get(plateaus.size() - 1);
    if (previous != null
        && plateau.fromIndex() - previous.toIndex() < maxGapLength
        && profile.threadCounts()[previous.fromIndex()]
            == profile.threadCounts()[plateau.fromIndex()]) {
      plateaus.set(plateaus.size() - 1, new Segment(previous.fromIndex(), plateau.toIndex()));
    } else {
      plateaus.add(plateau);
    }
  }

  /** Removes the ends of the adjacent ramps, which are within the tolerated variation. */
  private Segment trimToLevel(Segment segment) {
    double[] counts = profile.threadCounts();
    double level = segment.computeMedian(counts);
    int fromIndex = segment.fromIndex();
    int toIndex = segment.toIndex();
    while (counts[fromIndex] < level) {
      fromIndex++;
    }
    while (counts[toIndex - 1] != level) {
      toIndex--;
    }
    return new Segment(fromIndex, toIndex);
  }

  private boolean isLevel(Segment segment) {
    double firstLevel = segment.getFirstHalf().computeMedian(profile.threadCounts());
    return Math.abs(segment.getSecondHalf().computeMedian(profile.threadCounts()) - firstLevel)
        <= MAX_PLATEAU_TREND * firstLevel;
  }

  /** Returns bands that cover equal ranges of threads, each of at least {@code MIN_PLATEAU_MS}. */
  private List<Segment> divideRamp(Segment ramp) {
    double[] counts = profile.threadCounts();
    int minLength = profile.countBuckets(MIN_PLATEAU_MS);
    double bandWidth =
        (counts[ramp.toIndex() - 1] - counts[0] + 1)
            / Math.min(MAX_BAND_COUNT, ramp.length() / minLength);
    List<Segment> bands = new ArrayList<>();
    int fromIndex = 0;
    for (int i = minLength; i <= ramp.toIndex() - minLength; i++) {
      if (i - fromIndex >= minLength
          && counts[i] >= counts[0] + (bands.size() + 1) * bandWidth
          && counts[i] > counts[fromIndex]) {
        bands.add(new Segment(fromIndex, i));
        fromIndex = i;
      }
    }
    bands.add(new Segment(fromIndex, ramp.toIndex()));
    return bands;
  }

  private int findPeakIndex() {
    double[] counts = profile.threadCounts();
    return IntStream.range(0, counts.length)
        .reduce(0, (peakIndex, i) -> counts[i] > counts[peakIndex] ? i : peakIndex);
  }
}
