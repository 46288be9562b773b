package jtlanalyze.finding.detector;

import java.util.List;
import jtlanalyze.finding.result.Finding;

/**
 * Detects one kind of finding. Implementations are stateless and listed in {@link
 * DetectorRegistry}.
 */
interface FindingDetector {
  /**
   * Returns an empty list unless {@code input} clearly supports a finding.
   *
   * @param earlierFindings the results of the detectors that are registered before this one
   */
  List<? extends Finding> detectFindings(DetectorInput input, List<Finding> earlierFindings);
}
