package jtlanalyze.finding.detector;

import java.util.List;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.HealthyRun;

/** Reports that the time-series detectors were applicable and that no detector found an anomaly. */
final class HealthyRunDetector implements FindingDetector {
  @Override
  public List<HealthyRun> detectFindings(DetectorInput input, List<Finding> earlierFindings) {
    if (!input.hasTimeSeries() || earlierFindings.stream().anyMatch(Finding::isAnomaly)) {
      return List.of();
    }
    boolean isSteadyLoad =
        LoadWindow.findFullLoadWindows(input.windows()).size() * 2 > input.windows().size();
    return List.of(
        new HealthyRun(
            isSteadyLoad,
            input.hasThreadCounts(),
            input.computeErrorPercent(),
            SustainedThroughputDetector.measureThroughput(input).orElse(null)));
  }
}
