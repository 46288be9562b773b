package jtlanalyze.filter;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.model.TimeRange;
import jtlanalyze.text.TimeFormatter;
import org.jspecify.annotations.Nullable;

/**
 * One end of a time filter. Bounds that denote the same time are equal, such as 10s and 10000ms.
 */
public final class TimeBound {
  private static final long DAY_MS = 86_400_000;
  private static final double MAX_OFFSET_MS = 1e13;

  /** The reference point of {@code offsetMs}. */
  private enum Anchor {
    TEST_START,
    /** The offset is subtracted. */
    TEST_END,
    EPOCH,
    /** The epoch in the time zone of the analysis. */
    LOCAL_EPOCH,
    /** Midnight, in the time zone of the analysis, on a day of the test. */
    LOCAL_MIDNIGHT
  }

  private final String text;
  private final Anchor anchor;
  private final long offsetMs;

  private TimeBound(String text, Anchor anchor, long offsetMs) {
    this.text = text;
    this.anchor = anchor;
    this.offsetMs = offsetMs;
  }

  /** Parses 2m, -30s, 06:16:30, a date and time, or epoch milliseconds. Returns null if invalid. */
  public static @Nullable TimeBound parse(String text) {
    String offsetText = text.replaceFirst("^[-+]", "");
    BigDecimal offsetMs =
        offsetText.equals("0") ? BigDecimal.ZERO : TimeFormatter.parseDurationMs(offsetText);
    if (offsetMs != null) {
      return offsetMs.doubleValue() > MAX_OFFSET_MS
          ? null
          : new TimeBound(
              text,
              text.startsWith("-") ? Anchor.TEST_END : Anchor.TEST_START,
              offsetMs.longValue());
    }
    if (text.matches("\\d{13}")) {
      return new TimeBound(text, Anchor.EPOCH, Long.parseLong(text));
    }
    try {
      return text.strip().matches("\\d\\d?:.*") ? parseTimeOfDay(text) : parseDateTime(text);
    } catch (DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  /** Returns the time that this bound denotes in a test that covers {@code testRange}. */
  public long resolveEpochMs(TimeRange testRange, ZoneId zone) {
    return switch (anchor) {
      case TEST_START -> testRange.startMs() + offsetMs;
      case TEST_END -> testRange.endMs() - offsetMs;
      case EPOCH -> offsetMs;
      case LOCAL_EPOCH -> toEpochMs(offsetMs, zone);
      case LOCAL_MIDNIGHT -> resolveTimeOfDay(testRange, zone);
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TimeBound bound && anchor == bound.anchor && offsetMs == bound.offsetMs;
  }

  @Override
  public int hashCode() {
    return Objects.hash(anchor, offsetMs);
  }

  /** Returns the text that was parsed. */
  @Override
  public String toString() {
    return text;
  }

  private static TimeBound parseTimeOfDay(String text) {
    LocalTime time = LocalTime.parse(text.strip().replaceFirst("^\\d:", "0$0"));
    return new TimeBound(text, Anchor.LOCAL_MIDNIGHT, time.toNanoOfDay() / 1_000_000);
  }

  private static TimeBound parseDateTime(String text) {
    String isoText = text.strip().replace('/', '-').replaceFirst(" ", "T");
    TemporalAccessor time =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(
            isoText.contains("T") ? isoText : isoText + "T00:00",
            ZonedDateTime::from,
            LocalDateTime::from);
    return time instanceof LocalDateTime localTime
        ? new TimeBound(
            text, Anchor.LOCAL_EPOCH, localTime.toInstant(ZoneOffset.UTC).toEpochMilli())
        : new TimeBound(text, Anchor.EPOCH, Instant.from(time).toEpochMilli());
  }

  /** Selects the day on which the time is nearest to the test, which may span midnight. */
  private long resolveTimeOfDay(TimeRange testRange, ZoneId zone) {
    long firstDay =
        LocalDate.ofInstant(Instant.ofEpochMilli(testRange.startMs()), zone).toEpochDay();
    List<Long> candidatesMs =
        LongStream.rangeClosed(firstDay - 1, firstDay + 2)
            .mapToObj(day -> toEpochMs(day * DAY_MS + offsetMs, zone))
            .toList();
    if (candidatesMs.stream().filter(testRange::contains).count() > 1) {
      throw new UserException(
          "the time "
              + text
              + " occurs on several days of the test. Add the date, as in '"
              + TimeFormatter.formatDateTime(candidatesMs.get(2), zone)
              + "'.");
    }
    return Collections.min(
        candidatesMs,
        Comparator.comparingLong(
            epochMs -> Math.max(testRange.startMs() - epochMs, epochMs - testRange.endMs())));
  }

  private static long toEpochMs(long localEpochMs, ZoneId zone) {
    return Instant.ofEpochMilli(localEpochMs)
        .atZone(ZoneOffset.UTC)
        .withZoneSameLocal(zone)
        .toInstant()
        .toEpochMilli();
  }
}
