package jtlanalyze.metric;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import jtlanalyze.stats.Percentile;
import org.jspecify.annotations.Nullable;

/**
 * The metrics of a statistics row. One entry makes a metric a JSON key and a CSV column and,
 * optionally, a table column and a name in gate rules.
 */
public final class MetricRegistry {
  private static final String SUCCESS_PREFIX = "ok.";

  /** The CSV columns of the first entries have released positions, before the percentiles. */
  private static final int LEADING_METRIC_COUNT = 11;

  /**
   * A column of the human-readable tables.
   *
   * @param position columns are in ascending order of this value
   * @param dropPriority a table that is too wide drops the highest first; 0 means never
   */
  public record TableColumn(Metric metric, int position, int dropPriority) {}

  /** A registered metric. {@code ruleNames} has the documented name first, then its aliases. */
  private record Entry(Metric metric, @Nullable TableColumn tableColumn, List<String> ruleNames) {
    static Entry of(Metric metric, String... ruleNames) {
      return new Entry(metric, null, List.of(ruleNames));
    }

    Entry withTableColumn(int position, int dropPriority) {
      return new Entry(metric, new TableColumn(metric, position, dropPriority), ruleNames);
    }
  }

  private final AnalysisSettings settings;
  private final List<Entry> entries;

  public MetricRegistry(AnalysisSettings settings) {
    this.settings = settings;
    entries =
        List.of(
            Entry.of(Metric.COUNT, "count").withTableColumn(1, 0),
            Entry.of(Metric.FAILURES, "errors"),
            Entry.of(Metric.ERROR_PERCENT, "errors", "error_rate").withTableColumn(2, 0),
            Entry.of(Metric.MEAN, "mean", "avg").withTableColumn(4, 4),
            Entry.of(Metric.STD_DEV),
            Entry.of(Metric.MIN, "min").withTableColumn(5, 7),
            Entry.of(Metric.MAX, "max").withTableColumn(7, 3),
            Entry.of(Metric.THROUGHPUT, "throughput", "tps").withTableColumn(3, 2),
            Entry.of(Metric.RECEIVED),
            Entry.of(Metric.SENT),
            Entry.of(Metric.createApdexMetric(settings), "apdex").withTableColumn(9, 5),
            Entry.of(Metric.SUCCESS_THROUGHPUT, "ok.throughput", "ok.tps"));
  }

  /** Returns the metrics that precede the percentiles in JSON and CSV. */
  public List<Metric> listScalarMetrics() {
    return entries.stream().limit(LEADING_METRIC_COUNT).map(Entry::metric).toList();
  }

  /** Returns the remaining metrics, which follow all other columns in CSV. */
  public List<Metric> listTrailingMetrics() {
    return entries.stream().skip(LEADING_METRIC_COUNT).map(Entry::metric).toList();
  }

  /**
   * Returns the table columns that have a value for {@code total}. If it has failures, includes a
   * success-only percentile, because fast failures lower the overall percentiles.
   */
  public List<TableColumn> listTableColumns(SampleStatistics total) {
    List<TableColumn> columns = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry.tableColumn != null
          && ((entry.metric.unit() == MetricUnit.MS && total.hasDistribution())
              || !Double.isNaN(entry.metric.computeValue(total)))) {
        columns.add(entry.tableColumn);
      }
    }
    List<Metric> percentiles =
        total.hasDistribution() ? Metric.createPercentileMetrics(settings) : List.of();
    percentiles.forEach(percentile -> columns.add(new TableColumn(percentile, 6, 1)));
    if (!percentiles.isEmpty() && total.failureTimes().getCount() > 0) {
      columns.add(
          new TableColumn(
              percentiles.get(Math.max(0, percentiles.size() - 2)).restrictToSuccesses(), 8, 6));
    }
    columns.sort(Comparator.comparingInt(TableColumn::position));
    return columns;
  }

  /**
   * Returns the metrics that the lower-case {@code ruleName} denotes. There are two for "errors",
   * which differ in their unit.
   */
  public List<Metric> findByRuleName(String ruleName) {
    Percentile percentile = Percentile.parse(ruleName.equals("median") ? "p50" : ruleName);
    if (percentile != null) {
      return List.of(Metric.createPercentileMetric(percentile, settings.percentileMethod()));
    }
    for (Phase phase : Phase.values()) {
      if (ruleName.startsWith(phase.getRulePrefix())) {
        return findByRuleName(ruleName.substring(phase.getRulePrefix().length())).stream()
            .filter(Metric::isResponseTime)
            .map(metric -> metric.applyToPhase(phase))
            .toList();
      }
    }
    List<Metric> metrics =
        entries.stream()
            .filter(entry -> entry.ruleNames.contains(ruleName))
            .map(Entry::metric)
            .toList();
    return metrics.isEmpty() && ruleName.startsWith(SUCCESS_PREFIX)
        ? findByRuleName(ruleName.substring(SUCCESS_PREFIX.length())).stream()
            .filter(
                metric -> metric.unit() == MetricUnit.MS && metric.subset() == Metric.Subset.ALL)
            .map(Metric::restrictToSuccesses)
            .toList()
        : metrics;
  }

  /**
   * Lists the names that {@link #findByRuleName} accepts, without aliases, for an error message.
   */
  public String describeRuleNames() {
    return "pN, median, "
        + entries.stream()
            .flatMap(entry -> entry.ruleNames.stream().limit(1))
            .distinct()
            .collect(joining(", "))
        + ", and times of successes or of a phase, such as ok.p95, connect.p95 and latency.mean";
  }
}
