package jtlanalyze.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import jtlanalyze.text.NumberFormatter;

/** A chart axis: maps values to positions and generates tick labels. */
public interface Axis {
  /** A labeled position on the axis. */
  record Tick(double position, String text) {}

  /**
   * Returns the axis title. It has the unit in parentheses, as in "Latency (ms)", or is the plural
   * of what the axis counts, as in "Threads" or "Bytes per second".
   */
  String title();

  /** Returns the unit in {@link #title} as it follows a number: "ms", "threads" or "bytes/s". */
  default String formatUnit() {
    Matcher matcher = Pattern.compile("\\(([^(),]+)[^()]*\\)").matcher(title());
    if (matcher.find()) {
      return matcher.group(1);
    }
    return title()
        .toLowerCase(Locale.ROOT)
        .replaceFirst(".*requests( started)? per second$", "req/s")
        .replace(" per second", "/s");
  }

  /** Returns the axis position of {@code value}. */
  default double computePosition(double value) {
    return value;
  }

  /** Returns about {@code maxTickCount} ticks from {@code lowerBound} to {@code upperBound}. */
  List<Tick> computeTicks(double lowerBound, double upperBound, int maxTickCount);

  /** Formats {@code value} for display on hover in the HTML report. */
  String formatValue(double value);

  /** Returns true if no line may connect {@code value} and the adjacent {@code nextValue}. */
  default boolean hasGapBetween(double value, double nextValue) {
    return false;
  }

  static Axis createDecimalAxis(String title) {
    return new NumericAxis(title, false);
  }

  static Axis createIntegerAxis(String title) {
    return new NumericAxis(title, true);
  }

  /** Creates an axis for percentages below 100, with 90, 99 and 99.9 evenly spaced. */
  static Axis createPercentileAxis() {
    return new PercentileAxis();
  }

  /** Creates an axis whose values are indexes into {@code names}. */
  static Axis createCategoryAxis(String title, List<String> names) {
    return new CategoryAxis(title, names);
  }

  /**
   * Returns the smallest value of the form 1, 2 or 5 times 10^n that is at least {@code minStep}.
   */
  static double roundUpStep(double minStep) {
    double powerOfTen = Math.pow(10, Math.floor(Math.log10(minStep)));
    return DoubleStream.of(1, 2, 5)
        .map(factor -> factor * powerOfTen)
        .filter(step -> step >= minStep)
        .findFirst()
        .orElse(10 * powerOfTen);
  }

  /** A linear axis. */
  record NumericAxis(String title, boolean integersOnly) implements Axis {
    @Override
    public List<Tick> computeTicks(double lowerBound, double upperBound, int maxTickCount) {
      double step =
          roundUpStep(Math.max(integersOnly ? 1 : 1e-6, (upperBound - lowerBound) / maxTickCount));
      List<Tick> ticks = new ArrayList<>();
      for (long i = (long) Math.ceil(lowerBound / step); (double) i * step <= upperBound; i++) {
        ticks.add(new Tick((double) i * step, formatTickLabel((double) i * step, step)));
      }
      return ticks;
    }

    @Override
    public String formatValue(double value) {
      return NumberFormatter.formatSignificant(value);
    }

    private static String formatTickLabel(double value, double step) {
      if (step >= 1e6 && value != 0) {
        return step >= 1e9
            ? NumberFormatter.formatFixed(value / 1e9, 0) + " G"
            : NumberFormatter.formatFixed(value / 1e6, 0) + " M";
      }
      return NumberFormatter.formatFixed(
          value, (int) Math.max(0, Math.ceil(-Math.log10(step) - 1e-9)));
    }
  }

  /** A logarithmic axis: each decade of the tail probability has the same length. */
  record PercentileAxis() implements Axis {
    @Override
    public String title() {
      return "Percentile";
    }

    @Override
    public double computePosition(double percent) {
      return -Math.log10(1 - percent / 100);
    }

    @Override
    public List<Tick> computeTicks(double lowerBound, double upperBound, int maxTickCount) {
      DoubleStream percents =
          upperBound - lowerBound < 2.5
              ? DoubleStream.of(0, 50, 75, 90, 95, 99, 99.9, 99.99)
              : DoubleStream.of(0, 50, 90, 99, 99.9, 99.99);
      return percents
          .mapToObj(percent -> new Tick(computePosition(percent), formatValue(percent)))
          .filter(tick -> tick.position >= lowerBound && tick.position <= upperBound)
          .toList();
    }

    @Override
    public String formatValue(double percent) {
      return NumberFormatter.formatPlain(percent, 3) + "%";
    }
  }

  /** An axis of named, evenly spaced categories. */
  record CategoryAxis(String title, List<String> names) implements Axis {
    @Override
    public List<Tick> computeTicks(double lowerBound, double upperBound, int maxTickCount) {
      int stride = Math.max(1, (names.size() + maxTickCount - 1) / maxTickCount);
      return IntStream.range(0, names.size())
          .filter(i -> i % stride == 0)
          .mapToObj(i -> new Tick(i, names.get(i)))
          .toList();
    }

    @Override
    public String formatValue(double value) {
      return names.get((int) value);
    }
  }
}
