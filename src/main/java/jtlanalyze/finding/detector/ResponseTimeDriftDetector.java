package jtlanalyze.finding.detector;

import java.util.List;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.ResponseTimeDrift;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * Detects a gradual response time increase under constant load, as caused by a leak or a growing
 * queue.
 */
final class ResponseTimeDriftDetector implements FindingDetector {
  private static final int BLOCK_COUNT = 10;
  private static final int MIN_WINDOW_COUNT = 30;
  private static final double MIN_INCREASE_FACTOR = 1.25;
  private static final double MIN_INCREASE_MS = 5;
  private static final double MIN_CORRELATION = 0.75;
  private static final double MIN_SLOPE_T_STATISTIC = 4.5;

  /** The number of blocks at each end from which the early and late values are computed. */
  private static final int COMPARED_BLOCK_COUNT = 2;

  // The load is constant if the late values exceed the early values by at most these factors.
  private static final double MAX_REQUEST_RATE_FACTOR = 1.15;
  private static final double MAX_THREAD_COUNT_FACTOR = 1.03;

  @Override
  public List<ResponseTimeDrift> detectFindings(
      DetectorInput input, List<Finding> earlierFindings) {
    List<LoadWindow> fullLoadWindows = LoadWindow.findFullLoadWindows(input.windows());
    if (fullLoadWindows.size() < MIN_WINDOW_COUNT) {
      return List.of();
    }
    List<LoadWindow> steadyStateWindows = LoadWindow.excludeWarmup(fullLoadWindows);
    SimpleRegression regression = new SimpleRegression();
    for (int blockIndex = 0; blockIndex < BLOCK_COUNT; blockIndex++) {
      regression.addData(
          blockIndex,
          LoadWindow.computeMedian(
              sliceBlocks(steadyStateWindows, blockIndex, blockIndex + 1), LoadWindow::meanMs));
    }
    List<LoadWindow> earlyWindows = sliceBlocks(steadyStateWindows, 0, COMPARED_BLOCK_COUNT);
    List<LoadWindow> lateWindows =
        sliceBlocks(steadyStateWindows, BLOCK_COUNT - COMPARED_BLOCK_COUNT, BLOCK_COUNT);
    double earlyMeanMs = LoadWindow.computeMedian(earlyWindows, LoadWindow::meanMs);
    double lateMeanMs = LoadWindow.computeMedian(lateWindows, LoadWindow::meanMs);
    // JMeter timers can increase the load without changing the thread count.
    boolean isLoadConstant =
        LoadWindow.computeMedian(lateWindows, LoadWindow::computeRequestRate)
                <= MAX_REQUEST_RATE_FACTOR
                    * LoadWindow.computeMedian(earlyWindows, LoadWindow::computeRequestRate)
            && LoadWindow.computeMedian(lateWindows, LoadWindow::meanThreadCount)
                <= MAX_THREAD_COUNT_FACTOR
                    * LoadWindow.computeMedian(earlyWindows, LoadWindow::meanThreadCount);
    if (!(isLoadConstant
        && regression.getR() >= MIN_CORRELATION
        && hasSignificantSlope(steadyStateWindows)
        && lateMeanMs >= MIN_INCREASE_FACTOR * earlyMeanMs
        && lateMeanMs - earlyMeanMs >= MIN_INCREASE_MS)) {
      return List.of();
    }
    return List.of(
        new ResponseTimeDrift(
            LoadWindow.getTimeRange(steadyStateWindows),
            LoadWindow.computeMedianThreadCount(steadyStateWindows),
            earlyMeanMs,
            lateMeanMs));
  }

  /** Tests the per-window slope: with few requests, the block medians can correlate randomly. */
  private static boolean hasSignificantSlope(List<LoadWindow> windows) {
    SimpleRegression regression = new SimpleRegression();
    for (int i = 0; i < windows.size(); i++) {
      if (Double.isFinite(windows.get(i).meanMs())) {
        regression.addData(i, Math.log1p(windows.get(i).meanMs()));
      }
    }
    return regression.getSlope() >= MIN_SLOPE_T_STATISTIC * regression.getSlopeStdErr();
  }

  private static List<LoadWindow> sliceBlocks(
      List<LoadWindow> windows, int fromBlock, int toBlock) {
    return windows.subList(
        windows.size() * fromBlock / BLOCK_COUNT, windows.size() * toBlock / BLOCK_COUNT);
  }
}
