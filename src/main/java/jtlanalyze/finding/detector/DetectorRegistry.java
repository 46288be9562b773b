package jtlanalyze.finding.detector;

import java.util.ArrayList;
import java.util.List;
import jtlanalyze.finding.result.Finding;

/** The list of all detectors. */
public final class DetectorRegistry {
  private static final int MIN_REQUEST_COUNT = 100;

  /** Its finding is listed first, but depends on that of {@link SaturationDetector}. */
  private static final FindingDetector CAPACITY_DETECTOR = new CapacityDetector();

  /** In descending order of severity. Anomaly detectors must precede {@link HealthyRunDetector}. */
  private static final List<FindingDetector> DETECTORS =
      List.of(
          new SaturationDetector(),
          CAPACITY_DETECTOR,
          new LoadSlowdownDetector(),
          new ErrorOnsetDetector(),
          new HighErrorRateDetector(),
          new FailingLabelDetector(),
          new StallDetector(),
          new ResponseTimeDriftDetector(),
          new DegradationDetector(),
          new SlowdownSourceDetector(),
          new TailLatencyDetector(),
          new FailingGroupDetector(),
          new SlowGroupDetector(),
          new TailPhaseDetector(),
          new MetricCoincidenceDetector(),
          new HealthyRunDetector(),
          new SustainedThroughputDetector());

  private DetectorRegistry() {}

  /** Returns an empty list if {@code input} has fewer than {@code MIN_REQUEST_COUNT} requests. */
  public static List<Finding> runDetectors(DetectorInput input) {
    if (input.labelTable().netTotal().getSampleCount() < MIN_REQUEST_COUNT) {
      return List.of();
    }
    List<Finding> findings = new ArrayList<>();
    for (FindingDetector detector : DETECTORS) {
      findings.addAll(
          detector.equals(CAPACITY_DETECTOR) ? 0 : findings.size(),
          detector.detectFindings(input, List.copyOf(findings)));
    }
    return List.copyOf(findings);
  }
}
