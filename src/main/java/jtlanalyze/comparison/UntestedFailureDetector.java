package jtlanalyze.comparison;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.model.LabelKey;
import org.apache.commons.math3.special.Beta;

/**
 * Finds labels with an error rate above 50% that are not tested for a regression, because they are
 * new or have few samples. Failures that the baseline's error rate explains, as in labels with IDs,
 * are ignored.
 */
final class UntestedFailureDetector {
  private static final double ALPHA = 0.01;

  private UntestedFailureDetector() {}

  /**
   * Returns the names of the failing labels among the {@code untestedLabels} of {@code candidate}.
   */
  static List<String> findFailingLabels(
      RunSnapshot baseline, RunSnapshot candidate, Set<LabelKey> untestedLabels) {
    Collection<LabelSnapshot> baselineLabels = baseline.labels().values();
    // Laplace's estimate: a baseline without failures does not prove a rate of 0.
    double overallErrorRate =
        (baselineLabels.stream().mapToDouble(LabelSnapshot::getFailureCount).sum() + 1)
            / (baselineLabels.stream().mapToDouble(LabelSnapshot::getSampleCount).sum() + 2);
    List<String> labelNames = new ArrayList<>();
    candidate
        .labels()
        .forEach(
            (label, snapshot) -> {
              double labelErrorRate =
                  computeErrorRate(baseline.labels().getOrDefault(label, LabelSnapshot.EMPTY));
              if (untestedLabels.contains(label)
                  && computeErrorRate(snapshot) > 0.5
                  && labelErrorRate < 0.5
                  && computePValue(snapshot, Math.max(overallErrorRate, labelErrorRate))
                          * candidate.labels().size()
                      <= ALPHA) {
                labelNames.add(label.name());
              }
            });
    return labelNames;
  }

  /**
   * Returns the upper tail of the binomial distribution at the failure count of {@code snapshot}.
   */
  private static double computePValue(LabelSnapshot snapshot, double errorRate) {
    double failureCount = (double) snapshot.getFailureCount();
    return Beta.regularizedBeta(
        errorRate, failureCount, (double) snapshot.getSampleCount() - failureCount + 1);
  }

  private static double computeErrorRate(LabelSnapshot snapshot) {
    return (double) snapshot.getFailureCount() / (double) Math.max(1, snapshot.getSampleCount());
  }
}
