package jtlanalyze.finding.result;

import jtlanalyze.text.NumberFormatter;
import org.jspecify.annotations.Nullable;

/** A high error rate without a change point. */
public record HighErrorRate(double errorPercent, @Nullable TopFailingLabel topFailingLabel)
    implements Finding {

  @Override
  public String getChartName() {
    return "errors-over-time";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    return NumberFormatter.formatPercent(errorPercent)
        + " of "
        + formatter.getSampleNoun()
        + "s failed"
        + (topFailingLabel == null ? "" : ", most often " + topFailingLabel.formatValues())
        + ".";
  }
}
