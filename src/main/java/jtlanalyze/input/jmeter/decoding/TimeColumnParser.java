package jtlanalyze.input.jmeter.decoding;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses the time column of a file that JMeter did not write: a numeric date, or epoch seconds,
 * milliseconds, microseconds or nanoseconds. Not thread-safe.
 */
public final class TimeColumnParser {
  /** Ten digits of seconds cover the years 2001 to 2096. Fewer digits were rounded. */
  private static final Pattern EPOCH_PATTERN =
      Pattern.compile(
          "[1-3]\\d{9}(?:\\d{3}){0,3}(?:[.,]\\d{1,9})?|[1-3][.,]\\d{7,18}[eE]\\+?(?:0?9|12)");

  private final ZoneId zone;
  private final Set<DateOrder> dateOrders;

  /** {@code zone} applies to dates that specify none. */
  public TimeColumnParser(ZoneId zone, boolean isMonthFirst) {
    this.zone = zone;
    dateOrders = isMonthFirst ? EnumSet.of(DateOrder.MONTH_FIRST) : EnumSet.allOf(DateOrder.class);
  }

  public static boolean isDate(String text) {
    return UnresolvedDateTime.parse(text) != null;
  }

  public static boolean isEpochTime(String text) {
    return EPOCH_PATTERN.matcher(text).matches();
  }

  /** Excludes the orders of day, month and year in which {@code text} is not a valid date. */
  public void narrowDateOrders(String text) {
    UnresolvedDateTime dateTime = dateOrders.size() > 1 ? UnresolvedDateTime.parse(text) : null;
    if (dateTime != null
        && dateOrders.stream().anyMatch(order -> dateTime.resolveDate(order) != null)) {
      dateOrders.removeIf(order -> dateTime.resolveDate(order) == null);
    }
  }

  /**
   * Returns epoch milliseconds.
   *
   * @throws DateTimeException with a predicate for {@code text}, if it is invalid or ambiguous
   */
  public long parseEpochMs(String text) {
    if (isEpochTime(text)) {
      BigDecimal number = new BigDecimal(text.replace(',', '.'));
      int integerDigitCount = number.precision() - number.scale();
      return number.movePointRight(13 - integerDigitCount).longValue();
    }
    UnresolvedDateTime dateTime = UnresolvedDateTime.parse(text);
    LocalDate date = dateTime == null ? null : resolveDate(dateTime);
    if (dateTime == null || date == null) {
      throw new DateTimeException(
          "is not a time. Use epoch seconds or milliseconds, or the form 2024-10-30 14:05:00.");
    }
    try {
      return dateTime.toEpochMs(date, zone);
    } catch (DateTimeException e) {
      throw new DateTimeException("has an invalid time of day or UTC offset.", e);
    }
  }

  private @Nullable LocalDate resolveDate(UnresolvedDateTime dateTime) {
    LocalDate resolvedDate = null;
    for (DateOrder order : dateOrders) {
      LocalDate date = dateTime.resolveDate(order);
      if (resolvedDate != null && date != null && !date.equals(resolvedDate)) {
        throw new DateTimeException(
            "could be "
                + resolvedDate
                + " or "
                + date
                + ". Export the dates in that form, or as epoch seconds.");
      }
      resolvedDate = date == null ? resolvedDate : date;
    }
    return resolvedDate;
  }
}
