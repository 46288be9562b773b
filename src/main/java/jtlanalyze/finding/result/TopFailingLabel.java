package jtlanalyze.finding.result;

import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;

/**
 * The label with the most failures: {@code failureCount} of the test's {@code totalFailureCount}.
 */
public record TopFailingLabel(String name, int failureCount, int totalFailureCount) {
  String formatValues() {
    return TextSanitizer.quoteValue(name)
        + " ("
        + NumberFormatter.formatInteger(failureCount)
        + " of "
        + NumberFormatter.formatCount(totalFailureCount, "failure")
        + ")";
  }
}
