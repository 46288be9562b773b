package jtlanalyze.input.jmeter.decoding;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A numeric date and time whose order of day, month and year is not yet resolved. */
final class UnresolvedDateTime {
  private static final Pattern DATE_TIME_PATTERN =
      Pattern.compile(
          "(\\d{1,4})([-/.])(\\d{1,2})\\2(\\d{1,4})(?:[T_]|,? +)"
              + "(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,:](\\d{1,9}))?)?"
              + "(?:\\h*([AP])M)? *(Z|UTC|GMT|(?:UTC|GMT)?[+-]\\d\\d(?::?\\d\\d)?)?",
          Pattern.CASE_INSENSITIVE);

  private final Matcher matcher;

  private UnresolvedDateTime(Matcher matcher) {
    this.matcher = matcher;
  }

  static @Nullable UnresolvedDateTime parse(String text) {
    Matcher matcher = DATE_TIME_PATTERN.matcher(text);
    return matcher.matches() ? new UnresolvedDateTime(matcher) : null;
  }

  boolean hasSeconds() {
    return matcher.group(7) != null;
  }

  @Nullable LocalDate resolveDate(DateOrder order) {
    return order.parseDate(matcher.group(1), matcher.group(3), matcher.group(4), matcher.group(2));
  }

  /** Returns epoch milliseconds. Throws {@link DateTimeException} for an invalid time of day. */
  long toEpochMs(LocalDate date, ZoneId defaultZone) {
    int hour = Integer.parseInt(matcher.group(5));
    if (matcher.group(9) != null) {
      hour = hour % 12 + (matcher.group(9).equalsIgnoreCase("P") ? 12 : 0);
    }
    int second = Integer.parseInt(requireNonNullElse(matcher.group(7), "0"));
    int millisOfSecond =
        Integer.parseInt((requireNonNullElse(matcher.group(8), "") + "000").substring(0, 3));
    ZoneId zone =
        matcher.group(10) == null
            ? defaultZone
            : ZoneId.of(matcher.group(10).toUpperCase(Locale.ROOT));
    LocalTime time = LocalTime.of(hour, Integer.parseInt(matcher.group(6)), second);
    return ZonedDateTime.of(date, time, zone).toEpochSecond() * 1000 + millisOfSecond;
  }
}
