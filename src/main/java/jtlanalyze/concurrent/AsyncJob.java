package jtlanalyze.concurrent;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A task that runs on a pool thread or, if not yet started, on the first thread that awaits it. */
public final class AsyncJob<T> {

  private final FutureTask<T> task;

  AsyncJob(FutureTask<T> task) {
    this.task = task;
  }

  /** Runs, on the calling thread, each of {@code jobs} that has not started. */
  public static void runPendingJobs(List<? extends AsyncJob<?>> jobs) {
    for (AsyncJob<?> job : jobs) {
      job.task.run();
    }
  }

  /** Waits for all {@code jobs} and returns their results in order. */
  public static <T> List<T> awaitResults(List<AsyncJob<T>> jobs) {
    runPendingJobs(jobs);
    return jobs.stream().map(AsyncJob::awaitResult).toList();
  }

  /** Waits for the result. Rethrows the task's exception unwrapped. */
  public T awaitResult() {
    task.run();
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while awaiting a job", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    }
  }
}
