package jtlanalyze.cli;

/** Runs a cleanup action if the JVM shuts down (SIGINT, SIGTERM) before {@link #close()}. */
final class ShutdownHook implements AutoCloseable {
  private final Thread thread;

  private ShutdownHook(Thread thread) {
    this.thread = thread;
  }

  /** Registers {@code cleanup}, which runs on its own thread, concurrently with the caller. */
  static ShutdownHook registerCleanup(Runnable cleanup) {
    Thread thread = new Thread(cleanup, "shutdown-hook");
    Runtime.getRuntime().addShutdownHook(thread);
    return new ShutdownHook(thread);
  }

  /** Removes the hook without running it. */
  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException ignored) {
      // Shutdown is in progress, so the JVM runs the hook.
    }
  }
}
