package jtlanalyze.input.csv;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtlanalyze.model.SampleField;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/** Parses integers in the decimal, exponent and grouped notations of spreadsheets and scripts. */
public final class LenientIntegerParser {
  private static final Pattern DECIMAL_PATTERN =
      Pattern.compile("[+-]?\\d{1,18}(?:[.,]\\d{1,30})?(?:[eE][+-]?\\d{1,2})?");
  private static final Pattern GROUPED_DIGITS_PATTERN =
      Pattern.compile("[1-9]\\d{0,2}([,.'’ \u00A0\u202F])\\d{3}(\\1\\d{3}){0,4}");

  private LenientIntegerParser() {}

  /** Parses {@code text} such as 12.0, 12,00, 1.2E+3 or 1,234,567. Returns null if not numeric. */
  public static @Nullable BigDecimal parseDecimal(SampleField column, String text) {
    Matcher groupedMatcher = GROUPED_DIGITS_PATTERN.matcher(text);
    if (groupedMatcher.matches()) {
      String separator = groupedMatcher.group(1);
      if (groupedMatcher.group(2) == null && (separator.equals(".") || separator.equals(","))) {
        throw InvalidFieldException.createAmbiguous(
            column
                + " is "
                + TextSanitizer.quoteValue(text)
                + ", which could be "
                + text.replace(separator, "")
                + " or a decimal. Save the file again without thousands separators or decimals.");
      }
      return new BigDecimal(text.replace(separator, ""));
    }
    return DECIMAL_PATTERN.matcher(text).matches() ? new BigDecimal(text.replace(',', '.')) : null;
  }

  public static long parseInteger(SampleField column, ByteSlice slice) {
    // Fast path for the most common notation, 12.0, which a file uses in all fields or in none.
    if (slice.length() > 2
        && slice.bytes[slice.endOffset - 2] == '.'
        && slice.bytes[slice.endOffset - 1] == '0') {
      long integerPart =
          new ByteSlice().set(slice.bytes, slice.startOffset, slice.endOffset - 2).parseDigits();
      if (integerPart >= 0) {
        return integerPart;
      }
    }
    String text = slice.decodeTextLeniently();
    BigDecimal number = parseDecimal(column, text);
    if (number == null
        || number.stripTrailingZeros().scale() > 0
        || number.abs().doubleValue() >= 1e18) {
      throw InvalidFieldException.createMalformed(column, text, "an integer");
    }
    return number.longValue();
  }
}
