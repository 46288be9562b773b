package jtlanalyze.diagnosis.attribution;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import jtlanalyze.store.FilteredSamples;
import org.jspecify.annotations.Nullable;

/**
 * Finds the requests and phases to which slowness and errors are specific. It reads the samples on
 * first use, so they must still be stored. docs/findings.md describes the rules. Not thread-safe.
 */
public final class Attributor {
  /** An outlier takes this multiple of its label's median, and {@code MIN_OUTLIER_MS} more. */
  public static final int OUTLIER_FACTOR = 4;

  private static final int MIN_OUTLIER_MS = 50;

  // A slow group exceeds both a ratio of geometric means and a difference of means.
  private static final double MIN_SLOWDOWN_FACTOR = 1.25;
  private static final double MIN_SLOWDOWN_MS = 5;

  // A smaller ratio suffices if one phase is several times as long.
  private static final double MIN_SLOWDOWN_FACTOR_WITH_PHASE = 1.1;
  private static final double MIN_PHASE_FACTOR = 3;

  private static final double MIN_RATE_FACTOR = 3;
  private static final double MIN_RATE_DIFFERENCE = 0.01;
  private static final int MIN_EVENT_COUNT = 10;

  /** Labels, and the outliers of a group, are named only if they are most of the events. */
  private static final double MIN_PERCENT_OF_EVENTS = 50;

  private static final int MAX_LABEL_COUNT = 3;

  private final RequestSampler sampler;
  private @Nullable RequestTable cachedTable;

  public Attributor(FilteredSamples samples, long netRequestCount) {
    sampler = new RequestSampler(samples, netRequestCount);
  }

  /** Returns the generators and variable values whose requests are slower, strongest first. */
  public List<SlowGroup> findSlowGroups() {
    if (!sampler.hasFactors()) {
      return List.of();
    }
    RequestTable table = getTable();
    // On a logarithmic scale, labels of any speed have equal weight, and outliers have little.
    double[] logTimes = Arrays.stream(table.elapsedMs()).mapToDouble(Math::log1p).toArray();
    return new GroupSelector(table, logTimes, table::isSuccess)
        .selectColumnGroups(comparison -> isLargeSlowdown(comparison, logTimes)).stream()
            .map(this::createSlowGroup)
            .toList();
  }

  /** Returns the generators and variable values that have most of the outliers. */
  public List<HighRateGroup> findOutlierGroups() {
    if (!sampler.hasFactors()) {
      return List.of();
    }
    RequestTable table = getTable();
    double[] thresholdsMs = computeOutlierThresholdsMs(table);
    return findHighRateGroups(
            row -> table.elapsedMs()[row] >= thresholdsMs[table.labels().valueIds()[row]],
            table::isSuccess,
            false)
        .stream()
        .filter(group -> group.percentOfEvents() >= MIN_PERCENT_OF_EVENTS)
        .toList();
  }

  /**
   * Returns the groups with a higher error rate among the requests whose end time in epoch
   * milliseconds matches {@code isSelectedTime}.
   */
  public List<HighRateGroup> findFailingGroups(
      LongPredicate isSelectedTime, boolean includesLabels) {
    if (!sampler.hasFactors() && !includesLabels) {
      return List.of();
    }
    RequestTable table = getTable();
    return findHighRateGroups(
        row -> !table.isSuccess(row),
        row -> isSelectedTime.test(table.endMs()[row]),
        includesLabels);
  }

  /** Compares the requests by their end times in epoch milliseconds. */
  public Optional<ExcessTime> comparePeriods(
      LongPredicate isSlowTime, LongPredicate isReferenceTime) {
    RequestTable table = getTable();
    return ExcessTime.compare(
        table,
        row -> isSlowTime.test(table.endMs()[row]),
        row -> isReferenceTime.test(table.endMs()[row]));
  }

  /** Compares the requests that took longer than {@code thresholdMs} with the others. */
  public Optional<ExcessTime> compareTail(long thresholdMs) {
    RequestTable table = getTable();
    IntPredicate isInTail = row -> table.elapsedMs()[row] > thresholdMs;
    return ExcessTime.compare(table, isInTail, isInTail.negate());
  }

  private RequestTable getTable() {
    if (cachedTable == null) {
      cachedTable = sampler.createTable();
    }
    return cachedTable;
  }

  private boolean isLargeSlowdown(MatchedComparison comparison, double[] logTimes) {
    double factor = Math.exp(comparison.computeMeans(row -> logTimes[row]).computeDifference());
    if (factor < MIN_SLOWDOWN_FACTOR_WITH_PHASE) {
      return false;
    }
    SlowGroup group = createSlowGroup(comparison);
    PhaseIncrease phase = group.phase();
    return group.elapsedMs().computeDifference() >= MIN_SLOWDOWN_MS
        && (factor >= MIN_SLOWDOWN_FACTOR
            || (phase != null && phase.meansMs().isHigherBy(MIN_PHASE_FACTOR, 0)));
  }

  private SlowGroup createSlowGroup(MatchedComparison comparison) {
    RequestTable table = getTable();
    Means elapsedMs = comparison.computeMeans(row -> table.elapsedMs()[row]);
    return new SlowGroup(
        RequestGroup.of(comparison, table.isSampled()),
        elapsedMs,
        PhaseIncrease.findDominantPhase(
                elapsedMs,
                phase -> comparison.computeMeans(row -> table.computePhaseMs(phase, row)))
            .orElse(null));
  }

  private List<HighRateGroup> findHighRateGroups(
      IntPredicate isEvent, IntPredicate isRowIncluded, boolean includesLabels) {
    double[] events = new double[getTable().getRowCount()];
    Arrays.setAll(events, row -> isRowIncluded.test(row) && isEvent.test(row) ? 1 : 0);
    if (Arrays.stream(events).sum() < MIN_EVENT_COUNT) {
      return List.of();
    }
    GroupSelector selector = new GroupSelector(getTable(), events, isRowIncluded);
    List<HighRateGroup> groups = new ArrayList<>();
    for (MatchedComparison group :
        selector.selectColumnGroups(candidate -> isHighRate(candidate, events))) {
      groups.add(createHighRateGroup(group, events));
    }
    if (includesLabels) {
      selector
          .selectLabelGroup(candidate -> isHighRate(candidate, events))
          .map(group -> createHighRateGroup(group, events))
          .filter(
              labels ->
                  labels.group().valueCount() <= MAX_LABEL_COUNT
                      && labels.percentOfEvents() >= MIN_PERCENT_OF_EVENTS)
          .ifPresent(groups::add);
    }
    return groups;
  }

  private static boolean isHighRate(MatchedComparison comparison, double[] events) {
    return comparison
            .computeMeans(row -> events[row])
            .isHigherBy(MIN_RATE_FACTOR, MIN_RATE_DIFFERENCE)
        && countGroupEvents(comparison, events) >= MIN_EVENT_COUNT;
  }

  private HighRateGroup createHighRateGroup(MatchedComparison comparison, double[] events) {
    return new HighRateGroup(
        RequestGroup.of(comparison, getTable().isSampled()),
        comparison.computeMeans(row -> events[row]),
        100.0 * countGroupEvents(comparison, events) / Arrays.stream(events).sum());
  }

  private static int countGroupEvents(MatchedComparison comparison, double[] events) {
    return (int)
        IntStream.range(0, events.length)
            .filter(row -> events[row] > 0 && comparison.isInGroup(row))
            .count();
  }

  /** Returns the minimum response time of an outlier by label ID. */
  private static double[] computeOutlierThresholdsMs(RequestTable table) {
    long[] keys =
        IntStream.range(0, table.getRowCount())
            .filter(table::isSuccess)
            .mapToLong(
                row ->
                    (long) table.labels().valueIds()[row] << Integer.SIZE | table.elapsedMs()[row])
            .sorted()
            .toArray();
    double[] thresholdsMs = new double[table.labels().getValueCount()];
    for (int startIndex = 0, i = 1; i <= keys.length; i++) {
      int labelId = (int) (keys[startIndex] >>> Integer.SIZE);
      if (i == keys.length || keys[i] >>> Integer.SIZE != labelId) {
        double medianMs = (int) keys[(startIndex + i) / 2];
        thresholdsMs[labelId] = Math.max(OUTLIER_FACTOR * medianMs, medianMs + MIN_OUTLIER_MS);
        startIndex = i;
      }
    }
    return thresholdsMs;
  }
}
