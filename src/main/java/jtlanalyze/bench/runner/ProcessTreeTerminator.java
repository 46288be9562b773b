package jtlanalyze.bench.runner;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Terminates a process and its descendants. */
final class ProcessTreeTerminator {
  private static final long GRACE_PERIOD_MS = 2000;
  private static final long POLL_INTERVAL_MS = 5;

  private ProcessTreeTerminator() {}

  /**
   * Sends SIGTERM to {@code process}, so that a JVM runs its shutdown hooks and deletes its
   * temporary files. After it exits, or after {@code GRACE_PERIOD_MS}, kills it and its
   * descendants. Returns when {@code process} has exited.
   */
  static void terminateTree(Process process) {
    // Descendants are reparented when the process exits, so they must be listed before that.
    Set<ProcessHandle> descendants = new LinkedHashSet<>(process.descendants().toList());
    process.destroy();
    long deadlineNanos = System.nanoTime() + MILLISECONDS.toNanos(GRACE_PERIOD_MS);
    try {
      while (!process.waitFor(POLL_INTERVAL_MS, MILLISECONDS)
          && System.nanoTime() - deadlineNanos < 0) {
        process.descendants().forEach(descendants::add);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    process.destroyForcibly().onExit().join();
    descendants.stream().filter(ProcessHandle::isAlive).forEach(ProcessTreeTerminator::killTree);
  }

  private static void killTree(ProcessHandle root) {
    List<ProcessHandle> descendants = root.descendants().toList();
    // The root is killed first, so that it cannot restart its children.
    root.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
