package jtlanalyze.text;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Formats timestamps and durations, and parses durations. */
public final class TimeFormatter {
  private static final Pattern DURATION_COMPONENT_PATTERN =
      Pattern.compile("\\G(\\d{1,12}(?:\\.\\d+)?) *(ms|s|min|m|h|d) *");
  private static final long[] UNIT_DURATIONS_MS = {86_400_000, 3_600_000, 60_000, 1000};
  private static final String[] UNIT_SUFFIXES = {"d", "h", "m", "s"};

  private TimeFormatter() {}

  /** Parses a duration such as 250ms, 1.5s or 1h30m. Returns null if {@code text} is invalid. */
  public static @Nullable BigDecimal parseDurationMs(String text) {
    String lowerCaseText = text.strip().toLowerCase(Locale.ROOT);
    Matcher matcher = DURATION_COMPONENT_PATTERN.matcher(lowerCaseText);
    BigDecimal durationMs = BigDecimal.ZERO;
    int endIndex = 0;
    while (matcher.find()) {
      long unitMs =
          matcher.group(2).equals("ms")
              ? 1
              : UNIT_DURATIONS_MS["dhms".indexOf(matcher.group(2).charAt(0))];
      durationMs =
          durationMs.add(new BigDecimal(matcher.group(1)).multiply(BigDecimal.valueOf(unitMs)));
      endIndex = matcher.end();
    }
    return endIndex > 0 && endIndex == lowerCaseText.length() ? durationMs : null;
  }

  /** Formats {@code durationMs} in its two largest units: 250ms, 3.8s, 2m 5s, 1d 4h. */
  public static String formatDuration(long durationMs) {
    if (durationMs < 1000) {
      return durationMs + "ms";
    }
    if (durationMs < 59_950) {
      return NumberFormatter.formatPlain(durationMs / 1000.0, 1) + "s";
    }
    long roundedMs = (durationMs + 500) / 1000 * 1000;
    int unitIndex = 0;
    while (roundedMs < UNIT_DURATIONS_MS[unitIndex]) {
      unitIndex++;
    }
    long minorUnitCount =
        roundedMs % UNIT_DURATIONS_MS[unitIndex] / UNIT_DURATIONS_MS[unitIndex + 1];
    String majorUnitText =
        NumberFormatter.formatInteger(roundedMs / UNIT_DURATIONS_MS[unitIndex])
            + UNIT_SUFFIXES[unitIndex];
    return minorUnitCount == 0
        ? majorUnitText
        : majorUnitText + " " + minorUnitCount + UNIT_SUFFIXES[unitIndex + 1];
  }

  /** Formats as 2024-10-30 03:56:04. */
  public static String formatDateTime(long epochMs, ZoneId zone) {
    return toLocalDateTime(epochMs, zone).toLocalDate() + " " + formatTimeOfDay(epochMs, zone);
  }

  /**
   * Formats as 2024-10-30 03:56:04 to 04:10:00 UTC. The end date is included only if it differs.
   */
  public static String formatRange(long startMs, long endMs, ZoneId zone) {
    boolean isSameDay =
        toLocalDateTime(startMs, zone)
            .toLocalDate()
            .equals(toLocalDateTime(endMs, zone).toLocalDate());
    return formatDateTime(startMs, zone)
        + " to "
        + (isSameDay ? formatTimeOfDay(endMs, zone) : formatDateTime(endMs, zone))
        + " "
        + formatZoneOffset(endMs, zone);
  }

  /** Formats as 03:56:04. */
  public static String formatTimeOfDay(long epochMs, ZoneId zone) {
    LocalDateTime time = toLocalDateTime(epochMs, zone);
    return formatTwoDigits(time.getHour())
        + ":"
        + formatTwoDigits(time.getMinute())
        + ":"
        + formatTwoDigits(time.getSecond());
  }

  /** Formats the offset of {@code zone} at {@code epochMs}: UTC, UTC+05:30. */
  public static String formatZoneOffset(long epochMs, ZoneId zone) {
    ZoneOffset offset = zone.getRules().getOffset(Instant.ofEpochMilli(epochMs));
    return offset.getTotalSeconds() == 0 ? "UTC" : "UTC" + offset;
  }

  /** Formats as ISO 8601 in UTC. */
  public static String formatIsoInstant(long epochMs) {
    return Instant.ofEpochMilli(epochMs).toString();
  }

  private static LocalDateTime toLocalDateTime(long epochMs, ZoneId zone) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(epochMs), zone);
  }

  private static String formatTwoDigits(int value) {
    return (value < 10 ? "0" : "") + value;
  }
}
