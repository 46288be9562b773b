package jtlanalyze.finding.result;

import jtlanalyze.diagnosis.attribution.Attributor;
import jtlanalyze.diagnosis.attribution.HighRateGroup;

/** A generator, or values of a variable, that have most of the response time outliers. */
public record GroupOutliers(HighRateGroup outliers) implements Finding {
  @Override
  public String getChartName() {
    return "response-time-percentiles";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    return "Tail latency differs by "
        + AttributionText.formatColumn(outliers.group())
        + ": "
        + AttributionText.formatRates(
            outliers,
            "took at least " + Attributor.OUTLIER_FACTOR + " times their label's median",
            "outliers",
            formatter);
  }
}
