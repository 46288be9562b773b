package jtlanalyze.finding.detector;

import java.util.Comparator;
import java.util.List;
import jtlanalyze.finding.result.FailingLabels;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.metric.SampleStatistics;

/**
 * Detects labels with an error rate above 50%. A low-volume label can fail on every request with
 * little effect on the net total.
 */
final class FailingLabelDetector implements FindingDetector {
  private static final int MIN_FAILURE_COUNT = 5;

  @Override
  public List<FailingLabels> detectFindings(DetectorInput input, List<Finding> earlierFindings) {
    // If the net error rate is also above 50%, the failures are not specific to a label.
    if (hasFailureMajority(input.labelTable().netTotal())) {
      return List.of();
    }
    List<FailingLabels.FailingLabel> labels =
        input.labelTable().listNetTotalRows().stream()
            .filter(row -> hasFailureMajority(row.statistics()))
            .map(
                row ->
                    new FailingLabels.FailingLabel(
                        row.name(),
                        row.statistics().failureTimes().getCount(),
                        row.statistics().getSampleCount()))
            .sorted(Comparator.comparingInt(label -> -label.failureCount()))
            .toList();
    return labels.isEmpty() ? List.of() : List.of(new FailingLabels(labels));
  }

  private static boolean hasFailureMajority(SampleStatistics statistics) {
    return statistics.failureTimes().getCount() >= MIN_FAILURE_COUNT
        && statistics.failureTimes().getCount() > statistics.successTimes().getCount();
  }
}
