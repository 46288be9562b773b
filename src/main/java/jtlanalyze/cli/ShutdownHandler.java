package jtlanalyze.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Lets a task shut down gracefully and set the exit status on SIGINT or SIGTERM. */
final class ShutdownHandler {
  /** Limits the wait for a blocked task, for example one that writes to a full pipe. */
  private static final int SHUTDOWN_TIMEOUT_SECONDS = 30;

  private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
  private volatile boolean shutdownRequested;

  boolean isShutdownRequested() {
    return shutdownRequested;
  }

  /**
   * Runs {@code task}, which must poll {@link #isShutdownRequested}, and returns its exit status.
   */
  int runWithShutdownHook(IntSupplier task) {
    Thread hook = new Thread(this::awaitTaskAndHalt, "interruption");
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      exitStatus.complete(task.getAsInt());
      return exitStatus.join();
    } finally {
      removeHook(hook);
    }
  }

  private void awaitTaskAndHalt() {
    shutdownRequested = true;
    // During JVM shutdown, only Runtime.halt can set the exit status.
    Runtime.getRuntime()
        .halt(
            Launcher.encodeExitStatus(
                exitStatus
                    .completeOnTimeout(
                        ExitStatus.INTERNAL_ERROR, SHUTDOWN_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .join()));
  }

  private void removeHook(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shutdownInProgress) {
      shutdownRequested = true;
    }
  }
}
