package jtlanalyze.diagnosis.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;

/** Divides a run into {@link LoadPeriod}s, without the ramps between them. */
record LoadPeriodDetector(LoadProfile profile) {
  static final int MAX_FIXED_PERIOD_COUNT = 1000;

  /** The change in a thread's idle time, relative to its cycle time, that shows a timer at work. */
  private static final double MIN_PACING_CHANGE = 0.15;

  private static final double MIN_RATE_INCREASE = 1.3;

  List<LoadPeriod> detectPeriods() {
    if (profile.size() == 0) {
      return List.of();
    }
    ThreadSegmenter threadSegmenter = new ThreadSegmenter(profile);
    boolean isOpenModel = isOpenModel();
    List<Segment> threadSegments = isOpenModel ? List.of() : threadSegmenter.findSegments();
    if (threadSegments.size() > 1) {
      return createPeriods(threadSegments, false);
    }
    List<Segment> rateSegments =
        new ArrivalRateSegmenter(profile)
            .findSegments().stream()
                .filter(
                    segment ->
                        threadSegments.stream()
                            .allMatch(
                                plateau -> segment.getFirstHalf().toIndex() > plateau.fromIndex()))
                .toList();
    boolean hasRateSteps =
        isIncreasing(rateSegments) && (isOpenModel || isPacedByTimer(rateSegments));
    return hasRateSteps ? createPeriods(rateSegments, true) : createPeriods(threadSegments, false);
  }

  /**
   * Divides the run into periods of {@code durationMs}. A remainder under half of that is omitted.
   */
  List<LoadPeriod> createFixedPeriods(long durationMs) {
    int length = profile.countBuckets(durationMs);
    if (profile.size() / length > MAX_FIXED_PERIOD_COUNT) {
      throw new UserException(
          "--steps "
              + TimeFormatter.formatDuration(durationMs)
              + " would divide this test into more than "
              + NumberFormatter.formatInteger(MAX_FIXED_PERIOD_COUNT)
              + " steps. Specify a longer duration.");
    }
    List<Segment> segments = new ArrayList<>();
    for (long fromIndex = 0;
        fromIndex < profile.size()
            && (fromIndex == 0 || (profile.size() - fromIndex) * 2 >= length);
        fromIndex += length) {
      segments.add(
          new Segment((int) fromIndex, (int) Math.min(profile.size(), fromIndex + length)));
    }
    boolean hasConstantThreads =
        segments.stream()
                .map(segment -> segment.computeMedian(profile.threadCounts()))
                .distinct()
                .count()
            == 1;
    return createPeriods(
        segments,
        !segments.isEmpty() && (isOpenModel() || (hasConstantThreads && isPacedByTimer(segments))));
  }

  private boolean isOpenModel() {
    return profile.threadCounts()[profile.size() - 1] == 0
        || new ThreadSegmenter(profile).isFluctuating();
  }

  /** Whether the rate rises from period to period up to its peak, unlike a dip and its recovery. */
  private boolean isIncreasing(List<Segment> segments) {
    double[] rates =
        segments.stream()
            .mapToDouble(segment -> segment.computeMean(profile.arrivalCounts()))
            .toArray();
    return rates.length > 1
        && rates[1] > rates[0]
        && Arrays.stream(rates).max().orElseThrow() >= MIN_RATE_INCREASE * rates[0];
  }

  /**
   * With constant threads, the rate also changes when response times do. By Little's law, a change
   * in the time that a thread spends outside requests is the test plan's.
   */
  private boolean isPacedByTimer(List<Segment> segments) {
    double[] cycleTimesMs = new double[segments.size()];
    double[] idleTimesMs = new double[segments.size()];
    for (int i = 0; i < segments.size(); i++) {
      double arrivalCount = segments.get(i).computeMean(profile.arrivalCounts());
      cycleTimesMs[i] =
          segments.get(i).computeMean(profile.threadCounts())
              * (double) profile.bucketMs()
              / arrivalCount;
      idleTimesMs[i] =
          cycleTimesMs[i] - segments.get(i).computeMean(profile.elapsedSumsMs()) / arrivalCount;
    }
    return idleTimesMs[0] - Arrays.stream(idleTimesMs).filter(Double::isFinite).min().orElse(0)
        > MIN_PACING_CHANGE * cycleTimesMs[0];
  }

  private List<LoadPeriod> createPeriods(List<Segment> segments, boolean isRateDriven) {
    return segments.stream()
        .map(
            segment ->
                new LoadPeriod(
                    profile.startMs() + segment.fromIndex() * profile.bucketMs(),
                    profile.startMs() + segment.toIndex() * profile.bucketMs(),
                    (int) segment.computeMedian(profile.threadCounts()),
                    segment.computeMean(profile.arrivalCounts())
                        * 1000
                        / (double) profile.bucketMs(),
                    isRateDriven))
        .toList();
  }
}
