package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Implements the exit status protocol of the launcher scripts. A JVM that cannot start exits with
 * status 1, like a failed gate, so a launcher requests an offset on the program's own statuses and
 * waits as the parent process to translate them. Under {@code java -jar} the offset is 0.
 */
final class Launcher {
  private static final int EXIT_STATUS_OFFSET =
      Integer.getInteger("jtlanalyze.exitStatusOffset", 0);
  private static final long POLL_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private Launcher() {}

  static int encodeExitStatus(int exitStatus) {
    return EXIT_STATUS_OFFSET + exitStatus;
  }

  /**
   * java.exe replaces the characters of {@code args} that are outside the ANSI code page, so the
   * Windows launcher also passes the command line in the environment, which Java reads as Unicode.
   */
  static String[] restoreArguments(String[] args) {
    String commandLine = System.getenv("JTL_ANALYZE_COMMAND_LINE");
    return commandLine == null || US_ASCII.newEncoder().canEncode(commandLine)
        ? args
        : WindowsCommandLine.parseArguments(commandLine).toArray(String[]::new);
  }

  /** Halts the JVM when the launcher is killed by SIGKILL, which the launcher cannot forward. */
  static void startParentMonitor() {
    if (EXIT_STATUS_OFFSET != 0) {
      Thread monitor = new Thread(Launcher::haltWhenParentExits, "launcher-monitor");
      monitor.setDaemon(true);
      monitor.start();
    }
  }

  private static void haltWhenParentExits() {
    // ProcessHandle.onExit is not used: it treats a parent that is not yet reaped as alive.
    Optional<Long> launcherPid = findParentPid();
    while (findParentPid().equals(launcherPid)) {
      LockSupport.parkNanos(POLL_INTERVAL_NANOS);
    }
    Runtime.getRuntime().halt(ExitStatus.INTERNAL_ERROR);
  }

  static Optional<Long> findParentPid() {
    return ProcessHandle.current().parent().map(ProcessHandle::pid);
  }
}
