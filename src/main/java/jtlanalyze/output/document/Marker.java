package jtlanalyze.output.document;

import static java.util.stream.Collectors.joining;

import java.util.Set;

/** An annotation of a table cell. A legend lists markers in declaration order. */
public enum Marker {
  TRANSACTION(" ", "[tx]", "a transaction, excluded from the totals"),
  TRUNCATED_TRANSACTION(
      " ",
      "[truncated tx]",
      "a transaction truncated by the end of the test, excluded from the net total"),
  SUB_RESULT(" ", "[sub]", "a sub-result, excluded from the net total"),
  EQUALS_MAX("", "*", "too few samples for this percentile to differ from the maximum");

  private final String separator;
  private final String symbol;
  private final String description;

  Marker(String separator, String symbol, String description) {
    this.separator = separator;
    this.symbol = symbol;
    this.description = description;
  }

  /** Returns the text between a cell's text and the symbol. */
  public String getSeparator() {
    return separator;
  }

  public String getSymbol() {
    return symbol;
  }

  /** Formats the legend of {@code markers}; returns an empty string if there are none. */
  static String formatLegend(Set<Marker> markers) {
    return markers.stream()
        .sorted()
        .map(marker -> marker.symbol + " " + marker.description)
        .collect(joining("; "));
  }
}
