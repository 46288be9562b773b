package jtlanalyze.report.watch;

import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import jtlanalyze.live.CumulativeStatistics;
import jtlanalyze.live.Interval;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.metric.Population;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;

/** Renders an interval as one line of text. Each value is labeled, so no header line is needed. */
public final class IntervalTextRenderer {
  static final Metric SUCCESS_COUNT =
      Metric.of(
          "successes", "OK", MetricUnit.COUNT, Metric.COUNT.restrictToSuccesses()::computeValue);

  private static final int CELL_WIDTH = 5;
  private static final int THREAD_COUNT_WIDTH = 4;

  private final ZoneId zone;
  private final Population population;
  private final List<Metric> intervalMetrics;
  private final List<Metric> cumulativeMetrics;

  public IntervalTextRenderer(AnalysisSettings settings) {
    zone = settings.zone();
    population = settings.population();
    intervalMetrics =
        listMetricsWithPercentiles(
            settings, SUCCESS_COUNT, Metric.FAILURES, Metric.MEAN, Metric.MAX);
    cumulativeMetrics =
        listMetricsWithPercentiles(
            settings, Metric.COUNT, Metric.FAILURES, Metric.MEAN, Metric.MAX);
  }

  /** Returns {@code leadingMetrics} followed by the configured percentiles. */
  static List<Metric> listMetricsWithPercentiles(
      AnalysisSettings settings, Metric... leadingMetrics) {
    return Stream.concat(
            Stream.of(leadingMetrics), Metric.createPercentileMetrics(settings).stream())
        .toList();
  }

  /**
   * Formats the start time of {@code interval}, with milliseconds unless its duration is a multiple
   * of 1000 ms.
   */
  static String formatStartTime(Interval interval, ZoneId zone) {
    String millisecondDigits =
        Long.toString(1000 + Math.floorMod(interval.startMs(), 1000)).substring(1);
    return TimeFormatter.formatTimeOfDay(interval.startMs(), zone)
        + (interval.durationMs() % 1000 == 0 ? "" : "." + millisecondDigits);
  }

  static String formatThreadCount(Interval interval) {
    return interval.threadCount() > 0
        ? NumberFormatter.formatInteger(interval.threadCount())
        : NumberFormatter.MISSING_VALUE;
  }

  static SampleStatistics selectTotal(Interval interval, Population population) {
    return population == Population.NET
        ? interval.labelTable().netTotal()
        : interval.labelTable().total();
  }

  public String renderLine(Interval interval, CumulativeStatistics cumulative) {
    SampleStatistics total = selectTotal(interval, population);
    StringBuilder line = new StringBuilder(formatStartTime(interval, zone));
    if (cumulative.hasThreadCounts()) {
      line.append("  Threads ").append(padLeft(formatThreadCount(interval), THREAD_COUNT_WIDTH));
    }
    line.append(
        padLeft(
            MetricUnit.PER_SECOND.formatWithSuffix(Metric.THROUGHPUT.computeValue(total)),
            2 * CELL_WIDTH));
    if (total.getSampleCount() == 0) {
      int width = formatMetrics(intervalMetrics, total).length();
      line.append(String.format(Locale.ROOT, "%-" + width + "s", "  no samples"));
    } else {
      line.append(formatMetrics(intervalMetrics, total));
    }
    SampleStatistics cumulativeTotal = cumulative.computeTotal();
    line.append("  | cumulative")
        .append(
            formatMetrics(
                cumulativeMetrics,
                population == Population.NET
                    ? cumulative.computeNetTotal(cumulativeTotal)
                    : cumulativeTotal));
    if (interval.getLateSampleCount() > 0) {
      line.append("  late ").append(NumberFormatter.formatInteger(interval.getLateSampleCount()));
    }
    return line.append('\n').toString();
  }

  private static String formatMetrics(List<Metric> metrics, SampleStatistics statistics) {
    StringBuilder text = new StringBuilder();
    for (Metric metric : metrics) {
      text.append("  ").append(metric.heading()).append(' ');
      text.append(padLeft(metric.formatValue(statistics), CELL_WIDTH));
    }
    return text.toString();
  }

  private static String padLeft(String text, int width) {
    return " ".repeat(Math.max(0, width - text.length())) + text;
  }
}
