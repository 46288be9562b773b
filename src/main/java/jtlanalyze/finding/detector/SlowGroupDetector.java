package jtlanalyze.finding.detector;

import java.util.List;
import jtlanalyze.diagnosis.attribution.Attributor;
import jtlanalyze.diagnosis.attribution.SlowGroup;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.GroupOutliers;
import jtlanalyze.finding.result.GroupSlowdown;

/** Detects generators and values of variables that are slower, or that have the outliers. */
final class SlowGroupDetector implements FindingDetector {
  @Override
  public List<? extends Finding> detectFindings(
      DetectorInput input, List<Finding> earlierFindings) {
    Attributor attributor = input.diagnosis().attributor();
    if (attributor == null) {
      return List.of();
    }
    List<SlowGroup> slowGroups = attributor.findSlowGroups();
    // A group that is slower throughout also has more outliers, as have those correlated with it.
    return slowGroups.isEmpty()
        ? attributor.findOutlierGroups().stream().map(GroupOutliers::new).toList()
        : slowGroups.stream().map(GroupSlowdown::new).toList();
  }
}
