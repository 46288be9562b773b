package jtlanalyze.input.tail;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.UnsupportedFormatException;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBatch;

/**
 * Tails several inputs, each on its own thread, and merges their batches in about the order of
 * their timestamps, so that existing rows need no more memory than those of one file. All listener
 * callbacks run on the caller's thread.
 */
public final class ParallelTailer {
  private static final int QUEUE_CAPACITY = 4;

  /** Receives the events of one input. {@code nowMs} is the monotonic time of the event. */
  public interface InputListener {
    void onProgress(ReadSummary summary);

    void onBatch(SampleBatch batch, long nowMs);

    /** See {@link FileTailer.Listener#onIdle}. */
    void onIdle(boolean hasIncompleteRow, long nowMs);

    /** See {@link FileTailer.Listener#onRestart}. */
    void onRestart(String restartReason, List<ReadSummary> summaries);

    /** {@code summaries} is empty if the input was absent or had no header when tailing ended. */
    void onEnd(List<ReadSummary> summaries, long nowMs);
  }

  private final ExecutionContext executionContext;
  private final ReadOptions options;
  private final long idleTimeoutMs;
  private final List<TailedInput> activeInputs = new ArrayList<>();
  private long lastBatchTimeMs = FileTailer.getMonotonicTimeMs();
  private volatile boolean isDraining;
  private volatile boolean isAborted;

  /** {@code idleTimeoutMs} is the time without new rows in any input after which tailing ends. */
  public ParallelTailer(
      ExecutionContext executionContext, ReadOptions options, long idleTimeoutMs) {
    this.executionContext = executionContext;
    this.options = options;
    this.idleTimeoutMs = idleTimeoutMs;
  }

  /** Starts to read {@code input}. Its events are delivered by {@link #dispatchEvents}. */
  public void addInput(InputSource input, InputListener listener) {
    TailedInput tailedInput = new TailedInput(listener);
    activeInputs.add(tailedInput);
    executionContext.startBlockingThread("tailer", () -> tailedInput.readInput(input));
  }

  /**
   * Delivers events until every input has ended.
   *
   * @param stopRequested whether to stop after the bytes that have already been written
   * @param abortRequested whether to stop immediately
   */
  public void dispatchEvents(BooleanSupplier stopRequested, BooleanSupplier abortRequested) {
    while (!activeInputs.isEmpty()) {
      isAborted = abortRequested.getAsBoolean();
      isDraining = isDraining || stopRequested.getAsBoolean() || hasTimedOut();
      TailedInput input =
          activeInputs.stream()
              .min(
                  Comparator.comparing(TailedInput::isAwaitingInput)
                      .thenComparingLong(
                          candidate ->
                              candidate.isAwaitingInput()
                                  ? candidate.idleTimeMs
                                  : candidate.latestEndMs))
              .orElseThrow();
      try {
        input.events.take().run();
      } catch (InterruptedException e) {
        throw createCancellation();
      }
    }
  }

  private boolean hasTimedOut() {
    return activeInputs.stream()
        .allMatch(input -> input.isIdle && input.idleTimeMs - lastBatchTimeMs >= idleTimeoutMs);
  }

  private static CancellationException createCancellation() {
    Thread.currentThread().interrupt();
    return new CancellationException("interrupted while tailing");
  }

  /** Queues events on the input's thread. Its other fields belong to the dispatching thread. */
  private final class TailedInput implements FileTailer.Listener {
    private final InputListener listener;
    private final BlockingQueue<Runnable> events = new ArrayBlockingQueue<>(QUEUE_CAPACITY);
    private long latestEndMs;
    private boolean isIdle;
    private long idleTimeMs;

    TailedInput(InputListener listener) {
      this.listener = listener;
    }

    boolean isAwaitingInput() {
      return isIdle && events.isEmpty();
    }

    void readInput(InputSource input) {
      try {
        enqueueEvent(readUntilEnd(input));
      } catch (CancellationException e) {
        // The execution context was closed after a failure, so nothing receives events.
      }
    }

    /** Returns the last event. */
    private Runnable readUntilEnd(InputSource input) {
      try {
        List<ReadSummary> summaries =
            new FileTailer(executionContext, options, Long.MAX_VALUE, () -> isDraining, this)
                .tailInput(input);
        return () -> endInput(summaries);
      } catch (RuntimeException | Error e) {
        // An input without results must not discard the verdict on the others.
        if (e instanceof UnsupportedFormatException && (isDraining || isAborted)) {
          return () -> endInput(List.of());
        }
        return () -> {
          throw e;
        };
      }
    }

    private void endInput(List<ReadSummary> summaries) {
      activeInputs.remove(this);
      listener.onEnd(summaries, FileTailer.getMonotonicTimeMs());
    }

    @Override
    public void onProgress(ReadSummary summary) {
      enqueueEvent(
          () -> {
            isIdle = false;
            listener.onProgress(summary);
          });
    }

    @Override
    public void accept(SampleBatch batch) {
      long nowMs = FileTailer.getMonotonicTimeMs();
      // The reader may reuse its list.
      List<Sample> samples = List.copyOf(batch.getSamples());
      enqueueEvent(
          () -> {
            latestEndMs = samples.get(samples.size() - 1).endMs();
            lastBatchTimeMs = Math.max(lastBatchTimeMs, nowMs);
            listener.onBatch(new SampleBatch(batch.fileName(), batch.lineOffset(), samples), nowMs);
          });
    }

    @Override
    public void onIdle(boolean hasIncompleteRow) {
      long nowMs = FileTailer.getMonotonicTimeMs();
      enqueueEvent(
          () -> {
            isIdle = true;
            idleTimeMs = nowMs;
            listener.onIdle(hasIncompleteRow, nowMs);
          });
    }

    @Override
    public void onRestart(String restartReason, List<ReadSummary> summaries) {
      enqueueEvent(() -> listener.onRestart(restartReason, summaries));
    }

    @Override
    public boolean shouldStop() {
      return isAborted;
    }

    private void enqueueEvent(Runnable event) {
      try {
        events.put(event);
      } catch (InterruptedException e) {
        throw createCancellation();
      }
    }
  }
}
