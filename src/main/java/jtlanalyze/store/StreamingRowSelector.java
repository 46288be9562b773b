package jtlanalyze.store;

import java.util.ArrayDeque;
import java.util.Deque;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.ThreadIds;
import jtlanalyze.store.kind.ParentIndex;
import jtlanalyze.store.kind.RowSpan;
import jtlanalyze.store.kind.TruncationMatcher;

/**
 * Classifies and filters the rows of a running test by the rules of a stored one, in bounded
 * memory. A row whose kind or selection depends on later rows is deferred.
 */
public final class StreamingRowSelector {
  private static final int MAX_DEFERRED_ROW_COUNT = 20_000;
  private static final int MAX_RECENT_ROW_COUNT = 50_000;

  /** Receives each row once. */
  @FunctionalInterface
  public interface RowConsumer {
    /** {@code isCounted} ignores the filter on kinds, because the kind of a label can change. */
    void acceptRow(Sample sample, int labelId, boolean isCounted);
  }

  /** Receives each row whose origin matches the filter on arrival, even if the row is deferred. */
  @FunctionalInterface
  public interface OriginConsumer {
    void acceptRow(Sample sample, int originId);
  }

  private record Row(
      Sample sample,
      int labelId,
      int originId,
      RowSpan span,
      long runStartMs,
      boolean hasParent,
      boolean matchesColumns) {}

  private final SampleSelector selector;
  private final LabelRegistry labels;
  private final RowConsumer consumer;
  private final TruncationMatcher truncationMatcher = new TruncationMatcher(MAX_RECENT_ROW_COUNT);
  private final Deque<Row> deferredRows = new ArrayDeque<>();
  private ParentIndex recentParents;
  private ParentIndex olderParents;
  private long runStartMs;
  private long maxEndMs;

  public StreamingRowSelector(SampleSelector selector, RowConsumer consumer) {
    this.selector = selector;
    this.consumer = consumer;
    labels = selector.labels;
    recentParents = new ParentIndex(selector.subResultMatcher);
    olderParents = new ParentIndex(selector.subResultMatcher);
  }

  public void addBatch(SampleBatch batch, OriginConsumer originConsumer) {
    int[] labelIds = selector.encodeLabels(batch);
    int[] originIds = selector.encodeOrigins(batch);
    for (int i = 0; i < labelIds.length; i++) {
      Row row = recordRow(batch.getSamples().get(i), labelIds[i], originIds[i]);
      if (selector.origins.isSelected(row.originId)) {
        originConsumer.acceptRow(row.sample, row.originId);
      }
      if (needsLaterRows(row) || selector.origins.isSelectionPending(row.originId)) {
        deferredRows.add(row);
      } else {
        emitRow(row, false);
      }
    }
    selector.origins.detectWorkerPrefixes(false);
    while (deferredRows.size() > MAX_DEFERRED_ROW_COUNT) {
      emitRow(deferredRows.remove(), false);
    }
  }

  /**
   * Emits the deferred rows that end before {@code epochMs}, except those that may be truncated
   * transactions, which only the end of the test confirms, and those that await a worker prefix.
   */
  public void emitRowsBefore(long epochMs) {
    for (int i = deferredRows.size(); i > 0; i--) {
      Row row = deferredRows.remove();
      if (row.span.endMs() >= epochMs
          || selector.origins.isSelectionPending(row.originId)
          || isTruncated(row)) {
        deferredRows.add(row);
      } else {
        emitRow(row, false);
      }
    }
  }

  /** Emits all deferred rows, at the end of the test. */
  public void flushRows() {
    selector.origins.detectWorkerPrefixes(true);
    while (!deferredRows.isEmpty()) {
      Row row = deferredRows.remove();
      emitRow(row, isTruncated(row));
    }
  }

  public boolean hasDeferredRows() {
    return !deferredRows.isEmpty();
  }

  /** The key can change when a later row identifies a worker prefix. */
  public String getGeneratorKey(int originId) {
    return selector.origins.getOrigins().get(originId).getGeneratorKey();
  }

  private Row recordRow(Sample sample, int labelId, int originId) {
    RowSpan span =
        new RowSpan(
            selector.origins.computeGlobalThreadKey(
                originId, ThreadIds.getThreadKey(sample.threadId())),
            sample.endMs(),
            sample.elapsedMs(),
            sample.error() != null);
    LabelEntry entry = labels.getEntry(labelId);
    if (span.hasTimestamp()) {
      if (span.getStartMs() - maxEndMs >= selector.getFilter().runGapMs()) {
        runStartMs = span.getStartMs();
      }
      maxEndMs = Math.max(maxEndMs, span.endMs());
      truncationMatcher.recordRow(
          runStartMs, entry.label.hashCode(), entry.role, span, sample.idleMs());
    }
    boolean hasParent =
        entry.parentLabel != null
            && selector.subResultMatcher.isWithinLatestParent(entry.getParentLabelHash(), span);
    if (labels.canBeParent(entry)) {
      recordParent(entry.label.hashCode(), span);
    }
    return new Row(
        sample,
        labelId,
        originId,
        span,
        runStartMs,
        hasParent,
        selector.matchesColumns(sample.projectedValues()));
  }

  private void recordParent(int labelHash, RowSpan span) {
    selector.subResultMatcher.recordParent(labelHash, span);
    if (recentParents.size() >= MAX_RECENT_ROW_COUNT) {
      olderParents = recentParents;
      recentParents = new ParentIndex(selector.subResultMatcher);
    }
    recentParents.addParent(labelHash, span, key -> true);
  }

  private boolean needsLaterRows(Row row) {
    LabelEntry entry = labels.getEntry(row.labelId);
    return entry.role.hasNoMetadata() || (entry.parentLabel != null && !row.hasParent);
  }

  private boolean isTruncated(Row row) {
    LabelEntry entry = labels.getEntry(row.labelId);
    return labels.isNamedAsTruncatedTransaction(entry)
        && truncationMatcher.isTruncated(row.runStartMs, entry.label.hashCode(), row.span);
  }

  private void emitRow(Row row, boolean isTruncated) {
    int labelId = isTruncated ? row.labelId : resolveLabelId(row);
    consumer.acceptRow(
        row.sample, labelId, row.matchesColumns && selector.isRowSelected(labelId, row.originId));
  }

  /** Returns the label ID of a row that is not a truncated transaction. */
  private int resolveLabelId(Row row) {
    LabelEntry entry = labels.getEntry(row.labelId);
    if (entry.parentLabel == null || labels.isNamedAsTruncatedTransaction(entry)) {
      return entry.role.hasNoMetadata() ? labels.getOrAssignRequestId(row.labelId) : row.labelId;
    }
    if (row.hasParent
        || recentParents.containsParent(entry.getParentLabelHash(), row.span)
        || olderParents.containsParent(entry.getParentLabelHash(), row.span)) {
      entry.containedRowCount++;
      return row.labelId;
    }
    entry.orphanRowCount++;
    return labels.getOrAssignRequestId(row.labelId);
  }
}
