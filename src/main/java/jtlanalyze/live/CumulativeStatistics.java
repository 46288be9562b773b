package jtlanalyze.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.metric.StatisticsAccumulator;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TestRuns;
import jtlanalyze.model.TimeRange;
import org.jspecify.annotations.Nullable;

/**
 * Statistics of all samples added since the start of the test. They are stored by label ID, because
 * a later row can change the {@link LabelKind} of a label.
 */
public final class CumulativeStatistics {
  /** From this label count, existing labels are reclassified only after the count grows 10%. */
  private static final int BATCH_REFRESH_MIN_LABEL_COUNT = 1000;

  private final TestMetadata metadata;
  private final LabelAccumulators labelAccumulators = new LabelAccumulators();
  private final List<@Nullable LabelKey> labelsById = new ArrayList<>();
  private int labelCountAtLastRefresh;
  private StatisticsAccumulator totalAccumulator = new StatisticsAccumulator();
  private StatisticsAccumulator netTotalAccumulator = new StatisticsAccumulator();
  private boolean hasDistinctNetTotal;

  /** Cached until the statistics change, so that rendering an idle test recomputes nothing. */
  private @Nullable LabelTable cachedLabelTable;

  CumulativeStatistics(TestMetadata metadata) {
    this.metadata = metadata;
  }

  public SampleStatistics computeTotal() {
    return totalAccumulator.buildStatistics(
        metadata.getColumns(), getRuns()::computeActiveDurationMs);
  }

  /** Returns the net total. Reuses {@code total} if the two totals contain the same samples. */
  public SampleStatistics computeNetTotal(SampleStatistics total) {
    return hasDistinctNetTotal
        ? netTotalAccumulator.buildStatistics(
            metadata.getColumns(), getRuns()::computeActiveDurationMs)
        : total;
  }

  /** Returns the statistics of every label, which are more expensive than the totals. */
  public LabelTable getLabelTable() {
    if (cachedLabelTable == null) {
      ToLongFunction<TimeRange> activeMsFunction = getRuns()::computeActiveDurationMs;
      cachedLabelTable =
          buildLabelTable(
              List.of(labelAccumulators.computeStatistics(metadata.getColumns(), activeMsFunction)),
              activeMsFunction);
    }
    return cachedLabelTable;
  }

  /** Returns whether every input has a column of thread counts. */
  public boolean hasThreadCounts() {
    return metadata.getColumns().contains(SampleField.ALL_THREADS);
  }

  public TestRuns getRuns() {
    return metadata.getRuns();
  }

  /** Adds {@code statisticsByLabelId}, and returns the added statistics as a table. */
  LabelTable add(
      Map<Integer, SampleStatistics> statisticsByLabelId,
      ToLongFunction<TimeRange> activeMsFunction) {
    cachedLabelTable = statisticsByLabelId.isEmpty() ? cachedLabelTable : null;
    statisticsByLabelId.forEach(
        (labelId, statistics) ->
            labelAccumulators.getOrCreateAccumulator(labelId).addStatistics(statistics));
    LabelTable addedTable = buildLabelTable(List.of(statisticsByLabelId), activeMsFunction);
    addToTotals(addedTable);
    return addedTable;
  }

  /** Creates a row for each label that has no samples. */
  void includeEmptyLabels() {
    IntStream.range(0, metadata.getLabelCount()).forEach(labelAccumulators::getOrCreateAccumulator);
  }

  /** Updates {@code labelsById} from {@code metadata}. {@code isForced} disables batching. */
  void refreshLabels(boolean isForced) {
    cachedLabelTable = isForced ? null : cachedLabelTable;
    int previousLabelCount = labelsById.size();
    int labelCount = metadata.getLabelCount();
    for (int labelId = previousLabelCount; labelId < labelCount; labelId++) {
      labelsById.add(metadata.getLabel(labelId));
    }
    // The kind of a label can change although no label was added.
    int maxPendingLabelCount =
        isForced || labelCount < BATCH_REFRESH_MIN_LABEL_COUNT ? -1 : labelCount / 10;
    if (labelCount - labelCountAtLastRefresh <= maxPendingLabelCount) {
      return;
    }
    labelCountAtLastRefresh = labelCount;
    boolean hasChanged = false;
    for (int labelId = 0; labelId < previousLabelCount; labelId++) {
      LabelKey label = metadata.getLabel(labelId);
      hasChanged |= !Objects.equals(label, labelsById.set(labelId, label));
    }
    if (hasChanged) {
      cachedLabelTable = null;
      totalAccumulator = new StatisticsAccumulator();
      netTotalAccumulator = new StatisticsAccumulator();
      addToTotals(getLabelTable());
    }
  }

  /** Merges {@code statisticsMaps}, which are keyed by label ID, into one row per label. */
  LabelTable buildLabelTable(
      List<Map<Integer, SampleStatistics>> statisticsMaps,
      ToLongFunction<TimeRange> activeMsFunction) {
    Map<LabelKey, List<SampleStatistics>> statisticsByLabel = new TreeMap<>();
    for (Map<Integer, SampleStatistics> statisticsByLabelId : statisticsMaps) {
      statisticsByLabelId.forEach(
          (labelId, statistics) -> {
            LabelKey label = labelsById.get(labelId);
            if (label != null) {
              statisticsByLabel.computeIfAbsent(label, unused -> new ArrayList<>()).add(statistics);
            }
          });
    }
    List<LabelStatistics> rows = new ArrayList<>();
    statisticsByLabel.forEach(
        (label, labelStatistics) ->
            rows.add(
                new LabelStatistics(
                    label.name(),
                    label.kind(),
                    mergeStatistics(labelStatistics, activeMsFunction))));
    return LabelTable.of(rows, metadata.getColumns(), activeMsFunction);
  }

  private SampleStatistics mergeStatistics(
      List<SampleStatistics> statistics, ToLongFunction<TimeRange> activeMsFunction) {
    if (statistics.size() == 1) {
      return statistics.get(0);
    }
    StatisticsAccumulator accumulator = new StatisticsAccumulator();
    statistics.forEach(accumulator::addStatistics);
    return accumulator.buildStatistics(metadata.getColumns(), activeMsFunction);
  }

  private void addToTotals(LabelTable table) {
    totalAccumulator.addStatistics(table.total());
    netTotalAccumulator.addStatistics(table.netTotal());
    hasDistinctNetTotal |= table.hasDistinctNetTotal();
  }
}
