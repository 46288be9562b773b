package jtlanalyze.store.kind;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongPredicate;

/** Finds the parent of a sub-result by time, among rows that were added in any order. */
public final class ParentIndex {
  /**
   * The number of parents tested on each side of a row. Those of one thread do not overlap, so only
   * rows without a thread name can need more.
   */
  private static final int MAX_SCAN_DISTANCE = 256;

  private static final Comparator<RowSpan> BY_START = Comparator.comparingLong(RowSpan::getStartMs);

  /** The rows of one {@link SubResultMatcher#computeParentKey}. */
  private static final class ParentList {
    final List<RowSpan> rows = new ArrayList<>(1);
    int maxElapsedMs;
    boolean isSorted;
  }

  private final SubResultMatcher matcher;
  private final LongObjectHashMap<ParentList> listsByKey = new LongObjectHashMap<>();
  private int size;

  public ParentIndex(SubResultMatcher matcher) {
    this.matcher = matcher;
  }

  public int size() {
    return size;
  }

  public void clear() {
    listsByKey.clear();
    size = 0;
  }

  /** Adds {@code parent} under each of its keys that {@code isKeyNeeded} accepts. */
  public void addParent(int labelHash, RowSpan parent, LongPredicate isKeyNeeded) {
    long threadKey = SubResultMatcher.computeParentKey(labelHash, parent.threadKey());
    long anyThreadKey = SubResultMatcher.computeParentKey(labelHash, RowSpan.UNKNOWN_THREAD);
    if (parent.hasKnownThread() && isKeyNeeded.test(threadKey)) {
      addToList(threadKey, parent);
    }
    if (isKeyNeeded.test(anyThreadKey)) {
      addToList(anyThreadKey, parent);
    }
  }

  /** Returns false for a {@code row} without a timestamp, which only row order can match. */
  public boolean containsParent(int parentLabelHash, RowSpan row) {
    ParentList parents =
        listsByKey.get(SubResultMatcher.computeParentKey(parentLabelHash, row.threadKey()));
    if (parents == null
        || !row.hasTimestamp()
        || row.elapsedMs() - RowSpan.CLOCK_TOLERANCE_MS > parents.maxElapsedMs) {
      return false;
    }
    if (!parents.isSorted) {
      parents.rows.sort(BY_START);
      parents.isSorted = true;
    }
    int searchResult = Collections.binarySearch(parents.rows, row, BY_START);
    int index = searchResult >= 0 ? searchResult : -searchResult - 1;
    return scanParents(parents, index - 1, -1, row) || scanParents(parents, index, 1, row);
  }

  private void addToList(long parentKey, RowSpan parent) {
    ParentList parents = listsByKey.get(parentKey);
    if (parents == null) {
      parents = new ParentList();
      listsByKey.put(parentKey, parents);
    }
    parents.rows.add(parent);
    parents.maxElapsedMs = Math.max(parents.maxElapsedMs, parent.elapsedMs());
    parents.isSorted = false;
    size++;
  }

  private boolean scanParents(ParentList parents, int firstIndex, int step, RowSpan row) {
    long maxDistanceMs = 2L * parents.maxElapsedMs + row.estimateResolutionMs(row);
    for (int i = firstIndex;
        i >= 0 && i < parents.rows.size() && Math.abs(i - firstIndex) < MAX_SCAN_DISTANCE;
        i += step) {
      RowSpan parent = parents.rows.get(i);
      if (Math.abs(parent.getStartMs() - row.getStartMs()) > maxDistanceMs) {
        return false;
      }
      if (matcher.isWithinParent(parent, row)) {
        return true;
      }
    }
    return false;
  }
}
