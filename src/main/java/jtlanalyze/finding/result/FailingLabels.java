package jtlanalyze.finding.result;

import java.util.List;
import java.util.stream.Collectors;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;

/**
 * The labels with more failures than successes.
 *
 * @param labels in descending order of failure count
 */
public record FailingLabels(List<FailingLabel> labels) implements Finding {
  private static final int MAX_LISTED_LABELS = 3;

  /** A label of which {@code failureCount} of {@code sampleCount} samples failed. */
  public record FailingLabel(String name, int failureCount, int sampleCount) {
    private String formatValues(ValueFormatter formatter) {
      return TextSanitizer.quoteValue(name)
          + " failed in "
          + NumberFormatter.formatInteger(failureCount)
          + " of "
          + NumberFormatter.formatCount(sampleCount, formatter.getSampleNoun());
    }
  }

  @Override
  public String getChartName() {
    return "transactions-per-second";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    int unlistedCount = labels.size() - MAX_LISTED_LABELS;
    return labels.stream()
            .limit(MAX_LISTED_LABELS)
            .map(label -> label.formatValues(formatter))
            .collect(Collectors.joining(", "))
        + (unlistedCount > 0
            ? ", and "
                + NumberFormatter.formatCount(unlistedCount, "more label")
                + " had an error rate above 50%."
            : ".");
  }
}
