package jtlanalyze.finding.result;

import java.util.List;
import java.util.stream.Collectors;
import jtlanalyze.diagnosis.attribution.Factor;
import jtlanalyze.diagnosis.attribution.HighRateGroup;
import jtlanalyze.diagnosis.attribution.Means;
import jtlanalyze.diagnosis.attribution.PhaseIncrease;
import jtlanalyze.diagnosis.attribution.RequestGroup;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;

/** The phrases that the findings which name a source have in common. */
final class AttributionText {
  private static final int MAX_LISTED_NAME_COUNT = 3;

  private AttributionText() {}

  /** Formats the column of {@code group} for "differs by". */
  static String formatColumn(RequestGroup group) {
    return TextSanitizer.sanitizeName(group.columnName());
  }

  /** Formats a prepositional phrase that selects the requests of {@code group}. */
  static String formatSelection(RequestGroup group) {
    return switch (group.kind()) {
      case LABEL -> "of " + formatNames(group.valueNames());
      case GENERATOR -> "from " + formatNames(group.valueNames());
      case VARIABLE ->
          "with " + group.valueCount() + " of its " + group.totalValueCount() + " values";
    };
  }

  /** Formats the end of the last sentence about {@code group}, with the option that shows it. */
  static String formatEnding(RequestGroup group) {
    String column = formatColumn(group);
    return formatEnding(group.isEstimate())
        + (group.kind() == Factor.Kind.LABEL
            ? ""
            : " See --by "
                + (column.matches("[\\p{L}\\p{N}_.-]+")
                    ? column
                    : "'" + column.replace("'", "'\\''") + "'")
                + ".");
  }

  static String formatEnding(boolean isEstimate) {
    return isEstimate ? " (estimated from a subsample)." : ".";
  }

  static String formatNames(List<String> names) {
    int unlistedCount = names.size() - MAX_LISTED_NAME_COUNT;
    return names.stream()
            .limit(MAX_LISTED_NAME_COUNT)
            .map(TextSanitizer::quoteValue)
            .collect(Collectors.joining(" and "))
        + (unlistedCount > 0 ? " and " + unlistedCount + " more" : "");
  }

  static String formatMeans(Means meansMs) {
    return formatMs(meansMs.groupMean()) + " against " + formatMs(meansMs.referenceMean());
  }

  static String formatPhase(PhaseIncrease increase) {
    return "the " + increase.phase() + " phase (" + formatMeans(increase.meansMs()) + ")";
  }

  /** Formats the part of the difference of {@code elapsedMs} that is in {@code phase}. */
  static String formatPhaseShare(PhaseIncrease phase, Means elapsedMs) {
    double fraction = phase.meansMs().computeDifference() / elapsedMs.computeDifference();
    return formatShare(100 * Math.min(1, fraction)) + " is in " + formatPhase(phase);
  }

  /**
   * Formats sentences on how often requests did {@code predicateText}, causing {@code eventsNoun}.
   */
  static String formatRates(
      HighRateGroup rateGroup, String predicateText, String eventsNoun, ValueFormatter formatter) {
    RequestGroup group = rateGroup.group();
    return NumberFormatter.formatPercent(100 * rateGroup.rates().groupMean())
        + " of the "
        + formatter.getSampleNoun()
        + "s "
        + formatSelection(group)
        + " "
        + predicateText
        + ", against "
        + NumberFormatter.formatPercent(100 * rateGroup.rates().referenceMean())
        + (group.kind() == Factor.Kind.LABEL ? " of others" : " of others of the same labels")
        + " at the same time. That is "
        + formatShare(rateGroup.percentOfEvents())
        + " of the "
        + eventsNoun
        + ", from "
        + formatShare(group.percentOfRequests())
        + " of the "
        + formatter.getSampleNoun()
        + "s"
        + formatEnding(group);
  }

  static String formatMs(double valueMs) {
    return NumberFormatter.formatSignificant(valueMs) + " ms";
  }

  /** Formats a part of a whole, which is less precise than a rate. */
  static String formatShare(double percent) {
    return NumberFormatter.formatPlain(percent, percent < 1 ? 2 : 0) + "%";
  }
}
