package jtlanalyze.store.kind;

/**
 * Decides whether a row that is named like a sub-result lies within a parent sample. It retains the
 * latest parent of each thread and label, which suffices for JMeter's row order; other orders need
 * a {@link ParentIndex}. Labels are identified by their hash codes.
 */
public final class SubResultMatcher {
  private static final int MAX_LATEST_PARENT_COUNT = 50_000;

  private final boolean timestampIsEnd;
  private final RecentMap<RowSpan> latestParents = new RecentMap<>(MAX_LATEST_PARENT_COUNT);

  /** {@code timestampIsEnd} is the convention under which the rows were read. */
  public SubResultMatcher(boolean timestampIsEnd) {
    this.timestampIsEnd = timestampIsEnd;
  }

  /** Returns the key of the rows of one label and thread. */
  public static long computeParentKey(int parentLabelHash, long threadKey) {
    return RowSpan.combineKeys(threadKey, parentLabelHash);
  }

  public void recordParent(int labelHash, RowSpan parent) {
    latestParents.put(computeParentKey(labelHash, parent.threadKey()), parent);
    // JMeter assigns no thread name to the sub-results of a sub-result.
    latestParents.put(computeParentKey(labelHash, RowSpan.UNKNOWN_THREAD), parent);
  }

  public boolean isWithinLatestParent(int parentLabelHash, RowSpan row) {
    RowSpan parent = latestParents.get(computeParentKey(parentLabelHash, row.threadKey()));
    return parent != null
        && (isWithinParent(parent, row)
            // A request that ended before another one began would precede it in the file.
            || (!timestampIsEnd
                && isExactlyWithin(parent, row, computeShiftedOffsetMs(parent, row))));
  }

  /**
   * Returns whether {@code row} lies within {@code parent} under either timestamp convention.
   * Requires that the thread of {@code row} is that of {@code parent}, or unknown.
   */
  public boolean isWithinParent(RowSpan parent, RowSpan row) {
    long elapsedDifferenceMs = (long) parent.elapsedMs() - row.elapsedMs();
    if (elapsedDifferenceMs < -RowSpan.CLOCK_TOLERANCE_MS
        || parent.hasTimestamp() != row.hasTimestamp()) {
      return false;
    }
    // A failed sub-result normally fails its parent, so that the net total counts the failure.
    boolean masksFailure = row.isFailure() && !parent.isFailure();
    if (!row.hasTimestamp()) {
      return !masksFailure;
    }
    long offsetMs = row.getStartMs() - parent.getStartMs();
    if (masksFailure) {
      // JMeter can ignore failed embedded resources, but the evidence for that must be exact.
      return isExactlyWithin(parent, row, offsetMs);
    }
    if (isInRange(offsetMs, elapsedDifferenceMs, RowSpan.CLOCK_TOLERANCE_MS)) {
      return true;
    }
    int toleranceMs = Math.max(RowSpan.CLOCK_TOLERANCE_MS, row.estimateResolutionMs(parent) - 1);
    return isInRange(offsetMs, elapsedDifferenceMs, toleranceMs)
        || isInRange(computeShiftedOffsetMs(parent, row), elapsedDifferenceMs, toleranceMs);
  }

  /**
   * Returns the start of {@code row} within {@code parent} under the other timestamp convention.
   */
  private long computeShiftedOffsetMs(RowSpan parent, RowSpan row) {
    long elapsedDifferenceMs = (long) parent.elapsedMs() - row.elapsedMs();
    return row.getStartMs()
        - parent.getStartMs()
        + (timestampIsEnd ? -elapsedDifferenceMs : elapsedDifferenceMs);
  }

  /** Returns whether {@code row}, at {@code offsetMs}, cannot be another request of the thread. */
  private static boolean isExactlyWithin(RowSpan parent, RowSpan row, long offsetMs) {
    return parent.hasKnownThread()
        && parent.hasTimestamp()
        && row.estimateResolutionMs(parent) == 1
        && offsetMs < parent.elapsedMs()
        && offsetMs + row.elapsedMs() > 0
        && isInRange(
            offsetMs, (long) parent.elapsedMs() - row.elapsedMs(), RowSpan.CLOCK_TOLERANCE_MS);
  }

  private static boolean isInRange(long offsetMs, long maxOffsetMs, int toleranceMs) {
    return offsetMs >= -toleranceMs && offsetMs <= maxOffsetMs + toleranceMs;
  }
}
