package jtlanalyze.finding.detector;

import java.util.List;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.LoadLevel;
import jtlanalyze.finding.result.LoadSlowdown;
import jtlanalyze.finding.result.Saturation;

/**
 * Compares the response time at full load with that at low load. Covers a saturation point that
 * lies between two load steps or below the first.
 */
final class LoadSlowdownDetector implements FindingDetector {
  private static final int MIN_WINDOW_COUNT = 5;
  private static final double MIN_INCREASE_FACTOR = 2;
  private static final double MIN_INCREASE_MS = 50;

  /** Low load is at most this fraction of the thread count at full load. */
  private static final double LOW_LOAD_FRACTION = 0.5;

  /** A window is slow if its mean exceeds the low-load mean by this factor. */
  private static final double SLOW_WINDOW_FACTOR = 1.5;

  private static final double MIN_SLOW_WINDOW_FRACTION = 0.9;

  @Override
  public List<LoadSlowdown> detectFindings(DetectorInput input, List<Finding> earlierFindings) {
    if (Finding.findFirst(earlierFindings, Saturation.class).isPresent()) {
      return List.of();
    }
    List<LoadWindow> windows = LoadWindow.excludeRampDown(input.windows());
    List<LoadWindow> highLoadWindows = LoadWindow.findFullLoadWindows(windows);
    double maxLowLoadThreadCount =
        LOW_LOAD_FRACTION * LoadWindow.computeMedian(highLoadWindows, LoadWindow::meanThreadCount);
    List<LoadWindow> lowLoadWindows =
        windows.stream()
            .filter(window -> window.meanThreadCount() <= maxLowLoadThreadCount)
            .toList();
    LoadLevel lowLoad = LoadWindow.computeLoadLevel(lowLoadWindows);
    LoadLevel highLoad = LoadWindow.computeLoadLevel(highLoadWindows);
    long slowWindowCount =
        highLoadWindows.stream()
            .filter(window -> window.meanMs() > SLOW_WINDOW_FACTOR * lowLoad.meanMs())
            .count();
    boolean hasSlowdown =
        Math.min(lowLoadWindows.size(), highLoadWindows.size()) >= MIN_WINDOW_COUNT
            && highLoad.meanMs() >= MIN_INCREASE_FACTOR * lowLoad.meanMs()
            && highLoad.meanMs() - lowLoad.meanMs() >= MIN_INCREASE_MS
            && slowWindowCount >= MIN_SLOW_WINDOW_FRACTION * highLoadWindows.size();
    return hasSlowdown
        ? List.of(new LoadSlowdown(LoadWindow.getTimeRange(highLoadWindows), lowLoad, highLoad))
        : List.of();
  }
}
