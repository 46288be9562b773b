package jtlanalyze.metric;

import jtlanalyze.text.NumberFormatter;

/** The unit of a metric, which determines its suffix and display precision. */
public enum MetricUnit {
  COUNT(""),
  PERCENT(""),
  MS(" ms"),
  PER_SECOND("/s"),
  KIB_PER_SECOND(" KiB/s"),
  SCORE("");

  private final String suffix;

  MetricUnit(String suffix) {
    this.suffix = suffix;
  }

  public String formatValue(double value) {
    if (Double.isNaN(value)) {
      return NumberFormatter.MISSING_VALUE;
    }
    return switch (this) {
      case COUNT -> NumberFormatter.formatFixed(value, 0);
      case PERCENT -> NumberFormatter.formatPercent(value);
      case MS ->
          NumberFormatter.formatFixed(value, value == Math.rint(value) || value >= 1000 ? 0 : 1);
      case PER_SECOND, KIB_PER_SECOND ->
          value > 0 && value < 0.1
              ? NumberFormatter.formatSignificant(value)
              : NumberFormatter.formatFixed(value, value >= 1000 ? 0 : 1);
      case SCORE -> NumberFormatter.formatFixed(value, 3);
    };
  }

  /** Formats {@code value} with the unit suffix, for use in messages. */
  public String formatWithSuffix(double value) {
    return Double.isNaN(value) ? NumberFormatter.MISSING_VALUE : formatValue(value) + suffix;
  }

  /** As {@link #formatWithSuffix}, with more decimals. */
  public String formatPreciseWithSuffix(double value) {
    return Double.isNaN(value) || this == COUNT
        ? formatWithSuffix(value)
        : NumberFormatter.formatPlain(value, this == SCORE ? 4 : 3)
            + (this == PERCENT ? "%" : suffix);
  }
}
