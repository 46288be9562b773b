package jtlanalyze.finding.detector;

import java.util.List;
import jtlanalyze.finding.result.ErrorOnset;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.HighErrorRate;

/** Detects a high error rate for which no onset was found. */
final class HighErrorRateDetector implements FindingDetector {
  private static final double MIN_ERROR_PERCENT = 2;

  @Override
  public List<HighErrorRate> detectFindings(DetectorInput input, List<Finding> earlierFindings) {
    double errorPercent = input.computeErrorPercent();
    return errorPercent >= MIN_ERROR_PERCENT
            && Finding.findFirst(earlierFindings, ErrorOnset.class).isEmpty()
        ? List.of(new HighErrorRate(errorPercent, input.findTopFailingLabel()))
        : List.of();
  }
}
