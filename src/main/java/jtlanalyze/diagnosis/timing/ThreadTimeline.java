package jtlanalyze.diagnosis.timing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Assigns the samples of one thread to the transactions that contain them in time. JMeter writes a
 * transaction after its children, or before them if it generates a parent sample; both orders work.
 */
final class ThreadTimeline {
  /** Samples outside any transaction are never claimed, so only the latest are retained. */
  private static final int MAX_UNCLAIMED_COUNT = 256;

  private static final int MAX_NESTING_DEPTH = 16;

  /** JMeter derives timestamps from two clocks, which can differ by rounding. */
  private static final long TOLERANCE_MS = 2;

  /** A request or a transaction. {@code endMs} includes a transaction's idle time. */
  static final class Span {
    final int labelIndex;
    final long startMs;
    final long endMs;
    final long elapsedMs;
    final boolean isFailure;
    final boolean isTransaction;
    boolean hasChildren;

    Span(
        int labelIndex,
        long startMs,
        long endMs,
        long elapsedMs,
        boolean isFailure,
        boolean isTransaction) {
      this.labelIndex = labelIndex;
      this.startMs = startMs;
      this.endMs = endMs;
      this.elapsedMs = elapsedMs;
      this.isFailure = isFailure;
      this.isTransaction = isTransaction;
    }

    private boolean containsSpan(Span other) {
      return other.startMs >= startMs
          && other.endMs <= endMs + TOLERANCE_MS
          && (other.startMs < endMs || other.endMs == endMs);
    }
  }

  private final Deque<Span> unclaimedSpans = new ArrayDeque<>();

  /** The transactions that may contain later samples, innermost last. */
  private final Deque<Span> openTransactions = new ArrayDeque<>();

  /**
   * Adds the thread's next sample. Passes each new parent and child to {@code linkConsumer}, and
   * each transaction that can get no further children to {@code closeConsumer}.
   */
  void addSpan(Span span, BiConsumer<Span, Span> linkConsumer, Consumer<Span> closeConsumer) {
    // A transaction that has no children yet precedes them, so it encloses one of equal length.
    while (span.isTransaction
        && !unclaimedSpans.isEmpty()
        && span.containsSpan(unclaimedSpans.getLast())
        && (!unclaimedSpans.getLast().isTransaction || unclaimedSpans.getLast().hasChildren)) {
      Span child = unclaimedSpans.removeLast();
      openTransactions.removeLastOccurrence(child);
      linkConsumer.accept(span, child);
      span.hasChildren = true;
    }
    while (!openTransactions.isEmpty() && !openTransactions.getLast().containsSpan(span)) {
      closeConsumer.accept(openTransactions.removeLast());
    }
    if (openTransactions.isEmpty()) {
      if (unclaimedSpans.size() == MAX_UNCLAIMED_COUNT) {
        unclaimedSpans.removeFirst();
      }
      unclaimedSpans.addLast(span);
    } else {
      linkConsumer.accept(openTransactions.getLast(), span);
      openTransactions.getLast().hasChildren = true;
    }
    if (span.isTransaction && openTransactions.size() < MAX_NESTING_DEPTH) {
      openTransactions.addLast(span);
    } else if (span.isTransaction) {
      closeConsumer.accept(span);
    }
  }
}
