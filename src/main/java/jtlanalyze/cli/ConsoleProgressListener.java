package jtlanalyze.cli;

import java.time.Duration;
import jtlanalyze.service.ProgressListener;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows progress on standard error if it is a terminal, after {@code PROGRESS_DELAY_NANOS}. */
final class ConsoleProgressListener implements ProgressListener {
  private static final long PROGRESS_DELAY_NANOS = 400_000_000;
  private static final int UPDATE_INTERVAL_MS = 100;

  private final Console console;
  private final long startNanos = System.nanoTime();
  private @Nullable ProgressBar progressBar;
  private boolean isLineVisible;
  private boolean hasInternalError;

  ConsoleProgressListener(Console console) {
    this.console = console;
  }

  @Override
  public synchronized void onBytesRead(long bytesRead, long totalBytes) {
    if (progressBar == null
        && console.errColumns() > 0
        && System.nanoTime() - startNanos > PROGRESS_DELAY_NANOS) {
      isLineVisible = true;
      progressBar =
          new ProgressBarBuilder()
              .setTaskName("Reading")
              .setInitialMax(totalBytes)
              .startsFrom(bytesRead, Duration.ofNanos(System.nanoTime() - startNanos))
              .setUnit(" MB", 1_000_000)
              .setStyle(ProgressBarStyle.UNICODE_BLOCK)
              .setUpdateIntervalMillis(UPDATE_INTERVAL_MS)
              .setConsumer(
                  new DelegatingProgressBarConsumer(
                      this::printLine, Math.min(100, console.errColumns() - 1)))
              .build();
    }
    if (progressBar != null) {
      progressBar.stepTo(bytesRead);
    }
  }

  @Override
  public synchronized void onFileStart(int fileNumber, int fileCount) {
    if (console.errColumns() > 0) {
      isLineVisible = true;
      printLine("Reading file " + fileNumber + " of " + fileCount);
    }
  }

  /** Erases the progress line, so that subsequent output starts on an empty line. */
  @Override
  public synchronized void onReadEnd() {
    if (progressBar != null) {
      progressBar.close();
      progressBar = null;
    }
    if (isLineVisible) {
      isLineVisible = false;
      printLine("");
    }
  }

  @Override
  public synchronized void onInternalError(RuntimeException error) {
    hasInternalError = true;
    error.printStackTrace(console.err());
  }

  synchronized boolean hasInternalError() {
    return hasInternalError;
  }

  private void printLine(String line) {
    console.err().print("\r" + line + "\u001b[K");
    console.err().flush();
  }
}
