package jtlanalyze.store;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.LongHashSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import jtlanalyze.model.Sample;
import jtlanalyze.model.TestRuns;
import jtlanalyze.store.kind.ParentIndex;
import jtlanalyze.store.kind.RowSpan;
import jtlanalyze.store.kind.SubResultMatcher;
import jtlanalyze.store.kind.TruncationMatcher;

/**
 * Finds the stored rows that are named like a sub-result or a truncated transaction but are
 * requests, and assigns them a request label ID. It reads no rows if no label has such a name.
 */
final class StoredRowClassifier {
  /** Bounds the memory of a {@link ParentIndex} to about 100 MB. */
  private static final int MAX_INDEXED_PARENT_COUNT = 600_000;

  private static final int KEY_FILTER_BITS = 20;

  @FunctionalInterface
  private interface RowVisitor {
    void visitRow(int rowIndex, int labelId, RowSpan span);
  }

  private final SampleTable table;
  private final LabelRegistry labels;
  private final OriginRegistry origins;
  private final SubResultMatcher subResultMatcher;

  /** For each chunk, the rows that are requests despite their label. */
  private final BitSet[] requestRows;

  StoredRowClassifier(SampleTable table, SampleSelector selector) {
    this.table = table;
    labels = selector.labels;
    origins = selector.origins;
    subResultMatcher = selector.subResultMatcher;
    requestRows = new BitSet[table.getChunkCount()];
    Arrays.setAll(requestRows, unused -> new BitSet());
  }

  /** Updates the table's label IDs. {@code runs} are all runs of the input. */
  void classifyRows(TestRuns runs) {
    boolean[] isSubResultName = findLabels(labels::isNamedAsSubResult);
    if (containsTrue(isSubResultName)) {
      findOrphans(isSubResultName);
    }
    boolean[] isTruncatedName = findLabels(labels::isNamedAsTruncatedTransaction);
    if (containsTrue(isTruncatedName)) {
      findUntruncatedRows(isTruncatedName, runs);
    }
    table.replaceLabelIds(requestRows, labels::getOrAssignRequestId);
  }

  private void findOrphans(boolean[] isSubResultName) {
    IntHashSet parentLabelHashes = new IntHashSet();
    for (int labelId = 0; labelId < isSubResultName.length; labelId++) {
      if (isSubResultName[labelId]) {
        parentLabelHashes.add(labels.getEntry(labelId).getParentLabelHash());
      }
    }
    boolean[] isParent =
        findLabels(
            entry ->
                parentLabelHashes.contains(entry.label.hashCode()) && labels.canBeParent(entry));
    BitSet orphanKeyFilter = new BitSet();
    table.forEachIndexedChunk(
        (chunk, chunkIndex) ->
            matchLatestParents(
                chunk, isParent, isSubResultName, requestRows[chunkIndex], orphanKeyFilter));

    // The rows are not in JMeter's order. Partitions by key keep the index small.
    int orphanCount = Arrays.stream(requestRows).mapToInt(BitSet::cardinality).sum();
    int partitionCount = (orphanCount + MAX_INDEXED_PARENT_COUNT - 1) / MAX_INDEXED_PARENT_COUNT;
    for (int i = 0; i < partitionCount; i++) {
      int partitionIndex = i;
      matchIndexedParents(
          isParent,
          key -> {
            int slot = computeFilterSlot(key);
            return slot % partitionCount == partitionIndex && orphanKeyFilter.get(slot);
          });
    }
  }

  private void matchLatestParents(
      RowChunk chunk,
      boolean[] isParent,
      boolean[] isSubResultName,
      BitSet orphanRows,
      BitSet orphanKeyFilter) {
    long[] labelIds = chunk.get(StoredColumn.LABEL);
    IntFunction<RowSpan> spans = createSpanReader(chunk);
    for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
      int labelId = (int) labelIds[i];
      if (isSubResultName[labelId]) {
        LabelEntry entry = labels.getEntry(labelId);
        RowSpan span = spans.apply(i);
        if (subResultMatcher.isWithinLatestParent(entry.getParentLabelHash(), span)) {
          entry.containedRowCount++;
        } else {
          entry.orphanRowCount++;
          orphanRows.set(i);
          orphanKeyFilter.set(computeFilterSlot(computeParentKey(entry, span)));
        }
      }
      if (isParent[labelId]) {
        subResultMatcher.recordParent(labels.getEntry(labelId).label.hashCode(), spans.apply(i));
      }
    }
  }

  private void matchIndexedParents(boolean[] isParent, LongPredicate isKeyNeeded) {
    ParentIndex index = new ParentIndex(subResultMatcher);
    table.forEachChunk(
        chunk -> {
          visitRows(
              chunk,
              isParent,
              (rowIndex, labelId, span) ->
                  index.addParent(labels.getEntry(labelId).label.hashCode(), span, isKeyNeeded));
          if (index.size() >= MAX_INDEXED_PARENT_COUNT) {
            matchOrphans(index, isKeyNeeded);
            index.clear();
          }
        });
    matchOrphans(index, isKeyNeeded);
  }

  private void matchOrphans(ParentIndex index, LongPredicate isKeyNeeded) {
    table.forEachIndexedChunk(
        (chunk, chunkIndex) -> {
          BitSet rows = requestRows[chunkIndex];
          if (rows.isEmpty()) {
            return;
          }
          long[] labelIds = chunk.get(StoredColumn.LABEL);
          IntFunction<RowSpan> spans = createSpanReader(chunk);
          for (int i = rows.nextSetBit(0); i >= 0; i = rows.nextSetBit(i + 1)) {
            LabelEntry entry = labels.getEntry((int) labelIds[i]);
            RowSpan span = spans.apply(i);
            if (isKeyNeeded.test(computeParentKey(entry, span))
                && index.containsParent(entry.getParentLabelHash(), span)) {
              rows.clear(i);
              entry.orphanRowCount--;
              entry.containedRowCount++;
            }
          }
        });
  }

  private void findUntruncatedRows(boolean[] isTruncatedName, TestRuns runs) {
    LongHashSet threadKeys = new LongHashSet();
    long[] minStartMs = {Long.MAX_VALUE};
    table.forEachChunk(
        chunk ->
            visitRows(
                chunk,
                isTruncatedName,
                (rowIndex, labelId, span) -> {
                  if (span.hasTimestamp()) {
                    threadKeys.add(span.threadKey());
                    minStartMs[0] = Math.min(minStartMs[0], span.getStartMs());
                  }
                }));
    TruncationMatcher matcher = new TruncationMatcher(Integer.MAX_VALUE);
    table.forEachChunk(chunk -> recordThreadEnds(chunk, threadKeys, minStartMs[0], runs, matcher));
    table.forEachIndexedChunk(
        (chunk, chunkIndex) ->
            visitRows(
                chunk,
                isTruncatedName,
                (rowIndex, labelId, span) ->
                    requestRows[chunkIndex].set(
                        rowIndex,
                        !matcher.isTruncated(
                            findRunStartMs(runs, span),
                            labels.getEntry(labelId).label.hashCode(),
                            span))));
  }

  /** Records the rows of {@code threadKeys} that can overlap or follow {@code minStartMs}. */
  private void recordThreadEnds(
      RowChunk chunk,
      LongHashSet threadKeys,
      long minStartMs,
      TestRuns runs,
      TruncationMatcher matcher) {
    long[] endMs = chunk.get(StoredColumn.END_MS);
    long[] idleMs = chunk.get(StoredColumn.IDLE_MS);
    IntFunction<RowSpan> spans = null;
    boolean hasUnknownThread = threadKeys.contains(RowSpan.UNKNOWN_THREAD);
    for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
      if (endMs[i] != Sample.NO_TIMESTAMP
          && endMs[i] + idleMs[i] + RowSpan.MAX_RESOLUTION_MS >= minStartMs) {
        spans = spans == null ? createSpanReader(chunk) : spans;
        RowSpan span = spans.apply(i);
        if (hasUnknownThread || threadKeys.contains(span.threadKey())) {
          LabelEntry entry = labels.getEntry((int) chunk.get(StoredColumn.LABEL)[i]);
          matcher.recordRow(
              findRunStartMs(runs, span),
              entry.label.hashCode(),
              entry.role,
              span,
              (int) idleMs[i]);
        }
      }
    }
  }

  private void visitRows(RowChunk chunk, boolean[] isLabelVisited, RowVisitor visitor) {
    long[] labelIds = chunk.get(StoredColumn.LABEL);
    IntFunction<RowSpan> spans = null;
    for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
      if (isLabelVisited[(int) labelIds[i]]) {
        spans = spans == null ? createSpanReader(chunk) : spans;
        visitor.visitRow(i, (int) labelIds[i], spans.apply(i));
      }
    }
  }

  private IntFunction<RowSpan> createSpanReader(RowChunk chunk) {
    long[] originIds = chunk.get(StoredColumn.ORIGIN);
    long[] threadKeys = chunk.get(StoredColumn.THREAD_KEY);
    long[] endMs = chunk.get(StoredColumn.END_MS);
    long[] elapsedMs = chunk.get(StoredColumn.ELAPSED_MS);
    long[] errors = chunk.get(StoredColumn.ERROR);
    return i ->
        new RowSpan(
            origins.computeGlobalThreadKey((int) originIds[i], (int) threadKeys[i]),
            endMs[i],
            (int) elapsedMs[i],
            errors[i] != 0);
  }

  private boolean[] findLabels(Predicate<LabelEntry> predicate) {
    boolean[] matches = new boolean[labels.size()];
    for (int labelId = 0; labelId < matches.length; labelId++) {
      matches[labelId] = predicate.test(labels.getEntry(labelId));
    }
    return matches;
  }

  private static boolean containsTrue(boolean[] values) {
    return IntStream.range(0, values.length).anyMatch(i -> values[i]);
  }

  private static long findRunStartMs(TestRuns runs, RowSpan span) {
    return span.hasTimestamp()
        ? runs.getTimeRanges().get(runs.findRunIndex(span.endMs())).startMs()
        : 0;
  }

  private static long computeParentKey(LabelEntry entry, RowSpan span) {
    return SubResultMatcher.computeParentKey(entry.getParentLabelHash(), span.threadKey());
  }

  private static int computeFilterSlot(long key) {
    return (int) (BitMixer.mix64(key) >>> (Long.SIZE - KEY_FILTER_BITS));
  }
}
