package jtlanalyze.finding.detector;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import jtlanalyze.analysis.PerSecondStatistics;
import jtlanalyze.finding.result.ErrorOnset;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.TimeRange;
import org.jspecify.annotations.Nullable;

/** Detects when errors started or increased, and on which label. */
final class ErrorOnsetDetector implements FindingDetector {
  /** The number of initial seconds with failures that determine the origin label. */
  private static final int ONSET_SECONDS = 10;

  /** The origin label fails first in at least this fraction of those seconds. */
  private static final double MIN_ORIGIN_FRACTION = 0.7;

  /** The elevated range has ended if its error rate predicts this many failures after it. */
  private static final int MIN_PREDICTED_FAILURE_COUNT = 20;

  /**
   * Per-label counts cover the entire test, so they apply only if the failures inside the elevated
   * range exceed those outside by this factor.
   */
  private static final int MIN_INSIDE_FAILURE_FACTOR = 3;

  @Override
  public List<ErrorOnset> detectFindings(DetectorInput input, List<Finding> earlierFindings) {
    if (!input.isSingleRun()) {
      return List.of();
    }
    return ErrorRateChangePoint.detectChangePoint(input.perSecondStatistics())
        .map(changePoint -> List.of(createFinding(changePoint, input)))
        .orElse(List.of());
  }

  private static ErrorOnset createFinding(ErrorRateChangePoint changePoint, DetectorInput input) {
    PerSecondStatistics perSecondStatistics = input.perSecondStatistics();
    int fromIndex = changePoint.fromIndex();
    ErrorRateChangePoint.FailureCounts precedingCounts =
        ErrorRateChangePoint.FailureCounts.of(perSecondStatistics, 0, fromIndex);
    ErrorRateChangePoint.FailureCounts subsequentCounts =
        ErrorRateChangePoint.FailureCounts.of(
            perSecondStatistics, changePoint.toIndex(), perSecondStatistics.size());
    boolean isFirstFailure = precedingCounts.failureCount() == 0;
    boolean hasEnded =
        perSecondStatistics.size() - changePoint.toIndex() > ONSET_SECONDS
            && subsequentCounts.requestCount() * changePoint.insideCounts().computeErrorRate()
                >= MIN_PREDICTED_FAILURE_COUNT;
    int toIndex = hasEnded ? changePoint.toIndex() : perSecondStatistics.size();
    ErrorRateChangePoint.FailureCounts referenceCounts =
        hasEnded ? changePoint.outsideCounts() : precedingCounts;
    LabelKey originLabel = findOriginLabel(changePoint, perSecondStatistics, isFirstFailure);
    boolean hasTopFailingLabel =
        originLabel == null
            && changePoint.insideCounts().failureCount()
                >= MIN_INSIDE_FAILURE_FACTOR * changePoint.outsideCounts().failureCount();
    return new ErrorOnset(
        new TimeRange(
            perSecondStatistics.epochSeconds()[fromIndex] * 1000,
            (perSecondStatistics.epochSeconds()[toIndex - 1] + 1) * 1000),
        hasEnded,
        isFirstFailure,
        perSecondStatistics.threadCounts()[fromIndex],
        100
            * ErrorRateChangePoint.FailureCounts.of(perSecondStatistics, fromIndex, toIndex)
                .computeErrorRate(),
        referenceCounts.failureCount() == 0 ? 0 : 100 * referenceCounts.computeErrorRate(),
        originLabel == null ? null : originLabel.name(),
        hasTopFailingLabel ? input.findTopFailingLabel() : null);
  }

  /**
   * Returns the label that failed first, or null if no label dominates. With background errors, one
   * failure is not representative, so up to {@code ONSET_SECONDS} seconds are sampled.
   */
  private static @Nullable LabelKey findOriginLabel(
      ErrorRateChangePoint changePoint,
      PerSecondStatistics perSecondStatistics,
      boolean isFirstFailure) {
    List<LabelKey> labels =
        Arrays.stream(
                perSecondStatistics.firstFailedLabels(),
                changePoint.fromIndex(),
                changePoint.toIndex())
            .filter(Objects::nonNull)
            .limit(isFirstFailure ? 1 : ONSET_SECONDS)
            .toList();
    LabelKey mostFrequentLabel =
        Collections.max(
            labels, Comparator.comparingInt(label -> Collections.frequency(labels, label)));
    return Collections.frequency(labels, mostFrequentLabel) >= MIN_ORIGIN_FRACTION * labels.size()
        ? mostFrequentLabel
        : null;
  }
}
