package jtlanalyze.cli;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import jtlanalyze.cli.config.InvalidOptionException;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.filter.LabelFilter;
import jtlanalyze.stats.Percentile;
import jtlanalyze.text.TimeFormatter;
import org.jspecify.annotations.Nullable;

/** Parses option values. An invalid value throws an exception that states the expected format. */
final class OptionConverters {
  private OptionConverters() {}

  static long parseDurationMs(String option, String text) {
    BigDecimal durationMs =
        text.strip().equals("0") ? BigDecimal.ZERO : TimeFormatter.parseDurationMs(text);
    if (durationMs == null
        || durationMs.doubleValue() > 1e13
        || (durationMs.signum() > 0 && durationMs.longValue() == 0)) {
      throw createInvalidValueException(
          option, text, "a duration with a unit, such as 500ms, 10s or 5m");
    }
    return durationMs.longValue();
  }

  /** Parses a duration that must be a positive multiple of 1 s, and returns it in milliseconds. */
  static long parseWholeSecondsAsMs(String option, String text) {
    long durationMs = parseDurationMs(option, text);
    if (durationMs == 0 || durationMs % 1000 != 0) {
      throw createInvalidValueException(option, text, "a whole number of seconds, 1s or more");
    }
    return durationMs;
  }

  static Pattern compilePattern(String option, String text) {
    try {
      return LabelFilter.compilePattern(text);
    } catch (PatternSyntaxException e) {
      throw createInvalidValueException(
          option, text, "a regular expression (" + e.getDescription() + ")");
    }
  }

  static Percentile parsePercentile(String option, String text) {
    Percentile percentile = Percentile.parse(text);
    if (percentile == null) {
      throw createInvalidValueException(
          option, text, "a percentile above 0 and up to 100, such as 99.9 or floor99");
    }
    return percentile;
  }

  static ZoneId parseZone(@Nullable String text) {
    try {
      return text == null ? ZoneId.systemDefault() : ZoneId.of(text);
    } catch (DateTimeException e) {
      throw createInvalidValueException(
          "--zone", String.valueOf(text), "a time zone such as UTC, +05:30 or Europe/Berlin");
    }
  }

  /** Reads a user-supplied UTF-8 file, such as a gate rule file. */
  static String readText(Path file) {
    try {
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new UserException(file + " is not UTF-8 text. Save it as UTF-8.");
    } catch (IOException e) {
      throw new UserException("cannot read " + file, e);
    }
  }

  static UserException createInvalidValueException(String option, String text, String expected) {
    return new InvalidOptionException(option, text, expected);
  }
}
