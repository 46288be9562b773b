package jtlanalyze.input.jmeter.decoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.csv.InvalidFieldException;
import jtlanalyze.input.csv.LenientIntegerParser;
import jtlanalyze.model.SampleField;
import org.jspecify.annotations.Nullable;

/** Parses durations, which other tools write with a fraction, to milliseconds. Not thread-safe. */
final class DurationParser {
  private static final List<SampleField> DURATION_COLUMNS =
      List.of(SampleField.ELAPSED, SampleField.LATENCY, SampleField.CONNECT);

  /** Matches a decimal; the lookahead excludes one that could have a thousands separator. */
  private static final Pattern UNAMBIGUOUS_DECIMAL_PATTERN =
      Pattern.compile("(?![1-9]\\d{0,2}[.,]\\d{3}$)\\d+([.,])\\d+");

  private static final int DIGIT_GROUP_LENGTH = 3;

  private final PrefixValues prefixValues;
  private final ByteSlice partSlice = new ByteSlice();
  private @Nullable Set<Character> decimalSeparators;

  DurationParser(PrefixValues prefixValues) {
    this.prefixValues = prefixValues;
  }

  /** Parses a field that is not plain digits, rounding half up. The result may be negative. */
  long parseMillis(SampleField column, ByteSlice slice) {
    byte[] bytes = slice.bytes;
    int offset = slice.startOffset;
    while (offset < slice.endOffset && bytes[offset] != '.' && bytes[offset] != ',') {
      offset++;
    }
    // Fast path, because a file that has fractions has them in every row.
    if (offset < slice.endOffset) {
      long integerPart = partSlice.set(bytes, slice.startOffset, offset).parseDigits();
      if (integerPart >= 0
          && partSlice.set(bytes, offset + 1, slice.endOffset).parseDigits() >= 0
          && (partSlice.length() != DIGIT_GROUP_LENGTH || isDecimalSeparator(bytes[offset]))) {
        return integerPart + (bytes[offset + 1] >= '5' ? 1 : 0);
      }
    }
    String text = slice.decodeTextLeniently();
    byte[] trimmedBytes = text.getBytes(UTF_8);
    if (trimmedBytes.length < slice.length()) {
      return parseMillis(column, new ByteSlice().set(trimmedBytes, 0, trimmedBytes.length));
    }
    BigDecimal number = LenientIntegerParser.parseDecimal(column, text);
    if (number == null || number.abs().doubleValue() >= 1e18) {
      throw InvalidFieldException.createMalformed(column, text, "a number");
    }
    return number.setScale(0, RoundingMode.HALF_UP).longValue();
  }

  private boolean isDecimalSeparator(byte separator) {
    if (decimalSeparators == null) {
      decimalSeparators =
          DURATION_COLUMNS.stream()
              .flatMap(column -> prefixValues.readValues(column).stream())
              .map(UNAMBIGUOUS_DECIMAL_PATTERN::matcher)
              .filter(Matcher::matches)
              .map(matcher -> matcher.group(1).charAt(0))
              .collect(Collectors.toSet());
    }
    return decimalSeparators.contains((char) separator);
  }
}
