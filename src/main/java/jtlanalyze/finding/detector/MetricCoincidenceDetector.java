package jtlanalyze.finding.detector;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.MetricCoincidence;
import jtlanalyze.model.ServerMetric;

/** Detects server metrics whose level differs during an anomaly, for the first that has any. */
final class MetricCoincidenceDetector implements FindingDetector {
  private static final int MIN_READING_COUNT = 5;
  private static final int MAX_METRIC_COUNT = 2;

  /** The medians differ by at least this fraction of the larger. */
  private static final double MIN_RELATIVE_CHANGE = 0.25;

  // The periods must not overlap once a fraction is trimmed from each end of their readings.
  // It grows with the reading count, because a few readings can be separated by noise.
  private static final double MAX_TRIMMED_FRACTION = 0.25;
  private static final double TRIMMED_FRACTION_PER_READING = 0.0125;

  /** A counter, which increases in this fraction of the intervals, differs in any two periods. */
  private static final double MIN_COUNTER_INCREASE_FRACTION = 0.5;

  /** {@code clarity} is the gap between the periods as a fraction of the larger median. */
  private record Candidate(MetricCoincidence.LevelChange change, double clarity) {}

  @Override
  public List<MetricCoincidence> detectFindings(
      DetectorInput input, List<Finding> earlierFindings) {
    List<ServerMetric> metrics =
        input.diagnosis().serverMetrics().stream().filter(metric -> !isCounter(metric)).toList();
    for (AnomalyPeriod period : AnomalyPeriod.listPeriods(earlierFindings)) {
      List<MetricCoincidence.LevelChange> changes =
          metrics.stream()
              .flatMap(metric -> compareLevels(metric, period).stream())
              .sorted(Comparator.comparingDouble(candidate -> -candidate.clarity))
              .limit(MAX_METRIC_COUNT)
              .map(Candidate::change)
              .toList();
      if (!changes.isEmpty()) {
        return List.of(new MetricCoincidence(period.name(), period.timeRange(), changes));
      }
    }
    return List.of();
  }

  private static boolean isCounter(ServerMetric metric) {
    int increaseCount = 0;
    for (int i = 1; i < metric.getReadingCount(); i++) {
      if (metric.getValue(i) < metric.getValue(i - 1)) {
        return false;
      }
      increaseCount += metric.getValue(i) > metric.getValue(i - 1) ? 1 : 0;
    }
    return increaseCount >= MIN_COUNTER_INCREASE_FRACTION * metric.getReadingCount();
  }

  private static Optional<Candidate> compareLevels(ServerMetric metric, AnomalyPeriod period) {
    double[] values = sortReadings(metric, period.timeRange()::contains);
    double[] referenceValues = sortReadings(metric, period.isReferenceTime());
    if (Math.min(values.length, referenceValues.length) < MIN_READING_COUNT) {
      return Optional.empty();
    }
    double median = getQuantile(values, 0.5);
    double referenceMedian = getQuantile(referenceValues, 0.5);
    double scale = Math.max(Math.abs(median), Math.abs(referenceMedian));
    double gap = Math.max(computeGap(referenceValues, values), computeGap(values, referenceValues));
    return gap > 0 && Math.abs(median - referenceMedian) >= MIN_RELATIVE_CHANGE * scale
        ? Optional.of(
            new Candidate(
                new MetricCoincidence.LevelChange(metric.getName(), median, referenceMedian),
                gap / scale))
        : Optional.empty();
  }

  private static double[] sortReadings(ServerMetric metric, LongPredicate isSelectedTime) {
    return IntStream.range(0, metric.getReadingCount())
        .filter(i -> isSelectedTime.test(metric.getEpochMs(i)))
        .mapToDouble(metric::getValue)
        .sorted()
        .toArray();
  }

  private static double computeGap(double[] lowValues, double[] highValues) {
    double fraction =
        Math.min(
            MAX_TRIMMED_FRACTION,
            TRIMMED_FRACTION_PER_READING * Math.min(lowValues.length, highValues.length));
    return getQuantile(highValues, fraction) - getQuantile(lowValues, 1 - fraction);
  }

  private static double getQuantile(double[] sortedValues, double fraction) {
    return sortedValues[(int) (fraction * sortedValues.length)];
  }
}
