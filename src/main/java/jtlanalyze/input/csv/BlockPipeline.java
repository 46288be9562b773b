package jtlanalyze.input.csv;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import jtlanalyze.concurrent.ExecutionContext;
import org.jspecify.annotations.Nullable;

/**
 * Processes the blocks of one file on multiple threads. Each thread reads a block, parses it, and
 * merges it after all preceding blocks, so the block stays in one core's cache throughout.
 */
public final class BlockPipeline {
  /** The parser of one thread. */
  public interface Worker {
    /** Parses {@code block} without modifying it, and returns the action that merges the result. */
    MergeAction parseBlock(ByteBlock block);
  }

  /** Runs in file order, on the thread that parsed the block. */
  public interface MergeAction {
    void mergeBlock() throws IOException;
  }

  private final BlockSplitter splitter;
  private final ExecutionContext executionContext;

  /** Keeps {@code unmergedBlocks} in file order. Acquired before the lock of {@code this}. */
  private final Object readLock = new Object();

  private final Deque<ByteBlock> unmergedBlocks = new ArrayDeque<>();
  private boolean isMerging;
  private boolean isLastBlockTaken;
  private boolean finished;
  private @Nullable Throwable failure;

  public BlockPipeline(BlockSplitter splitter, ExecutionContext executionContext) {
    this.splitter = splitter;
    this.executionContext = executionContext;
  }

  /** Merges all blocks. {@code threadCount} includes the calling thread. */
  public void processBlocks(Supplier<Worker> workerFactory, int threadCount) throws IOException {
    runWorker(workerFactory, threadCount - 1);
    awaitCompletion();
  }

  /**
   * Lets a {@link MergeAction} continue beyond its block, which must not be the last: fills {@code
   * target} with the next block, whose own action then does not run.
   */
  public void takeNextBlock(ByteBlock target) throws IOException {
    synchronized (readLock) {
      if (!hasUnmergedBlock()) {
        readBlock(target);
      }
      removeNextBlock(target);
    }
  }

  private void runWorker(Supplier<Worker> workerFactory, int addedThreadCount) {
    try {
      ByteBlock block = new ByteBlock();
      Worker worker = workerFactory.get();
      while (readBlock(block)) {
        for (int i = 0; i < addedThreadCount && block.index == 0 && !block.isLast; i++) {
          executionContext.startBlockingThread("reader", () -> runWorker(workerFactory, 0));
        }
        MergeAction mergeAction = worker.parseBlock(block);
        if (awaitMergeTurn(block)) {
          mergeAction.mergeBlock();
          completeMergeTurn();
        }
      }
    } catch (IOException | RuntimeException | Error e) {
      recordFailure(e);
    }
  }

  /** Returns false after the last block or a failure. */
  private boolean readBlock(ByteBlock block) {
    synchronized (readLock) {
      try {
        return !isFinished() && splitter.readNextBlock(block) && addUnmergedBlock(block);
      } catch (IOException | RuntimeException | Error e) {
        // Recorded under readLock, so that it precedes the failure of takeNextBlock.
        recordFailure(e);
        return false;
      }
    }
  }

  private synchronized boolean isFinished() {
    return finished;
  }

  private synchronized boolean hasUnmergedBlock() {
    return !unmergedBlocks.isEmpty();
  }

  private synchronized boolean addUnmergedBlock(ByteBlock block) {
    return unmergedBlocks.add(block);
  }

  private synchronized void removeNextBlock(ByteBlock target) throws IOException {
    if (finished) {
      throw new InterruptedIOException("reading a block has failed");
    }
    ByteBlock block = unmergedBlocks.remove();
    isLastBlockTaken = block.isLast;
    target.copyFrom(block);
    notifyAll();
  }

  /** Returns false after a failure, or if {@link #takeNextBlock} has removed {@code block}. */
  private synchronized boolean awaitMergeTurn(ByteBlock block) throws InterruptedIOException {
    while (!finished && unmergedBlocks.contains(block)) {
      if (!isMerging && block.equals(unmergedBlocks.peek())) {
        unmergedBlocks.remove();
        isMerging = true;
        isLastBlockTaken = block.isLast;
        return true;
      }
      awaitNotification();
    }
    return false;
  }

  private synchronized void completeMergeTurn() {
    isMerging = false;
    finished |= isLastBlockTaken;
    notifyAll();
  }

  private synchronized void recordFailure(Throwable cause) {
    failure = failure == null ? cause : failure;
    finished = true;
    notifyAll();
  }

  private synchronized void awaitCompletion() throws IOException {
    while (!finished) {
      awaitNotification();
    }
    if (failure instanceof IOException e) {
      throw e;
    } else if (failure instanceof RuntimeException e) {
      throw e;
    } else if (failure instanceof Error e) {
      throw e;
    }
  }

  @SuppressWarnings("WaitNotInLoop") // The callers recheck their condition in a loop.
  private void awaitNotification() throws InterruptedIOException {
    try {
      wait();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while reading blocks");
    }
  }
}
