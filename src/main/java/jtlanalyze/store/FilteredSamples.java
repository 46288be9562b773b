package jtlanalyze.store;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.filter.TimeBound;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.OriginColumn;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleOrigin;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.model.TestRuns;
import jtlanalyze.model.TimeRange;
import jtlanalyze.quality.DataQualityAssessment;
import jtlanalyze.text.NumberFormatter;
import org.jspecify.annotations.Nullable;

/**
 * The samples that match a {@link SampleFilter}, and the metadata shared by their aggregations.
 *
 * @param table its label IDs are indexes into {@code labels}
 * @param countInTotal the sample count that a row adds to Total; 0 for a transaction
 * @param countInNetTotal as {@code countInTotal}, for requests; for transactions if no request is
 *     selected
 * @param idleGaps time ranges of at least 30 s within a run with no sample in flight
 * @param hasCompleteLabels true if only their labels determine which samples are selected
 * @param unpositionedFailureCount the failed samples that a time filter omits because they have no
 *     timestamp
 * @param serverMetrics the readings that a monitoring plugin wrote among the samples
 */
public record FilteredSamples(
    SampleFilter filter,
    SampleTable table,
    List<LabelKey> labels,
    ColumnExpression countInTotal,
    ColumnExpression countInNetTotal,
    List<SampleOrigin> origins,
    List<String> errorMessages,
    List<String> responseCodes,
    List<ProjectedColumn> projectedColumns,
    List<TextColumn> textColumns,
    ActivityIndex activityIndex,
    TestRuns runs,
    List<TimeRange> idleGaps,
    boolean hasCompleteLabels,
    long unpositionedFailureCount,
    List<ServerMetric> serverMetrics) {

  private static final long MIN_IDLE_GAP_MS = 30_000;

  public static FilteredSamples fromStore(SampleStore store, ZoneId zone) {
    SampleSelector selector = store.selector;
    SampleFilter filter = selector.getFilter();
    SampleTable unfilteredTable = store.buildTable();
    // Detect runs before filtering, so that gaps in an infrequent label do not split a run.
    ActivityIndex activityIndex = store.activityBuilder.build();
    selector.origins.detectWorkerPrefixes(true);
    new StoredRowClassifier(unfilteredTable, selector)
        .classifyRows(new TestRuns(activityIndex.findActiveRanges(filter.runGapMs())));
    List<TimeRange> runs = selectRuns(activityIndex, filter);
    TimeRange window = computeTimeWindow(runs, filter, zone);

    List<LabelKey> labels = new ArrayList<>();
    int[] labelIndexById = assignLabelIndexes(selector, labels);

    SampleTable table = unfilteredTable.remapLabelIds(labelIndexById);
    long unpositionedFailureCount =
        window == null ? 0 : countUntimestampedFailures(table, selector.origins);
    ActivityIndex filteredActivityIndex = activityIndex;
    boolean hasCompleteLabels = window == null && selector.hasCompleteLabels();
    if (!hasCompleteLabels
        || Arrays.stream(labelIndexById).anyMatch(labelIndex -> labelIndex < 0)) {
      table = table.filterRows(chunk -> createRowPredicate(chunk, selector.origins, window));
      filteredActivityIndex = ActivityIndex.fromTable(table);
    }
    if (table.isEmpty()) {
      throw NoSamplesExceptionFactory.createException(
          selector,
          new TestRuns(activityIndex.findActiveRanges(Long.MAX_VALUE)).getOverallRange(),
          zone);
    }
    LabelKind netKind = containsRequests(table, labels) ? LabelKind.REQUEST : LabelKind.TRANSACTION;
    TestRuns filteredRuns = new TestRuns(filteredActivityIndex.trimRanges(runs));
    return new FilteredSamples(
        filter,
        table,
        labels,
        createCountExpression(labels, LabelKind::isInTotal),
        createCountExpression(labels, kind -> kind == netKind),
        selector.origins.getOrigins(),
        store.errorDictionary.getEntries(),
        store.responseCodeDictionary.getEntries(),
        store.projectedColumns.values().stream().filter(column -> !column.isDropped()).toList(),
        store.textColumns,
        filteredActivityIndex,
        filteredRuns,
        findIdleGaps(activityIndex, filteredRuns),
        hasCompleteLabels,
        unpositionedFailureCount,
        store.serverMetricCollector.buildMetrics());
  }

  /**
   * Returns the column that was requested for grouping as {@code columnName}, or null if no
   * selected sample has it. A sample variable takes precedence over an {@link OriginColumn} of that
   * name.
   */
  public @Nullable ProjectedColumn findProjectedColumn(String columnName) {
    return projectedColumns.stream()
        .filter(column -> column.getName().equals(columnName))
        .findAny()
        .orElse(null);
  }

  /** Decides whether these samples, which were read from {@code inputSummary}, can be evaluated. */
  public DataQualityAssessment assessDataQuality(InputSummary inputSummary) {
    return DataQualityAssessment.of(
        inputSummary, runs.getTimeRanges().size(), unpositionedFailureCount);
  }

  private static boolean containsRequests(SampleTable table, List<LabelKey> labels) {
    ColumnExpression requestCount = createCountExpression(labels, LabelKind::isInNetTotal);
    boolean[] isFound = {false};
    table.forEachChunk(
        chunk ->
            isFound[0] =
                isFound[0]
                    || Arrays.stream(chunk.get(requestCount), 0, chunk.getRowCount())
                        .anyMatch(count -> count > 0));
    return isFound[0];
  }

  private static long countUntimestampedFailures(SampleTable table, OriginRegistry origins) {
    long[] failureCount = {0};
    table.forEachChunk(
        chunk -> {
          IntPredicate isSelected = createRowPredicate(chunk, origins, null);
          long[] endMs = chunk.get(StoredColumn.END_MS);
          long[] errors = chunk.get(StoredColumn.ERROR);
          long[] sampleCounts = chunk.get(StoredColumn.COUNT);
          for (int i = 0; i < chunk.getRowCount(); i++) {
            if (endMs[i] == Sample.NO_TIMESTAMP && errors[i] != 0 && isSelected.test(i)) {
              failureCount[0] += sampleCounts[i];
            }
          }
        });
    return failureCount[0];
  }

  private static ColumnExpression createCountExpression(
      List<LabelKey> labels, Predicate<LabelKind> isCounted) {
    int[] weights =
        labels.stream().mapToInt(label -> isCounted.test(label.kind()) ? 1 : 0).toArray();
    return (chunk, values) -> {
      long[] labelIndexes = chunk.get(StoredColumn.LABEL);
      long[] sampleCounts = chunk.get(StoredColumn.COUNT);
      for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
        values[i] = sampleCounts[i] * weights[(int) labelIndexes[i]];
      }
    };
  }

  private static List<TimeRange> selectRuns(ActivityIndex activityIndex, SampleFilter filter) {
    List<TimeRange> runs =
        activityIndex.findActiveRanges(
            filter.runNumber() == SampleFilter.ALL_RUNS_MERGED
                ? Long.MAX_VALUE
                : filter.runGapMs());
    if (runs.isEmpty() && filter.hasTimeFilter()) {
      throw new UserException(
          "the samples have no timestamps, so --from, --to and --run cannot filter them.");
    }
    if (filter.runNumber() > runs.size()) {
      throw new UserException(
          "there is no run "
              + filter.runNumber()
              + ": the results contain "
              + NumberFormatter.formatCount(runs.size(), "run")
              + ".");
    }
    int runNumber =
        filter.runNumber() == SampleFilter.LAST_RUN && runs.size() > 1
            ? runs.size()
            : filter.runNumber();
    return runNumber > 0 ? List.of(runs.get(runNumber - 1)) : runs;
  }

  /** Returns the range of start times that {@code filter} selects, or null if unrestricted. */
  private static @Nullable TimeRange computeTimeWindow(
      List<TimeRange> runs, SampleFilter filter, ZoneId zone) {
    TimeRange testRange = new TestRuns(runs).getOverallRange();
    if (testRange == null
        || !(filter.hasTimeFilter() || filter.runNumber() == SampleFilter.LAST_RUN)) {
      return null;
    }
    TimeBound startBound = filter.from();
    TimeBound endBound = filter.to();
    return new TimeRange(
        startBound == null
            ? testRange.startMs()
            : Math.max(testRange.startMs(), startBound.resolveEpochMs(testRange, zone)),
        endBound == null
            ? testRange.endMs()
            : Math.min(testRange.endMs(), endBound.resolveEpochMs(testRange, zone)));
  }

  /** Fills {@code labels}, sorted by name. Returns the index in it of each label ID, or -1. */
  private static int[] assignLabelIndexes(SampleSelector selector, List<LabelKey> labels) {
    @Nullable LabelKey[] labelsById = new LabelKey[selector.getLabelCount()];
    Map<LabelKey, Integer> indexByLabel = new HashMap<>();
    for (int labelId = 0; labelId < labelsById.length; labelId++) {
      LabelKey label = selector.getSelectedLabel(labelId);
      if (label != null) {
        // A transaction without child samples has a row in the label table, but no samples.
        labelsById[labelId] = selector.labels.isCounted(labelId) ? label : null;
        indexByLabel.put(label, 0);
      }
    }
    labels.addAll(indexByLabel.keySet());
    Collections.sort(labels);
    for (int i = 0; i < labels.size(); i++) {
      indexByLabel.put(labels.get(i), i);
    }
    return Arrays.stream(labelsById)
        .mapToInt(label -> indexByLabel.getOrDefault(label, -1))
        .toArray();
  }

  private static IntPredicate createRowPredicate(
      RowChunk chunk, OriginRegistry origins, @Nullable TimeRange window) {
    long[] labelIndexes = chunk.get(StoredColumn.LABEL);
    long[] originIds = chunk.get(StoredColumn.ORIGIN);
    long[] isRejected = chunk.get(SampleStore.IS_REJECTED);
    IntPredicate isSelected =
        i -> labelIndexes[i] >= 0 && isRejected[i] == 0 && origins.isSelected((int) originIds[i]);
    if (window == null) {
      return isSelected;
    }
    long[] endMs = chunk.get(StoredColumn.END_MS);
    long[] elapsedMs = chunk.get(StoredColumn.ELAPSED_MS);
    return i ->
        isSelected.test(i)
            && endMs[i] != Sample.NO_TIMESTAMP
            && window.contains(endMs[i] - elapsedMs[i]);
  }

  private static List<TimeRange> findIdleGaps(ActivityIndex activityIndex, TestRuns runs) {
    List<TimeRange> activeRanges = activityIndex.findActiveRanges(MIN_IDLE_GAP_MS);
    List<TimeRange> idleGaps = new ArrayList<>();
    for (int i = 1; i < activeRanges.size() && runs.getOverallRange() != null; i++) {
      TimeRange idleGap = activeRanges.get(i - 1).computeGapBefore(activeRanges.get(i));
      if (runs.computeActiveDurationMs(idleGap) == idleGap.getDurationMs()) {
        idleGaps.add(idleGap);
      }
    }
    return idleGaps;
  }
}
