package jtlanalyze.input.metrics;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number as a dashboard or spreadsheet displays it, such as 45.2%, 1.2 GiB or 1.234,5.
 *
 * @param number the digits with their sign, separators and exponent
 * @param factor converts {@code number} to {@code baseUnit}
 * @param baseUnit the unit without a magnitude prefix, "ms" for a duration, or empty
 */
record Quantity(String number, double factor, String baseUnit) {
  /** Neither "." nor ",": the number has no decimal separator, or is ambiguous. */
  static final char UNKNOWN_SEPARATOR = ' ';

  private static final int MAX_LENGTH = 64;
  private static final Set<String> MISSING_VALUES =
      Set.of(
          "",
          "-",
          "--",
          "null",
          "\\n",
          "none",
          "undefined",
          "no data",
          "na",
          "n/a",
          "#n/a",
          "[n/a]",
          "nan",
          "-nan",
          "inf",
          "+inf",
          "-inf",
          "infinity",
          "-infinity",
          "∞",
          "-∞");
  private static final Pattern QUANTITY_PATTERN =
      Pattern.compile(
          "([+-]?(?:\\d+(?:[.,]\\d+)*\\.?|[.,]\\d+)(?:[eE][+-]?\\d{1,3})?)(\\h*)([\\p{L}%°/][\\p{L}%°/ ]*)?");
  private static final Pattern GROUPING_SPACE_PATTERN =
      Pattern.compile("(?<=\\d)[\\h'’](?=\\d{3}(?!\\d))");
  private static final Pattern AMBIGUOUS_PATTERN = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern GROUPED_PATTERN =
      Pattern.compile("[+-]?[1-9]\\d{0,2}([.,])(?:\\d{2,3}\\1)*\\d{3}(?:(?!\\1)[.,]\\d+)?");
  private static final Pattern DATA_UNIT_PATTERN =
      Pattern.compile("([kKMGTP]?)(i?)([Bb])(/s|ps|it/s)?");
  private static final Pattern COUNT_UNIT_PATTERN =
      Pattern.compile("(Mil|Bil|Tri|[kKMGT])(?: (.+))?");
  private static final Map<String, Double> COUNT_FACTORS =
      Map.of(
          "k", 1e3, "K", 1e3, "M", 1e6, "Mil", 1e6, "G", 1e9, "Bil", 1e9, "T", 1e12, "Tri", 1e12);
  private static final Map<String, Double> DURATIONS_MS =
      Map.of(
          "ns", 1e-6, "µs", 1e-3, "μs", 1e-3, "us", 1e-3, "ms", 1.0, "s", 1e3, "min", 6e4, "hour",
          36e5, "day", 864e5, "week", 6048e5);

  static boolean isMissing(String text) {
    return MISSING_VALUES.contains(text.toLowerCase(Locale.ROOT));
  }

  /** Returns null if {@code text} is not a number with an optional unit. */
  static @Nullable Quantity parse(String text) {
    if (text.length() > MAX_LENGTH) {
      return null;
    }
    if (isPlainNumber(text)) {
      return new Quantity(text, 1, "");
    }
    Matcher matcher =
        QUANTITY_PATTERN.matcher(
            GROUPING_SPACE_PATTERN.matcher(text.replace('−', '-')).replaceAll(""));
    if (!matcher.matches()) {
      return null;
    }
    String number = matcher.group(1);
    if (countSeparators(number) > 1 && !GROUPED_PATTERN.matcher(number).matches()) {
      return null;
    }
    return matcher.group(3) == null
        ? new Quantity(number, 1, "")
        : applyUnit(number, matcher.group(3), !matcher.group(2).isEmpty());
  }

  /** Fast path for digits with at most one decimal point. */
  private static boolean isPlainNumber(String text) {
    int pointIndex = text.indexOf('.', 1);
    for (int i = 0; i < text.length(); i++) {
      if (i != pointIndex && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  private static @Nullable Quantity applyUnit(String number, String unit, boolean isAfterSpace) {
    Double durationMs = DURATIONS_MS.get(unit.replaceFirst("(?<=min|hour|day|week)s$", ""));
    if (durationMs != null) {
      return new Quantity(number, durationMs, "ms");
    }
    Matcher dataMatcher = DATA_UNIT_PATTERN.matcher(unit);
    if (dataMatcher.matches()) {
      String prefix = dataMatcher.group(1).toUpperCase(Locale.ROOT);
      int exponent = prefix.isEmpty() ? 0 : "KMGTP".indexOf(prefix) + 1;
      return new Quantity(
          number,
          Math.pow(dataMatcher.group(2).isEmpty() ? 1000 : 1024, exponent),
          dataMatcher.group(3) + (dataMatcher.group(4) == null ? "" : "/s"));
    }
    Matcher countMatcher = COUNT_UNIT_PATTERN.matcher(unit);
    if (countMatcher.matches()) {
      String baseUnit = countMatcher.group(2);
      return new Quantity(
          number,
          COUNT_FACTORS.getOrDefault(countMatcher.group(1), 1.0),
          baseUnit == null ? "" : baseUnit);
    }
    // Text such as 5xx is the name of a series.
    return isAfterSpace || !Character.isLetter(unit.charAt(0))
        ? new Quantity(number, 1, unit)
        : null;
  }

  private static int countSeparators(String number) {
    int count = 0;
    for (int i = 0; i < number.length(); i++) {
      count += number.charAt(i) == '.' || number.charAt(i) == ',' ? 1 : 0;
    }
    return count;
  }

  /** Returns whether the only separator, as in 1,234, may separate decimals or thousands. */
  boolean isAmbiguous() {
    return number.length() - findLastSeparatorIndex() == 4
        && AMBIGUOUS_PATTERN.matcher(number).matches();
  }

  /** Returns the decimal separator that the notation of {@code number} implies. */
  char inferDecimalSeparator() {
    int index = findLastSeparatorIndex();
    if (index < 0 || isAmbiguous()) {
      return UNKNOWN_SEPARATOR;
    }
    char separator = number.charAt(index);
    boolean isRepeated = number.indexOf(separator) < index;
    return isRepeated == (separator == '.') ? ',' : '.';
  }

  /** Returns the value in {@code baseUnit}; {@code decimalSeparator} resolves an ambiguity. */
  double computeValue(char decimalSeparator) {
    char separator = isAmbiguous() ? decimalSeparator : inferDecimalSeparator();
    String plainNumber =
        separator == ',' ? number.replace(".", "").replace(',', '.') : number.replace(",", "");
    // Decimal arithmetic: in doubles, 1.1 s is 1100.0000000000002 ms and fails the gate max<=1100.
    return factor == 1
        ? NumberInput.parseDouble(plainNumber, /* useFastParser= */ true)
        : new BigDecimal(plainNumber).multiply(BigDecimal.valueOf(factor)).doubleValue();
  }

  private int findLastSeparatorIndex() {
    int index = number.length() - 1;
    while (index >= 0 && number.charAt(index) != '.' && number.charAt(index) != ',') {
      index--;
    }
    return index;
  }
}
