package jtlanalyze.finding.detector;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.LoadLevel;
import jtlanalyze.finding.result.Saturation;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * Detects the thread count above which the server completes no more successful requests per second.
 */
final class SaturationDetector implements FindingDetector {
  private static final int MIN_WINDOWS_BELOW_BREAKPOINT = 3;
  private static final int MIN_WINDOWS_ABOVE_BREAKPOINT = 5;

  /**
   * Throughput is flat if its slope is less than this fraction of the slope below the breakpoint.
   */
  private static final double MAX_SLOPE_RATIO = 0.35;

  /** Low load is at most this fraction of the breakpoint. */
  private static final double LOW_LOAD_FRACTION = 0.9;

  /** Minimum ratio of the maximum thread count to the breakpoint. */
  private static final double MIN_OVERLOAD_FACTOR = 1.25;

  private static final double MIN_RESPONSE_TIME_FACTOR = 1.25;

  /** In percentage points. */
  private static final double MIN_ERROR_PERCENT_INCREASE = 5;

  /** The minimum fraction of the throughput limit that response time or failures must explain. */
  private static final double MIN_EXPLAINED_FRACTION = 0.3;

  /**
   * Below this fraction of the throughput at the breakpoint, failures are an outage, not
   * rejections.
   */
  private static final double MIN_RETAINED_THROUGHPUT_FRACTION = 0.5;

  /** The minimum fraction of the thread counts above the breakpoint that must show overload. */
  private static final double MIN_OVERLOADED_LEVEL_FRACTION = 0.75;

  @Override
  public List<Saturation> detectFindings(DetectorInput input, List<Finding> earlierFindings) {
    List<LoadWindow> windows = LoadWindow.excludeRampDown(input.windows());
    if (windows.isEmpty()) {
      return List.of();
    }
    double maxThreadCount = LoadWindow.findMaxThreadCount(windows);
    PiecewiseFit fit = PiecewiseFit.findBestFit(windows);
    List<LoadWindow> lowLoadWindows =
        windows.stream()
            .filter(window -> window.meanThreadCount() <= LOW_LOAD_FRACTION * fit.breakpoint())
            .toList();
    List<LoadWindow> saturatedWindows =
        windows.stream().filter(window -> window.meanThreadCount() > fit.breakpoint()).toList();
    if (lowLoadWindows.size() < MIN_WINDOWS_BELOW_BREAKPOINT
        || saturatedWindows.size() < MIN_WINDOWS_ABOVE_BREAKPOINT
        || maxThreadCount < MIN_OVERLOAD_FACTOR * fit.breakpoint()
        || !isThroughputFlat(saturatedWindows, fit)) {
      return List.of();
    }
    List<LoadWindow> highLoadWindows =
        saturatedWindows.stream()
            .filter(window -> window.meanThreadCount() >= (fit.breakpoint() + maxThreadCount) / 2)
            .toList();
    LoadLevel lowLoad = LoadWindow.computeLoadLevel(lowLoadWindows);
    LoadLevel highLoad = LoadWindow.computeLoadLevel(highLoadWindows);
    boolean isQueuing = isServerQueuing(lowLoad, highLoad, fit);
    boolean isRejecting =
        isServerRejecting(lowLoad, highLoadWindows, fit)
            && isOverloadedAcrossLevels(lowLoad, saturatedWindows);
    double throughput = measurePlateauThroughput(saturatedWindows, fit);
    if (throughput == 0 || !(isQueuing || isRejecting)) {
      return List.of();
    }
    return List.of(
        new Saturation(
            LoadWindow.getTimeRange(saturatedWindows),
            (int) Math.round(throughput / fit.slope()),
            throughput,
            lowLoad,
            highLoad,
            isQueuing,
            isRejecting));
  }

  /**
   * Returns the median throughput just above the breakpoint, or over all {@code saturatedWindows}
   * if that is higher, as it is when the limit is approached gradually. The model's peak is not
   * used: if throughput falls after a plateau, it exceeds what the server delivered.
   */
  private static double measurePlateauThroughput(
      List<LoadWindow> saturatedWindows, PiecewiseFit fit) {
    long windowCount =
        saturatedWindows.stream()
            .filter(window -> window.meanThreadCount() <= MIN_OVERLOAD_FACTOR * fit.breakpoint())
            .count();
    List<LoadWindow> nearestWindows =
        saturatedWindows.stream()
            .sorted(Comparator.comparingDouble(LoadWindow::meanThreadCount))
            .limit(Math.max(MIN_WINDOWS_ABOVE_BREAKPOINT, windowCount))
            .toList();
    return Math.max(
        LoadWindow.computeMedian(nearestWindows, LoadWindow::computeSuccessThroughput),
        LoadWindow.computeMedian(saturatedWindows, LoadWindow::computeSuccessThroughput));
  }

  /**
   * A JMeter timer also limits throughput. Little's law gives the cycle time per thread that would
   * produce {@code highLoad}'s throughput at {@code lowLoad}'s error rate; response time must
   * account for {@code MIN_EXPLAINED_FRACTION} of its increase.
   */
  private static boolean isServerQueuing(LoadLevel lowLoad, LoadLevel highLoad, PiecewiseFit fit) {
    double cycleTimeIncreaseMs =
        1000
            * (1 - lowLoad.errorPercent() / 100)
            * (highLoad.threadCount() / highLoad.successThroughput() - 1 / fit.slope());
    return isSlower(highLoad, lowLoad)
        && highLoad.meanMs() - lowLoad.meanMs() >= MIN_EXPLAINED_FRACTION * cycleTimeIncreaseMs;
  }

  /**
   * A server that rejects excess requests can have a constant response time. The additional
   * failures must account for {@code MIN_EXPLAINED_FRACTION} of the difference from linear scaling.
   */
  private static boolean isServerRejecting(
      LoadLevel lowLoad, List<LoadWindow> highLoadWindows, PiecewiseFit fit) {
    LoadLevel highLoad = LoadWindow.computeLoadLevel(highLoadWindows);
    double additionalFailureRate =
        LoadWindow.computeMedian(highLoadWindows, LoadWindow::computeRequestRate)
            * (highLoad.errorPercent() - lowLoad.errorPercent())
            / 100;
    double throughputShortfall =
        fit.slope() * highLoad.threadCount() - highLoad.successThroughput();
    // After a step in the error rate, throughput scales again. A single thread count gives NaN.
    boolean isScaling = fitLine(highLoadWindows).getSlope() >= MAX_SLOPE_RATIO * fit.slope();
    return hasHigherErrorRate(highLoad, lowLoad)
        && !isScaling
        && additionalFailureRate >= MIN_EXPLAINED_FRACTION * throughputShortfall
        && highLoad.successThroughput()
            >= MIN_RETAINED_THROUGHPUT_FRACTION * fit.slope() * fit.breakpoint();
  }

  /**
   * Excludes failures that depend on time and not on load, such as those that begin after the
   * ramp-up.
   */
  private static boolean isOverloadedAcrossLevels(
      LoadLevel lowLoad, List<LoadWindow> saturatedWindows) {
    Collection<List<LoadWindow>> windowsByThreadCount =
        saturatedWindows.stream()
            .collect(Collectors.groupingBy(window -> Math.round(window.meanThreadCount())))
            .values();
    long overloadedLevelCount =
        windowsByThreadCount.stream()
            .map(LoadWindow::computeLoadLevel)
            .filter(level -> isSlower(level, lowLoad) || hasHigherErrorRate(level, lowLoad))
            .count();
    return overloadedLevelCount >= MIN_OVERLOADED_LEVEL_FRACTION * windowsByThreadCount.size();
  }

  private static boolean isSlower(LoadLevel level, LoadLevel lowLoad) {
    return level.meanMs() >= MIN_RESPONSE_TIME_FACTOR * lowLoad.meanMs();
  }

  private static boolean hasHigherErrorRate(LoadLevel level, LoadLevel lowLoad) {
    return level.errorPercent() - lowLoad.errorPercent() >= MIN_ERROR_PERCENT_INCREASE;
  }

  /** Tests the upper bound of the slope at two standard errors. */
  private static boolean isThroughputFlat(List<LoadWindow> saturatedWindows, PiecewiseFit fit) {
    SimpleRegression regression = fitLine(saturatedWindows);
    return regression.getSlope() + 2 * regression.getSlopeStdErr() < MAX_SLOPE_RATIO * fit.slope();
  }

  private static SimpleRegression fitLine(List<LoadWindow> windows) {
    SimpleRegression regression = new SimpleRegression();
    windows.forEach(
        window -> regression.addData(window.meanThreadCount(), window.computeSuccessThroughput()));
    return regression;
  }
}
