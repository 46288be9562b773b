package jtlanalyze.text;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Locale-independent number formatting for display and for data files. */
public final class NumberFormatter {
  /** The placeholder for an undefined value. */
  public static final String MISSING_VALUE = "-";

  private static final long[] POWERS_OF_TEN = {1, 10, 100, 1_000, 10_000, 100_000, 1_000_000};

  private static final double MAX_EXACT_INTEGER = 0x1p53;

  private NumberFormatter() {}

  /** Formats with digit grouping: 1,234,567. */
  public static String formatInteger(long value) {
    return formatFixed((double) value, 0);
  }

  /** Formats with digit grouping and exactly {@code decimalCount} decimals: 1,234.50. */
  public static String formatFixed(double value, int decimalCount) {
    if (!Double.isFinite(value)) {
      return MISSING_VALUE;
    }
    StringBuilder text = new StringBuilder(24);
    appendDigits(text, value, decimalCount);
    int firstDigitIndex = text.charAt(0) == '-' ? 1 : 0;
    int decimalPointIndex = decimalCount == 0 ? text.length() : text.length() - decimalCount - 1;
    for (int separatorIndex = decimalPointIndex - 3;
        separatorIndex > firstDigitIndex;
        separatorIndex -= 3) {
      text.insert(separatorIndex, ',');
    }
    return text.toString();
  }

  /** Formats without grouping, with at most {@code decimalCount} decimals, for parsers: 1234.5. */
  public static String formatPlain(double value, int decimalCount) {
    return appendPlain(new StringBuilder(24), value, decimalCount).toString();
  }

  /** Appends the result of {@link #formatPlain} to {@code text}. Performance-critical. */
  public static StringBuilder appendPlain(StringBuilder text, double value, int decimalCount) {
    if (Math.abs(value) < MAX_EXACT_INTEGER && value == (double) (long) value) {
      return text.append((long) value);
    }
    appendDigits(text, value, decimalCount);
    if (decimalCount > 0) {
      int endIndex = text.length();
      while (text.charAt(endIndex - 1) == '0') {
        endIndex--;
      }
      text.setLength(text.charAt(endIndex - 1) == '.' ? endIndex - 1 : endIndex);
    }
    return text;
  }

  /**
   * Formats to about three significant digits, keeping all integer digits: 0.0123, 12.3, 12,345.
   */
  public static String formatSignificant(double value) {
    double magnitude = Math.abs(value);
    if (magnitude >= 99.95 || !Double.isFinite(value)) {
      return formatFixed(value, 0);
    }
    int decimalCount =
        magnitude == 0 ? 0 : Math.min(6, 2 - (int) Math.floor(Math.log10(magnitude)));
    return formatPlain(value, decimalCount);
  }

  /** Formats with two decimals and "%". Values between 0 and 100 never round to either bound. */
  public static String formatPercent(double percent) {
    if (Double.isNaN(percent)) {
      return MISSING_VALUE;
    }
    if (percent > 0 && percent < 0.005) {
      return "<0.01%";
    }
    return percent < 100 && percent >= 99.995 ? ">99.99%" : formatFixed(percent, 2) + "%";
  }

  /** Formats {@code count} with {@code noun}, pluralized: "1 row", "2 rows". */
  public static String formatCount(long count, String noun) {
    return formatInteger(count) + " " + noun + (count == 1 ? "" : "s");
  }

  private static void appendDigits(StringBuilder text, double value, int decimalCount) {
    long scale = POWERS_OF_TEN[decimalCount];
    double scaledMagnitude = Math.abs(value) * (double) scale;
    if (scaledMagnitude >= 1e18) {
      text.append(
          BigDecimal.valueOf(value).setScale(decimalCount, RoundingMode.HALF_UP).toPlainString());
      return;
    }
    long roundedMagnitude = Math.round(scaledMagnitude);
    if (value < 0 && roundedMagnitude != 0) {
      text.append('-');
    }
    long integerPart = roundedMagnitude / scale;
    text.append(integerPart);
    if (decimalCount > 0) {
      // Adding the scale preserves the fraction's leading zeros; the point replaces its digit 1.
      int pointIndex = text.length();
      text.append((int) (roundedMagnitude - integerPart * scale + scale))
          .setCharAt(pointIndex, '.');
    }
  }
}
