package jtlanalyze.store.kind;

import jtlanalyze.model.SampleRole;

/**
 * Decides whether a row that has the label of a transaction but not its message was truncated by
 * the end of its thread. Rows may be recorded in any order. A run is identified by its start time,
 * because appended runs reuse thread names, and a label by its hash code.
 */
public final class TruncationMatcher {
  /** Threads stop at slightly different times: within this time, and a tenth of the run. */
  private static final long MAX_SHUTDOWN_MS = 5000;

  private static final int RUN_DURATION_DIVISOR = 10;

  private record Transaction(RowSpan span, int idleMs) {}

  private final RecentMap<RowSpan> latestRows;
  private final RecentMap<Transaction> latestTransactions;

  /** Retains at least {@code capacity} threads. */
  public TruncationMatcher(int capacity) {
    latestRows = new RecentMap<>(capacity);
    latestTransactions = new RecentMap<>(capacity);
  }

  /** Records a row that has a timestamp. {@code idleMs} is that of a transaction. */
  public void recordRow(long runStartMs, int labelHash, SampleRole role, RowSpan row, int idleMs) {
    recordLatestRow(RowSpan.combineKeys(row.threadKey(), runStartMs), row);
    recordLatestRow(RowSpan.combineKeys(RowSpan.UNKNOWN_THREAD, runStartMs), row);
    if (role.isTransaction()) {
      long key = computeTransactionKey(runStartMs, labelHash, row);
      Transaction latest = latestTransactions.get(key);
      if (latest == null || row.getStartMs() >= latest.span.getStartMs()) {
        latestTransactions.put(key, new Transaction(row, idleMs));
      }
    }
  }

  /** Returns whether the recorded {@code row} is truncated, given the rows recorded up to now. */
  public boolean isTruncated(long runStartMs, int labelHash, RowSpan row) {
    if (!row.hasTimestamp()) {
      // A transaction that is truncated before its first child has no end time to write.
      return row.elapsedMs() == 0 && !row.isFailure();
    }
    return isNearThreadEnd(runStartMs, row) && !isChildOfTransaction(runStartMs, labelHash, row);
  }

  private void recordLatestRow(long key, RowSpan row) {
    RowSpan latest = latestRows.get(key);
    if (latest == null || row.getStartMs() > latest.getStartMs()) {
      latestRows.put(key, row);
    }
  }

  private boolean isNearThreadEnd(long runStartMs, RowSpan row) {
    RowSpan latest = latestRows.get(RowSpan.combineKeys(row.threadKey(), runStartMs));
    if (latest == null) {
      return false;
    }
    // Only the children of a truncated transaction follow it in its thread, and they lie within it.
    long shutdownMs =
        row.isFailure() && row.hasKnownThread()
            ? 0
            : Math.min(MAX_SHUTDOWN_MS, (row.endMs() - runStartMs) / RUN_DURATION_DIVISOR);
    return latest.getStartMs() < row.endMs() + shutdownMs + row.estimateResolutionMs(latest);
  }

  /** A request can have the label of its enclosing transaction, and be the last of its thread. */
  private boolean isChildOfTransaction(long runStartMs, int labelHash, RowSpan row) {
    Transaction transaction =
        latestTransactions.get(computeTransactionKey(runStartMs, labelHash, row));
    if (transaction == null) {
      return false;
    }
    RowSpan span = transaction.span;
    int resolutionMs = row.estimateResolutionMs(span);
    long offsetMs = row.getStartMs() - span.getStartMs();
    long toleranceMs = (long) transaction.idleMs + resolutionMs;
    if (offsetMs < -toleranceMs || row.endMs() > span.endMs() + toleranceMs) {
      return false;
    }
    // A success may also follow the transaction, in a file of end times or of whole seconds.
    return row.isFailure()
        ? span.isFailure()
        : row.hasKnownThread()
            && resolutionMs == 1
            && offsetMs < row.elapsedMs() - RowSpan.CLOCK_TOLERANCE_MS;
  }

  private static long computeTransactionKey(long runStartMs, int labelHash, RowSpan row) {
    return RowSpan.combineKeys(RowSpan.combineKeys(row.threadKey(), runStartMs), labelHash);
  }
}
