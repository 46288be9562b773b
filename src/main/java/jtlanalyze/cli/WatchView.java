package jtlanalyze.cli;

import jtlanalyze.live.CumulativeStatistics;
import jtlanalyze.live.Interval;
import jtlanalyze.output.TextContent;
import jtlanalyze.service.WatchEvent;
import jtlanalyze.service.WatchListener;

/** Displays the intervals of a watched test. */
interface WatchView extends WatchListener, AutoCloseable {

  /** Displays an informational {@code message}. */
  void showMessage(String message);

  @Override
  default void onEvent(WatchEvent event) {
    showMessage(event.formatMessage());
  }

  @Override
  default void close() {}

  /** Formats one interval as a line. */
  @FunctionalInterface
  interface LineFormatter {
    TextContent formatLine(Interval interval, CumulativeStatistics cumulative, boolean isLast);
  }

  /** Prints and flushes one line per interval. */
  record LineView(Console console, LineFormatter formatter) implements WatchView {
    @Override
    public boolean onInterval(Interval interval, CumulativeStatistics cumulative, boolean isLast) {
      return console.printContent(formatter.formatLine(interval, cumulative, isLast));
    }

    @Override
    public void showMessage(String message) {
      console.printInfo(message);
    }
  }
}
