package jtlanalyze.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import jtlanalyze.live.CumulativeStatistics;
import jtlanalyze.live.Interval;
import jtlanalyze.output.TextContent;
import jtlanalyze.report.watch.LiveTableRenderer;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/** Renders a live table on the terminal's alternate screen, and restores the screen on close. */
final class TerminalWatchView implements WatchView {
  private static final String ENTER_ALTERNATE_SCREEN = "\u001b[?1049h";
  private static final String EXIT_ALTERNATE_SCREEN = "\u001b[?1049l";

  // Wrapping and scrolling are disabled, so a frame is clipped at the right and bottom edges.
  private static final String BEGIN_FRAME = "\u001b[?7l\u001b[H\u001b[K";
  private static final String NEXT_LINE = "\r\u001b[B\u001b[K";
  private static final String END_FRAME = "\u001b[J\u001b[?7h";

  private static final long MIN_FRAME_INTERVAL_NANOS = 250_000_000;
  private static final int MAX_RETAINED_MESSAGES = 20;
  private static final int MAX_VISIBLE_MESSAGES = 2;

  private final Console console;
  private final Supplier<LiveTableRenderer> tableFactory;
  private final List<String> messages = new ArrayList<>();
  private LiveTableRenderer table;
  private @Nullable Supplier<String> pendingFrame;
  private long lastRenderNanos = System.nanoTime();
  private boolean alternateScreenActive;

  TerminalWatchView(Console console, Supplier<LiveTableRenderer> tableFactory) {
    this.console = console;
    this.tableFactory = tableFactory;
    table = tableFactory.get();
  }

  @Override
  public boolean onInterval(Interval interval, CumulativeStatistics cumulative, boolean isLast) {
    table.addInterval(interval);
    pendingFrame = () -> table.renderScreen(interval, cumulative, getLatestMessages());
    // Limit the frame rate: an hour of existing rows would otherwise render thousands of frames.
    if (System.nanoTime() - lastRenderNanos > MIN_FRAME_INTERVAL_NANOS) {
      onIdle();
    }
    return true;
  }

  @Override
  public void showMessage(String message) {
    if (!alternateScreenActive) {
      console.printInfo(message);
      return;
    }
    messages.add(message);
    if (messages.size() > MAX_RETAINED_MESSAGES) {
      messages.remove(0);
    }
  }

  @Override
  public void onIdle() {
    if (pendingFrame != null) {
      String frame = pendingFrame.get().replace("\n", NEXT_LINE);
      console.printContent(
          TextContent.of(
              (alternateScreenActive ? "" : ENTER_ALTERNATE_SCREEN)
                  + BEGIN_FRAME
                  + frame
                  + END_FRAME));
      alternateScreenActive = true;
      pendingFrame = null;
      lastRenderNanos = System.nanoTime();
    }
  }

  @Override
  public void onRestart() {
    table = tableFactory.get();
    pendingFrame =
        () -> TextSanitizer.sanitizeMultiline(String.join("\n", getLatestMessages())) + "\n";
  }

  /** Exits the alternate screen, which discards its content, and reprints {@code messages}. */
  @Override
  public void close() {
    if (alternateScreenActive) {
      console.printContent(TextContent.of(EXIT_ALTERNATE_SCREEN));
      messages.forEach(console::printInfo);
    }
  }

  private List<String> getLatestMessages() {
    return messages.subList(Math.max(0, messages.size() - MAX_VISIBLE_MESSAGES), messages.size());
  }
}
