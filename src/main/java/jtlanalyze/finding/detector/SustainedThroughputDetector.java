package jtlanalyze.finding.detector;

import java.util.List;
import java.util.Optional;
import jtlanalyze.analysis.PerSecondStatistics;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.HealthyRun;
import jtlanalyze.finding.result.SustainedThroughput;
import jtlanalyze.model.TimeRange;
import jtlanalyze.stats.HistogramBuilder;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;

/** Measures the rate of successful requests that 95% of the seconds at full load reached. */
final class SustainedThroughputDetector implements FindingDetector {
  private static final Percentile SUSTAINED_RATE_PERCENTILE = Percentile.of("floor95");
  private static final int MAX_IDLE_PERCENT = 5;

  /** If the full-load phase is shorter, the entire test is measured. */
  private static final long MIN_FULL_LOAD_DURATION_MS = 10_000;

  @Override
  public List<SustainedThroughput> detectFindings(
      DetectorInput input, List<Finding> earlierFindings) {
    // A HealthyRun includes the sustained throughput.
    return input.hasTimeSeries() && Finding.findFirst(earlierFindings, HealthyRun.class).isEmpty()
        ? measureThroughput(input).stream().toList()
        : List.of();
  }

  /** Requires {@code input.hasTimeSeries()}. Returns an empty result if the throughput is 0. */
  static Optional<SustainedThroughput> measureThroughput(DetectorInput input) {
    List<LoadWindow> fullLoadWindows = LoadWindow.findFullLoadWindows(input.windows());
    boolean hasFullLoadPhase =
        !fullLoadWindows.isEmpty()
            && LoadWindow.getTimeRange(fullLoadWindows).getDurationMs()
                >= MIN_FULL_LOAD_DURATION_MS;
    List<LoadWindow> windows = hasFullLoadPhase ? fullLoadWindows : input.windows();
    TimeRange timeRange = LoadWindow.getTimeRange(windows);
    int throughput = computeSustainedRate(input.perSecondStatistics(), timeRange);
    return throughput == 0
        ? Optional.empty()
        : Optional.of(
            new SustainedThroughput(
                timeRange, throughput, windows.size() < input.windows().size()));
  }

  /**
   * Returns the success rate reached in 95% of {@code timeRange}'s seconds, including idle ones.
   */
  private static int computeSustainedRate(
      PerSecondStatistics perSecondStatistics, TimeRange timeRange) {
    HistogramBuilder requestRates = new HistogramBuilder();
    long idleSeconds = timeRange.getDurationMs() / 1000;
    for (int i = 0; i < perSecondStatistics.size(); i++) {
      long epochMs = perSecondStatistics.epochSeconds()[i] * 1000;
      if (epochMs >= timeRange.startMs() && epochMs < timeRange.endMs()) {
        requestRates.add(
            perSecondStatistics.netRequestCounts()[i] - perSecondStatistics.netFailureCounts()[i],
            1);
        idleSeconds--;
      }
    }
    if (idleSeconds * 100 > MAX_IDLE_PERCENT * (timeRange.getDurationMs() / 1000)) {
      return 0;
    }
    if (idleSeconds > 0) {
      requestRates.add(0, (int) idleSeconds);
    }
    return (int)
        PercentileMethod.EXACT.computePercentile(requestRates.build(), SUSTAINED_RATE_PERCENTILE);
  }
}
