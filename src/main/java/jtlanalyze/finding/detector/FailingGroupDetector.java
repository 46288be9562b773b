package jtlanalyze.finding.detector;

import java.util.List;
import jtlanalyze.diagnosis.attribution.Attributor;
import jtlanalyze.diagnosis.attribution.HighRateGroup;
import jtlanalyze.finding.result.ErrorOnset;
import jtlanalyze.finding.result.FailingLabels;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.GroupErrors;
import jtlanalyze.finding.result.HighErrorRate;
import jtlanalyze.metric.Metric;
import jtlanalyze.model.TimeRange;

/** Detects the labels, generators and values of variables to which errors are specific. */
final class FailingGroupDetector implements FindingDetector {
  /** Without another finding about errors, a label is notable only at this error percentage. */
  private static final double MIN_LABEL_ERROR_PERCENT = 10;

  @Override
  public List<GroupErrors> detectFindings(DetectorInput input, List<Finding> earlierFindings) {
    Attributor attributor = input.diagnosis().attributor();
    if (attributor == null || input.labelTable().netTotal().failureTimes().getCount() == 0) {
      return List.of();
    }
    boolean areLabelsNamed = Finding.findFirst(earlierFindings, FailingLabels.class).isPresent();
    TimeRange onsetRange =
        Finding.findFirst(earlierFindings, ErrorOnset.class)
            .map(ErrorOnset::timeRange)
            .orElse(null);
    if (onsetRange != null) {
      List<HighRateGroup> groups =
          attributor.findFailingGroups(onsetRange::contains, !areLabelsNamed);
      if (!groups.isEmpty()) {
        return groups.stream().map(group -> new GroupErrors(group, onsetRange)).toList();
      }
    }
    boolean includesLabels =
        !areLabelsNamed
            && (Finding.findFirst(earlierFindings, HighErrorRate.class).isPresent()
                || input.labelTable().listNetTotalRows().stream()
                    .anyMatch(
                        row ->
                            Metric.ERROR_PERCENT.computeValue(row.statistics())
                                >= MIN_LABEL_ERROR_PERCENT));
    return attributor.findFailingGroups(timeMs -> true, includesLabels).stream()
        .map(group -> new GroupErrors(group, null))
        .toList();
  }
}
