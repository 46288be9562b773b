package jtlanalyze.input.jmeter.decoding;

import java.math.BigDecimal;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.csv.ByteSliceCache;
import jtlanalyze.input.csv.InvalidFieldException;
import jtlanalyze.input.csv.LenientIntegerParser;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleField;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/** Parses numeric and formatted timestamps. Not thread-safe. */
final class TimestampParser {
  /** The start of the year 2200. Timestamps at or after it are treated as missing. */
  private static final long MAX_EPOCH_MS = 7_258_118_400_000L;

  private static final int MAX_DATE_BYTES = 64;
  private static final String EXPECTED_VALUE_DESCRIPTION =
      "a time; for another date format, specify --timestamp-format";

  private final TimestampFormat format;
  private final long minEpochMs;
  private final ZoneId zone;
  private final @Nullable SimpleDateFormat dateFormat;
  private final boolean parsesMillisSeparately;
  private final byte[] secondBuffer = new byte[MAX_DATE_BYTES];
  private final ByteSlice scratchSlice = new ByteSlice();
  private final ByteSliceCache<Long> secondCache =
      new ByteSliceCache<>(slice -> parseText(slice.decodeTextLeniently()));

  TimestampParser(TimestampFormat format, ZoneId zone) {
    this.format = format;
    this.zone = zone;
    // In a file of 13-digit timestamps, a shorter one is missing its leading digits.
    minEpochMs = format.isEpochMs() ? 1_000_000_000_000L : 1;
    String configuredPattern = format.pattern();
    if (configuredPattern == null) {
      dateFormat = null;
      parsesMillisSeparately = true;
    } else {
      dateFormat = new SimpleDateFormat(configuredPattern, Locale.ENGLISH);
      dateFormat.setLenient(false);
      dateFormat.setTimeZone(TimeZone.getTimeZone(zone));
      parsesMillisSeparately =
          configuredPattern.contains(".SSS") || configuredPattern.contains(",SSS");
    }
  }

  /** Returns the row's timestamp in epoch milliseconds, or {@link Sample#NO_TIMESTAMP}. */
  long parseEpochMs(SampleFieldAccessor fields) {
    if (!format.isUsable() || !fields.hasField(SampleField.TIME_STAMP)) {
      return Sample.NO_TIMESTAMP;
    }
    ByteSlice timestamp = fields.getField(SampleField.TIME_STAMP);
    long numericValue = dateFormat == null ? timestamp.parseDigits() : -1;
    long epochMs =
        numericValue < 0
            ? parseFormattedTimestamp(timestamp)
            : format.isEpochMs() ? numericValue : scaleToMillis(numericValue);
    return isPlausible(epochMs) ? epochMs : Sample.NO_TIMESTAMP;
  }

  /** Returns whether a timestamp that consists of digits is in epoch milliseconds. */
  boolean isEpochMs() {
    return format.isUsable() && format.isEpochMs() && dateFormat == null;
  }

  /** Treats a range of {@code timesMs} as {@link #parseEpochMs} treats one value. */
  void replaceImplausibleTimestamps(long[] timesMs, int fromIndex, int toIndex) {
    for (int i = fromIndex; i < toIndex; i++) {
      if (!isPlausible(timesMs[i])) {
        timesMs[i] = Sample.NO_TIMESTAMP;
      }
    }
  }

  private boolean isPlausible(long epochMs) {
    return epochMs >= minEpochMs && epochMs < MAX_EPOCH_MS;
  }

  /**
   * Converts epoch seconds or microseconds, as other tools write, to milliseconds. The unit is
   * detected from the magnitude of {@code numericValue}.
   */
  private static long scaleToMillis(long numericValue) {
    if (numericValue >= 1_000_000_000L && numericValue < MAX_EPOCH_MS / 1000) {
      return numericValue * 1000;
    }
    return numericValue >= 1_000_000_000_000_000L && numericValue < MAX_EPOCH_MS * 1000
        ? numericValue / 1000
        : numericValue;
  }

  /** Date parsing is slow, so each distinct second is cached and the milliseconds are added. */
  private long parseFormattedTimestamp(ByteSlice timestamp) {
    int millisOffset =
        parsesMillisSeparately && timestamp.length() <= MAX_DATE_BYTES
            ? findMillisOffset(timestamp)
            : -1;
    if (millisOffset < 0) {
      return secondCache.get(timestamp);
    }
    long millisOfSecond =
        scratchSlice.set(timestamp.bytes, millisOffset, millisOffset + 3).parseDigits();
    System.arraycopy(timestamp.bytes, timestamp.startOffset, secondBuffer, 0, timestamp.length());
    Arrays.fill(
        secondBuffer,
        millisOffset - timestamp.startOffset,
        millisOffset - timestamp.startOffset + 3,
        (byte) '0');
    try {
      long secondStartMs = secondCache.get(scratchSlice.set(secondBuffer, 0, timestamp.length()));
      return secondStartMs == Sample.NO_TIMESTAMP ? secondStartMs : secondStartMs + millisOfSecond;
    } catch (InvalidFieldException e) {
      // Parse the original text so that the exception reports the unmodified value.
      return parseText(timestamp.decodeTextLeniently());
    }
  }

  /** Returns the offset of the three millisecond digits in ":ss.SSS", or -1. */
  private static int findMillisOffset(ByteSlice timestamp) {
    byte[] bytes = timestamp.bytes;
    for (int offset = timestamp.endOffset - 4; offset >= timestamp.startOffset + 3; offset--) {
      if ((bytes[offset] == '.' || bytes[offset] == ',') && bytes[offset - 3] == ':') {
        int endOffset = offset + 1;
        while (endOffset < timestamp.endOffset
            && bytes[endOffset] >= '0'
            && bytes[endOffset] <= '9') {
          endOffset++;
        }
        return endOffset == offset + 4 ? offset + 1 : -1;
      }
    }
    return -1;
  }

  private long parseText(String text) {
    if (text.equals("0")) {
      return Sample.NO_TIMESTAMP;
    }
    if (dateFormat != null) {
      ParsePosition position = new ParsePosition(0);
      Date date = dateFormat.parse(text, position);
      if (date == null || position.getIndex() < text.length()) {
        throw InvalidFieldException.createMalformed(
            SampleField.TIME_STAMP, text, "a time in the form of --timestamp-format");
      }
      return date.toInstant().toEpochMilli();
    }
    UnresolvedDateTime date = UnresolvedDateTime.parse(text);
    return date != null ? resolveDateTime(date, text) : parseNumericTimestamp(text);
  }

  private static long parseNumericTimestamp(String text) {
    BigDecimal numericValue = LenientIntegerParser.parseDecimal(SampleField.TIME_STAMP, text);
    if (numericValue == null || numericValue.abs().doubleValue() >= 1e18) {
      throw InvalidFieldException.createMalformed(
          SampleField.TIME_STAMP, text, EXPECTED_VALUE_DESCRIPTION);
    }
    long epochMs = scaleToMillis(numericValue.longValue());
    return epochMs > numericValue.longValue()
        ? numericValue.movePointRight(3).longValue()
        : epochMs;
  }

  private long resolveDateTime(UnresolvedDateTime dateTime, String text) {
    LocalDate resolvedDate = null;
    for (DateOrder order : format.dateOrders()) {
      LocalDate date = dateTime.resolveDate(order);
      if (resolvedDate != null && date != null && !date.equals(resolvedDate)) {
        throw InvalidFieldException.createAmbiguous(
            "the date in "
                + TextSanitizer.quoteValue(text)
                + " could be "
                + resolvedDate
                + " or "
                + date
                + ". Specify the format, as in --timestamp-format 'dd/MM/yyyy HH:mm:ss.SSS'.");
      }
      resolvedDate = date == null ? resolvedDate : date;
    }
    if (resolvedDate == null) {
      throw InvalidFieldException.createMalformed(
          SampleField.TIME_STAMP, text, EXPECTED_VALUE_DESCRIPTION);
    }
    try {
      return dateTime.toEpochMs(resolvedDate, zone);
    } catch (DateTimeException e) {
      throw InvalidFieldException.createMalformed(SampleField.TIME_STAMP, text, "a time of day");
    }
  }
}
