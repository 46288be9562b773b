package jtlanalyze.finding.detector;

import java.util.List;
import jtlanalyze.finding.result.Degradation;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.ResponseTimeDrift;

/**
 * Detects the longest sequence of full-load windows whose mean response times are all at least
 * {@code MIN_INCREASE_FACTOR} times the median, unless a drift explains it.
 */
final class DegradationDetector implements FindingDetector {
  private static final int MIN_WINDOW_COUNT = 5;
  private static final double MIN_INCREASE_FACTOR = 3;
  private static final double MIN_INCREASE_MS = 50;
  private static final long MIN_DURATION_MS = 10_000;

  @Override
  public List<Degradation> detectFindings(DetectorInput input, List<Finding> earlierFindings) {
    if (Finding.findFirst(earlierFindings, ResponseTimeDrift.class).isPresent()) {
      return List.of();
    }
    List<LoadWindow> steadyStateWindows =
        LoadWindow.excludeWarmup(LoadWindow.findFullLoadWindows(input.windows()));
    double referenceMs = LoadWindow.computeMedian(steadyStateWindows, LoadWindow::meanMs);
    double thresholdMs = Math.max(MIN_INCREASE_FACTOR * referenceMs, referenceMs + MIN_INCREASE_MS);
    List<LoadWindow> degradedWindows =
        LoadWindow.findLongestSequence(
            steadyStateWindows, window -> window.meanMs() >= thresholdMs);
    if (degradedWindows.size() < MIN_WINDOW_COUNT
        || LoadWindow.getTimeRange(degradedWindows).getDurationMs() < MIN_DURATION_MS) {
      return List.of();
    }
    return List.of(
        new Degradation(
            LoadWindow.getTimeRange(degradedWindows),
            LoadWindow.computeMedian(degradedWindows, LoadWindow::meanMs),
            referenceMs));
  }
}
