package jtlanalyze.diagnosis.timing;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import jtlanalyze.diagnosis.timing.ThreadTimeline.Span;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.Sample;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.RowChunk;
import jtlanalyze.store.StoredColumn;

/** Finds the children of each transaction from the thread and time of the samples. */
public final class TransactionChildFinder {
  /** An open model starts a thread per arrival; finished threads are forgotten at this count. */
  private static final int MAX_THREAD_COUNT = 50_000;

  /**
   * Children are reported only if at most this percentage of a label's transactions have none. In a
   * file that is not in each thread's order, most have none.
   */
  private static final int MAX_UNLINKED_PERCENT = 10;

  /** The totals of one child label within one transaction label. */
  private static final class ChildTotals {
    final int labelIndex;
    long count;
    long failureCount;
    long elapsedSumMs;
    long offsetSumMs;

    ChildTotals(int labelIndex) {
      this.labelIndex = labelIndex;
    }
  }

  private final List<LabelKey> labels;
  private final LabelKind[] kinds;
  private final long[] transactionCounts;
  private final long[] linkedCounts;
  private final long[] elapsedSumsMs;
  private final LongObjectHashMap<ThreadTimeline> timelinesByThread = new LongObjectHashMap<>();
  private final LongObjectHashMap<ChildTotals> totalsByLabelPair = new LongObjectHashMap<>();

  /**
   * By label: the further transactions without children that {@code MAX_UNLINKED_PERCENT} permits.
   * Negative once it is exceeded.
   */
  private final long[] remainingUnlinkedCounts;

  private int reportableLabelCount;
  private final BiConsumer<Span, Span> linkConsumer = this::recordLink;
  private final Consumer<Span> closeConsumer = this::recordClosedTransaction;

  private TransactionChildFinder(List<LabelKey> labels) {
    this.labels = labels;
    kinds = labels.stream().map(LabelKey::kind).toArray(LabelKind[]::new);
    transactionCounts = new long[kinds.length];
    linkedCounts = new long[kinds.length];
    elapsedSumsMs = new long[kinds.length];
    remainingUnlinkedCounts = new long[kinds.length];
  }

  /** Returns the children of each transaction that has any, in their order of execution. */
  public static Map<LabelKey, List<TransactionChild>> findChildren(
      FilteredSamples samples, LabelTable labelTable) {
    TransactionChildFinder finder = new TransactionChildFinder(samples.labels());
    // The table has no row for a label whose samples are all filtered out.
    for (LabelStatistics row : labelTable.rows()) {
      if (row.kind() == LabelKind.TRANSACTION) {
        int labelIndex =
            Collections.binarySearch(samples.labels(), new LabelKey(row.name(), row.kind()));
        finder.remainingUnlinkedCounts[labelIndex] =
            computeMaxUnlinkedCount(row.statistics().getSampleCount());
        finder.reportableLabelCount++;
      }
    }
    samples.table().forEachChunk(finder::addChunk);
    return finder.buildChildren();
  }

  private static long computeMaxUnlinkedCount(long transactionCount) {
    return transactionCount * MAX_UNLINKED_PERCENT / 100;
  }

  private boolean isReportable(int labelIndex) {
    return remainingUnlinkedCounts[labelIndex] >= 0
        && transactionCounts[labelIndex] - linkedCounts[labelIndex]
            <= computeMaxUnlinkedCount(transactionCounts[labelIndex]);
  }

  private void addChunk(RowChunk chunk) {
    if (reportableLabelCount == 0) {
      return;
    }
    long[] labelIndexes = chunk.get(StoredColumn.LABEL);
    long[] originIds = chunk.get(StoredColumn.ORIGIN);
    long[] threadKeys = chunk.get(StoredColumn.THREAD_KEY);
    long[] endMs = chunk.get(StoredColumn.END_MS);
    long[] elapsedMs = chunk.get(StoredColumn.ELAPSED_MS);
    long[] idleMs = chunk.get(StoredColumn.IDLE_MS);
    long[] errorIds = chunk.get(StoredColumn.ERROR);
    for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
      int labelIndex = (int) labelIndexes[i];
      boolean isTransaction = kinds[labelIndex] == LabelKind.TRANSACTION;
      transactionCounts[labelIndex] += isTransaction ? 1 : 0;
      elapsedSumsMs[labelIndex] += elapsedMs[i];
      if ((isTransaction || kinds[labelIndex] == LabelKind.REQUEST)
          && threadKeys[i] != 0
          && endMs[i] != Sample.NO_TIMESTAMP) {
        getTimeline(originIds[i] << Integer.SIZE | threadKeys[i])
            .addSpan(
                new Span(
                    labelIndex,
                    endMs[i] - elapsedMs[i],
                    endMs[i] + idleMs[i],
                    elapsedMs[i],
                    errorIds[i] != 0,
                    isTransaction),
                linkConsumer,
                closeConsumer);
      }
    }
  }

  private ThreadTimeline getTimeline(long threadKey) {
    ThreadTimeline timeline = timelinesByThread.get(threadKey);
    if (timeline == null) {
      if (timelinesByThread.size() == MAX_THREAD_COUNT) {
        timelinesByThread.clear();
      }
      timeline = new ThreadTimeline();
      timelinesByThread.put(threadKey, timeline);
    }
    return timeline;
  }

  private void recordClosedTransaction(Span transaction) {
    if (!transaction.hasChildren && remainingUnlinkedCounts[transaction.labelIndex]-- == 0) {
      reportableLabelCount--;
    }
  }

  private void recordLink(Span parent, Span child) {
    linkedCounts[parent.labelIndex] += parent.hasChildren ? 0 : 1;
    long labelPair = (long) parent.labelIndex << Integer.SIZE | child.labelIndex;
    ChildTotals totals = totalsByLabelPair.get(labelPair);
    if (totals == null) {
      totals = new ChildTotals(child.labelIndex);
      totalsByLabelPair.put(labelPair, totals);
    }
    totals.count++;
    totals.failureCount += child.isFailure ? 1 : 0;
    totals.elapsedSumMs += child.elapsedMs;
    totals.offsetSumMs += child.startMs - parent.startMs;
  }

  private Map<LabelKey, List<TransactionChild>> buildChildren() {
    Map<LabelKey, List<TransactionChild>> childrenByLabel = new TreeMap<>();
    Arrays.stream(totalsByLabelPair.keys().toArray())
        .filter(labelPair -> isReportable((int) (labelPair >>> Integer.SIZE)))
        .sorted()
        .boxed()
        .sorted(
            Comparator.comparingDouble(
                labelPair ->
                    (double) totalsByLabelPair.get(labelPair).offsetSumMs
                        / (double) totalsByLabelPair.get(labelPair).count))
        .forEach(
            labelPair -> {
              int parentIndex = (int) (labelPair >>> Integer.SIZE);
              ChildTotals totals = totalsByLabelPair.get(labelPair);
              double transactionCount = (double) transactionCounts[parentIndex];
              childrenByLabel
                  .computeIfAbsent(labels.get(parentIndex), unused -> new ArrayList<>())
                  .add(
                      new TransactionChild(
                          labels.get(totals.labelIndex),
                          (double) totals.count / transactionCount,
                          100.0
                              * (double) totals.elapsedSumMs
                              / (double) elapsedSumsMs[parentIndex],
                          totals.failureCount));
            });
    return childrenByLabel;
  }
}
