package jtlanalyze.diagnosis.load;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.Dimension;
import jtlanalyze.analysis.GroupByAggregator;
import jtlanalyze.gate.Gate;
import jtlanalyze.gate.GateResult;
import jtlanalyze.gate.ServerMetricEvaluator;
import jtlanalyze.metric.Breakdown;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Phase;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.TimeRange;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.StoredColumn;
import org.jspecify.annotations.Nullable;

/** Computes the statistics of each load step, evaluates the SLO on them and estimates capacity. */
public record LoadStepAnalyzer(
    GroupByAggregator aggregator,
    Analysis analysis,
    List<Gate> sloRules,
    ServerMetricEvaluator serverMetricEvaluator) {
  /**
   * Returns the steps in time order; none unless the samples are one run with timestamps.
   *
   * @param stepDurationMs the length of fixed steps; 0 to detect them
   */
  public List<LoadStep> computeSteps(long stepDurationMs) {
    List<TimeRange> runs = analysis.getRuns().getTimeRanges();
    if (runs.size() != 1) {
      return List.of();
    }
    LoadPeriodDetector detector =
        new LoadPeriodDetector(
            LoadProfile.of(aggregator.samples(), analysis.perSecondStatistics(), runs.get(0)));
    List<LoadPeriod> periods =
        stepDurationMs > 0 ? detector.createFixedPeriods(stepDurationMs) : detector.detectPeriods();
    if (periods.isEmpty()) {
      return List.of();
    }
    Dimension<LoadPeriod> dimension = createDimension(periods);
    List<LabelTable> tables = buildTables(aggregator, dimension);
    Map<Phase, List<LabelTable>> tablesByPhase =
        aggregator.buildForPhases(
            sloRules.stream()
                .flatMap(rule -> Stream.ofNullable(rule.getMetric().phase()))
                .collect(Collectors.toSet()),
            phaseAggregator -> buildTables(phaseAggregator, dimension));
    List<LoadStep> steps = new ArrayList<>();
    for (int i = 0; i < periods.size(); i++) {
      int stepIndex = i;
      LoadPeriod period = periods.get(i);
      LabelTable table =
          tables
              .get(i)
              .withPhaseTables(
                  tablesByPhase.entrySet().stream()
                      .collect(
                          Collectors.toMap(
                              Map.Entry::getKey, entry -> entry.getValue().get(stepIndex))));
      steps.add(
          new LoadStep(
              period,
              table.netTotal(),
              sloRules.stream()
                  .flatMap(rule -> evaluateRule(rule, table, period).stream())
                  .toList()));
    }
    return steps;
  }

  /** Returns null if {@code steps} has fewer than two loads, or none is acceptable. */
  public @Nullable Capacity estimateCapacity(List<LoadStep> steps) {
    CapacityEstimator estimator = new CapacityEstimator(steps);
    return sloRules.isEmpty()
        ? estimator.estimateWithoutSlo()
        : estimator.estimateWithSlo(
            step -> step.sloResults().stream().anyMatch(SloResult::isClearViolation));
  }

  /** A rule whose scope has no samples in a step is not met there. */
  private List<SloResult> evaluateRule(Gate rule, LabelTable table, LoadPeriod period) {
    if (rule.isServerMetricRule()) {
      return serverMetricEvaluator.evaluateMetrics(rule, period.toTimeRange()).stream()
          .map(result -> new SloResult(result, result.status() == EvaluationStatus.FAILED))
          .toList();
    }
    LabelTable metricTable = requireNonNullElse(table.selectTable(rule.getMetric()), table);
    List<SloResult> results =
        rule.evaluateRows(table).stream()
            .map(result -> SloResult.of(result, metricTable.getStatistics(result.label())))
            .toList();
    return results.isEmpty()
        ? List.of(new SloResult(GateResult.createUndecided(rule), false))
        : results;
  }

  /** Returns, per period, its net total and the labels that an SLO rule has in its scope. */
  private List<LabelTable> buildTables(
      GroupByAggregator timeAggregator, Dimension<LoadPeriod> periods) {
    List<Breakdown.Group<LoadPeriod>> netTotals =
        timeAggregator.groupBy(periods.restrictTo(aggregator.samples().countInNetTotal())).groups();
    List<List<LabelStatistics>> scopedRows = groupScopedLabels(timeAggregator, periods);
    return IntStream.range(0, netTotals.size())
        .mapToObj(
            i -> {
              SampleStatistics netTotal =
                  netTotals
                      .get(i)
                      .statistics()
                      .withActiveDurationMs(periods.keys().get(i).getDurationMs());
              return new LabelTable(scopedRows.get(i), netTotal, netTotal, 0);
            })
        .toList();
  }

  /**
   * Assigns a request to the step in which it started, so that a timeout counts against its cause.
   */
  private static Dimension<LoadPeriod> createDimension(List<LoadPeriod> periods) {
    long[] startTimesMs = periods.stream().mapToLong(LoadPeriod::startMs).toArray();
    long[] endTimesMs = periods.stream().mapToLong(LoadPeriod::endMs).toArray();
    return new Dimension<>(
        periods,
        (chunk, periodIndexes) -> {
          long[] startMs = chunk.get(ColumnExpression.START_MS);
          int periodIndex = 0;
          for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
            if (startMs[i] < startTimesMs[periodIndex] || startMs[i] >= endTimesMs[periodIndex]) {
              int searchResult = Arrays.binarySearch(startTimesMs, startMs[i]);
              periodIndex = searchResult >= 0 ? searchResult : Math.max(0, -searchResult - 2);
            }
            periodIndexes[i] =
                startMs[i] >= startTimesMs[periodIndex] && startMs[i] < endTimesMs[periodIndex]
                    ? periodIndex
                    : -1;
          }
        });
  }

  /** Returns, per period, the statistics of the labels that an SLO rule has in its scope. */
  private List<List<LabelStatistics>> groupScopedLabels(
      GroupByAggregator timeAggregator, Dimension<LoadPeriod> periods) {
    List<LabelKey> scopedLabels =
        sloRules.stream()
            .flatMap(rule -> rule.evaluateRows(analysis.labelTable()).stream())
            .map(GateResult::label)
            .filter(Objects::nonNull)
            .distinct()
            .sorted()
            .toList();
    List<List<LabelStatistics>> rowsByPeriod =
        Stream.<List<LabelStatistics>>generate(ArrayList::new)
            .limit(periods.keys().size())
            .toList();
    if (scopedLabels.isEmpty()) {
      return rowsByPeriod;
    }
    int[] scopedIndexes =
        aggregator.samples().labels().stream()
            .mapToInt(label -> Math.max(-1, Collections.binarySearch(scopedLabels, label)))
            .toArray();
    List<Breakdown.Group<Map.Entry<LoadPeriod, LabelKey>>> groups =
        timeAggregator
            .groupBy(
                periods.crossWith(
                    new Dimension<>(
                        scopedLabels, StoredColumn.LABEL.mapThroughTable(scopedIndexes))))
            .groups();
    for (int i = 0; i < groups.size(); i++) {
      Map.Entry<LoadPeriod, LabelKey> key = groups.get(i).key();
      rowsByPeriod
          .get(i / scopedLabels.size())
          .add(
              new LabelStatistics(
                  key.getValue().name(),
                  key.getValue().kind(),
                  groups.get(i).statistics().withActiveDurationMs(key.getKey().getDurationMs())));
    }
    return rowsByPeriod;
  }
}
