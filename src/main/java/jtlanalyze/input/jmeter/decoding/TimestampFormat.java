package jtlanalyze.input.jmeter.decoding;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import jtlanalyze.input.InputWarning;
import jtlanalyze.input.ReadContext;
import jtlanalyze.input.ReadOptions;
import org.jspecify.annotations.Nullable;

/**
 * The timestamp format detected from a file's first rows.
 *
 * @param isUsable false if timestamps must be ignored
 * @param isEpochMs whether timestamps are epoch milliseconds; disables per-value unit detection
 * @param dateOrders the orders of day, month and year that are consistent with the sampled dates
 * @param pattern the user-specified date pattern, or null
 */
public record TimestampFormat(
    boolean isUsable, boolean isEpochMs, Set<DateOrder> dateOrders, @Nullable String pattern) {
  public static final TimestampFormat ANY =
      new TimestampFormat(true, false, EnumSet.allOf(DateOrder.class), null);
  public static final TimestampFormat NONE =
      new TimestampFormat(false, false, EnumSet.allOf(DateOrder.class), null);

  /** Matches a timestamp rounded by a spreadsheet, such as 1.73026E+12 or 56:04.0. */
  private static final Pattern ROUNDED_PATTERN =
      Pattern.compile("\\d([.,]\\d{1,8})?[eE]\\+?12|\\d\\d:\\d\\d[.,]\\d");

  /** Matches a value such as 1.73026E+12 after it is saved again as an integer. */
  private static final Pattern EXPANDED_ROUNDED_PATTERN = Pattern.compile("\\d{6}0{7}");

  private static final Pattern EPOCH_MS_PATTERN = Pattern.compile("\\d{13}");

  private static final int MIN_ROWS_FOR_ROUNDING_DETECTION = 20;

  public static TimestampFormat detectFormat(
      List<String> timestamps, ReadOptions options, ReadContext context) {
    String configuredPattern = options.timestampFormat();
    if ("none".equals(configuredPattern)) {
      return NONE;
    }
    if (configuredPattern != null) {
      return new TimestampFormat(true, false, ANY.dateOrders, configuredPattern);
    }
    List<String> nonZeroTimestamps =
        timestamps.stream().filter(timestamp -> !timestamp.equals("0")).toList();
    if (nonZeroTimestamps.isEmpty()) {
      return ANY;
    }
    if (hasOnlyRoundedTimestamps(nonZeroTimestamps)) {
      context.addWarning(
          new InputWarning.RoundedTimestamps(context.getFileName(), nonZeroTimestamps.get(0)));
      return NONE;
    }
    long epochMsCount =
        nonZeroTimestamps.stream()
            .filter(timestamp -> EPOCH_MS_PATTERN.matcher(timestamp).matches())
            .count();
    return new TimestampFormat(
        true,
        epochMsCount * 2 > nonZeroTimestamps.size(),
        inferDateOrders(nonZeroTimestamps),
        null);
  }

  private static boolean hasOnlyRoundedTimestamps(List<String> timestamps) {
    for (String timestamp : timestamps) {
      UnresolvedDateTime date = UnresolvedDateTime.parse(timestamp);
      boolean isRounded =
          date != null
              ? !date.hasSeconds()
              : ROUNDED_PATTERN.matcher(timestamp).matches()
                  || (timestamps.size() >= MIN_ROWS_FOR_ROUNDING_DETECTION
                      && EXPANDED_ROUNDED_PATTERN.matcher(timestamp).matches());
      if (!isRounded) {
        return false;
      }
    }
    return true;
  }

  /** Returns the orders that parse the most dates, so that one malformed date has no effect. */
  private static Set<DateOrder> inferDateOrders(List<String> timestamps) {
    int[] validDateCounts = new int[DateOrder.values().length];
    int maxValidCount = 0;
    for (String timestamp : timestamps) {
      UnresolvedDateTime date = UnresolvedDateTime.parse(timestamp);
      for (DateOrder order : DateOrder.values()) {
        if (date != null && date.resolveDate(order) != null) {
          maxValidCount = Math.max(maxValidCount, ++validDateCounts[order.ordinal()]);
        }
      }
    }
    Set<DateOrder> dateOrders = EnumSet.noneOf(DateOrder.class);
    for (DateOrder order : DateOrder.values()) {
      if (validDateCounts[order.ordinal()] == maxValidCount) {
        dateOrders.add(order);
      }
    }
    return dateOrders;
  }
}
