package jtlanalyze.finding.detector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import jtlanalyze.analysis.PerSecondStatistics;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.StatisticsAccumulator;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TestRuns;
import jtlanalyze.model.TimeRange;

/** Aggregates requests into a {@link DetectorInput} of one run. Time 0 is the start of the test. */
final class DetectorInputBuilder {
  private record Request(
      long endMs, int elapsedMs, String label, boolean isSuccess, int count, int threadCount) {}

  private final List<Request> requests = new ArrayList<>();

  static TimeRange createRange(int fromSecond, int toSecond) {
    return new TimeRange(fromSecond * 1000L, toSecond * 1000L);
  }

  void addRequest(long endMs, int elapsedMs, String label, boolean isSuccess, int threadCount) {
    requests.add(new Request(endMs, elapsedMs, label, isSuccess, 1, threadCount));
  }

  /** Adds requests of {@code label} that end in {@code second}. */
  DetectorInputBuilder addSecond(
      int second,
      int threadCount,
      String label,
      int successCount,
      int failureCount,
      int elapsedMs) {
    requests.add(new Request(second * 1000L, elapsedMs, label, true, successCount, threadCount));
    requests.add(new Request(second * 1000L, elapsedMs, label, false, failureCount, threadCount));
    return this;
  }

  /** Adds {@code fromSecond} (inclusive) to {@code toSecond} (exclusive) with equal values. */
  DetectorInputBuilder addSeconds(
      int fromSecond,
      int toSecond,
      int threadCount,
      String label,
      int successCount,
      int failureCount,
      int elapsedMs) {
    IntStream.range(fromSecond, toSecond)
        .forEach(
            second -> addSecond(second, threadCount, label, successCount, failureCount, elapsedMs));
    return this;
  }

  DetectorInput build() {
    return build(new DiagnosisInput(List.of(), null, Map.of(), List.of(), null));
  }

  DetectorInput build(DiagnosisInput diagnosis) {
    requests.removeIf(request -> request.count == 0);
    requests.sort(Comparator.comparingLong(Request::endMs));
    PerSecondStatistics perSecondStatistics = aggregateBySecond();
    TimeRange run =
        createRange(
            0, (int) perSecondStatistics.epochSeconds()[perSecondStatistics.size() - 1] + 1);
    return DetectorInput.of(
        aggregateByLabel(),
        new TestRuns(List.of(run)),
        perSecondStatistics,
        requests.stream().anyMatch(request -> request.threadCount > 0),
        diagnosis);
  }

  private LabelTable aggregateByLabel() {
    Set<SampleField> columns = Set.of(SampleField.ELAPSED, SampleField.SUCCESS);
    Map<String, StatisticsAccumulator> accumulators = new TreeMap<>();
    for (Request request : requests) {
      accumulators
          .computeIfAbsent(request.label, label -> new StatisticsAccumulator())
          .addSample(request.endMs, request.elapsedMs, request.count, request.isSuccess, 0, 0);
    }
    List<LabelStatistics> rows = new ArrayList<>();
    accumulators.forEach(
        (label, accumulator) ->
            rows.add(
                new LabelStatistics(
                    label,
                    LabelKind.REQUEST,
                    accumulator.buildStatistics(columns, TimeRange::getDurationMs))));
    return LabelTable.of(rows, columns, TimeRange::getDurationMs);
  }

  private PerSecondStatistics aggregateBySecond() {
    long[] seconds =
        requests.stream().mapToLong(request -> request.endMs / 1000).distinct().toArray();
    int secondCount = seconds.length;
    int[] requestCounts = new int[secondCount];
    PerSecondStatistics perSecondStatistics =
        new PerSecondStatistics(
            seconds,
            requestCounts,
            requestCounts,
            new int[secondCount],
            new long[secondCount],
            new long[secondCount],
            new int[secondCount],
            new LabelKey[secondCount]);
    for (Request request : requests) {
      int secondIndex = Arrays.binarySearch(seconds, request.endMs / 1000);
      long elapsedSumMs = (long) request.elapsedMs * request.count;
      requestCounts[secondIndex] += request.count;
      perSecondStatistics.netElapsedSumsMs()[secondIndex] += elapsedSumMs;
      perSecondStatistics.threadCounts()[secondIndex] =
          Math.max(perSecondStatistics.threadCounts()[secondIndex], request.threadCount);
      if (request.isSuccess) {
        perSecondStatistics.netSuccessElapsedSumsMs()[secondIndex] += elapsedSumMs;
      } else {
        if (perSecondStatistics.netFailureCounts()[secondIndex] == 0) {
          perSecondStatistics.firstFailedLabels()[secondIndex] =
              new LabelKey(request.label, LabelKind.REQUEST);
        }
        perSecondStatistics.netFailureCounts()[secondIndex] += request.count;
      }
    }
    return perSecondStatistics;
  }
}
