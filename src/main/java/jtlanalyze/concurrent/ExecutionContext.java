package jtlanalyze.concurrent;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The threads and open resources of one use case. {@link #close} releases all of them, so that no
 * state outlives a call. Thread-safe.
 */
public final class ExecutionContext implements AutoCloseable {
  private static final int MAX_DEFAULT_THREAD_COUNT = 16;

  /** A thread that is blocked on a pipe cannot be interrupted, so its join is bounded. */
  private static final long BLOCKING_THREAD_JOIN_TIMEOUT_MS = 100;

  private final int threadCount;
  private final SectionProfiler profiler;

  /**
   * Not a ForkJoinPool: its threads steal tasks while waiting, and would deadlock on stealing a job
   * that depends on the suspended one.
   */
  private final ExecutorService jobExecutor;

  private final List<Thread> jobThreads = new CopyOnWriteArrayList<>();
  private final List<Thread> blockingThreads = new CopyOnWriteArrayList<>();
  private final List<Runnable> cancelActions = new CopyOnWriteArrayList<>();

  /** Creates a context with one thread per core and no profiling. */
  public ExecutionContext() {
    this(getDefaultThreadCount(), SectionProfiler.NO_OP);
  }

  /** Creates a context. {@code threadCount} includes the calling thread, which also runs jobs. */
  public ExecutionContext(int threadCount, SectionProfiler profiler) {
    this.threadCount = threadCount;
    this.profiler = profiler;
    jobExecutor =
        Executors.newFixedThreadPool(
            Math.max(1, threadCount - 1), task -> createThread("job", task, jobThreads));
  }

  public static int getDefaultThreadCount() {
    return Math.min(MAX_DEFAULT_THREAD_COUNT, Runtime.getRuntime().availableProcessors());
  }

  public int getThreadCount() {
    return threadCount;
  }

  public SectionProfiler getProfiler() {
    return profiler;
  }

  /** Schedules a CPU-bound {@code task}. With one thread, it runs when it is awaited. */
  public <T> AsyncJob<T> startJob(Supplier<T> task) {
    FutureTask<T> future = new FutureTask<>(task::get);
    if (threadCount > 1) {
      jobExecutor.execute(future);
    }
    return new AsyncJob<>(future);
  }

  /** Applies {@code function} to {@code items} in parallel, and returns the results in order. */
  public <T, R> List<R> mapInParallel(List<T> items, Function<T, R> function) {
    return AsyncJob.awaitResults(
        items.stream().map(item -> startJob(() -> function.apply(item))).toList());
  }

  /** Starts a dedicated thread for a {@code task} that blocks on input or on other threads. */
  public Thread startBlockingThread(String name, Runnable task) {
    blockingThreads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    Thread thread = createThread(name, task, blockingThreads);
    thread.start();
    return thread;
  }

  /** Registers an idempotent, thread-safe {@code action} for {@link #runCancelActions}. */
  public void addCancelAction(Runnable action) {
    cancelActions.add(action);
  }

  /** Discards incomplete output. Called from another thread when the process is terminating. */
  public void runCancelActions() {
    cancelActions.forEach(Runnable::run);
  }

  /** Discards pending jobs and waits for the threads to terminate. */
  @Override
  public void close() {
    jobExecutor.shutdownNow();
    blockingThreads.forEach(Thread::interrupt);
    try {
      for (Thread thread : jobThreads) {
        thread.join();
      }
      for (Thread thread : blockingThreads) {
        thread.join(BLOCKING_THREAD_JOIN_TIMEOUT_MS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Thread createThread(String name, Runnable task, List<Thread> threads) {
    Thread thread = new Thread(task, "jtl-analyze-" + name);
    thread.setDaemon(true);
    threads.add(thread);
    return thread;
  }
}
