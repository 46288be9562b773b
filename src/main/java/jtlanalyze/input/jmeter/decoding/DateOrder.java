package jtlanalyze.input.jmeter.decoding;

import java.time.DateTimeException;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The possible orders of year, month and day in a numeric date. */
public enum DateOrder {
  YEAR_FIRST,
  DAY_FIRST,
  MONTH_FIRST;

  /** Parses the three components in this order. Returns null if they are not a valid date. */
  @Nullable LocalDate parseDate(
      String firstPart, String secondPart, String thirdPart, String separator) {
    return switch (this) {
      case YEAR_FIRST -> createDateOrNull(firstPart, secondPart, thirdPart);
      case DAY_FIRST -> createDateOrNull(thirdPart, secondPart, firstPart);
      // Locales that separate date components with dots put the day before the month.
      case MONTH_FIRST ->
          separator.equals(".") ? null : createDateOrNull(thirdPart, firstPart, secondPart);
    };
  }

  private static @Nullable LocalDate createDateOrNull(String year, String month, String day) {
    if ((year.length() != 2 && year.length() != 4) || day.length() > 2) {
      return null;
    }
    int fullYear = Integer.parseInt(year) + (year.length() == 2 ? 2000 : 0);
    try {
      return LocalDate.of(fullYear, Integer.parseInt(month), Integer.parseInt(day));
    } catch (DateTimeException e) {
      return null;
    }
  }
}
