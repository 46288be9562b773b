package jtlanalyze.finding.detector;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A model in which successful requests per second increase by {@code slope} per thread up to {@code
 * breakpoint} threads, and do not increase above it.
 */
record PiecewiseFit(double breakpoint, double slope, double explainedSumOfSquares) {
  private static final int BREAKPOINT_GRID_SIZE = 200;
  private static final double MIN_RELATIVE_DETERMINANT = 1e-9;

  /** Requires that {@code windows} is not empty and has positive thread counts. */
  static PiecewiseFit findBestFit(List<LoadWindow> windows) {
    double maxThreadCount = LoadWindow.findMaxThreadCount(windows);
    return IntStream.range(1, BREAKPOINT_GRID_SIZE)
        .mapToObj(i -> fitAtBreakpoint(windows, maxThreadCount * i / BREAKPOINT_GRID_SIZE))
        .max(Comparator.comparingDouble(PiecewiseFit::explainedSumOfSquares))
        .orElseThrow();
  }

  /**
   * Least-squares fit of throughput on the thread counts below and above {@code breakpoint}. The
   * slope above it is constrained to at most 0.
   */
  private static PiecewiseFit fitAtBreakpoint(List<LoadWindow> windows, double breakpoint) {
    double baseSumOfSquares = 0;
    double excessSumOfSquares = 0;
    double crossProductSum = 0;
    double baseThroughputSum = 0;
    double excessThroughputSum = 0;
    for (LoadWindow window : windows) {
      double baseThreads = Math.min(window.meanThreadCount(), breakpoint);
      double excessThreads = window.meanThreadCount() - baseThreads;
      baseSumOfSquares += baseThreads * baseThreads;
      excessSumOfSquares += excessThreads * excessThreads;
      crossProductSum += baseThreads * excessThreads;
      baseThroughputSum += baseThreads * window.computeSuccessThroughput();
      excessThroughputSum += excessThreads * window.computeSuccessThroughput();
    }
    double determinant = baseSumOfSquares * excessSumOfSquares - crossProductSum * crossProductSum;
    boolean isSolvable =
        determinant > MIN_RELATIVE_DETERMINANT * baseSumOfSquares * excessSumOfSquares;
    double excessSlope =
        isSolvable
            ? Math.min(
                0,
                (excessThroughputSum * baseSumOfSquares - baseThroughputSum * crossProductSum)
                    / determinant)
            : 0;
    double slope = (baseThroughputSum - excessSlope * crossProductSum) / baseSumOfSquares;
    return new PiecewiseFit(
        breakpoint, slope, slope * baseThroughputSum + excessSlope * excessThroughputSum);
  }
}
