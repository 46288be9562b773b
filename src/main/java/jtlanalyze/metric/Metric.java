package jtlanalyze.metric;

import java.util.List;
import java.util.function.ToDoubleFunction;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;
import org.jspecify.annotations.Nullable;

/**
 * A value computed from {@link SampleStatistics}. {@link MetricRegistry} lists the metrics that
 * tables, JSON and gates offer.
 *
 * @param key the name in JSON and CSV
 * @param heading the column heading
 * @param percentile null unless the metric is a percentile
 * @param subset the samples to which {@code formula} is applied
 * @param phase null for the response time; otherwise the metric must be computed from the
 *     statistics of {@link LabelTable#selectTable}
 */
public record Metric(
    String key,
    String heading,
    MetricUnit unit,
    @Nullable Percentile percentile,
    Subset subset,
    @Nullable Phase phase,
    Formula formula) {
  /** Computes the value of a metric. */
  @FunctionalInterface
  public interface Formula {
    double computeValue(SampleStatistics statistics);

    /** Returns the value in the row of a label, for a formula with per-label parameters. */
    default double computeLabelValue(String labelName, SampleStatistics statistics) {
      return computeValue(statistics);
    }
  }

  /** A selection of samples by outcome. */
  public enum Subset {
    ALL,
    SUCCESSES,
    FAILURES
  }

  public static final Metric COUNT =
      of("count", "Count", MetricUnit.COUNT, SampleStatistics::getSampleCount);
  public static final Metric FAILURES =
      of("failures", "Failed", MetricUnit.COUNT, Metric::getFailureCount);
  public static final Metric ERROR_PERCENT =
      of(
          "errorPercent",
          "Errors",
          MetricUnit.PERCENT,
          statistics -> 100 * getFailureCount(statistics) / statistics.getSampleCount());
  public static final Metric MEAN =
      of("meanMs", "Mean", MetricUnit.MS, statistics -> statistics.elapsedTimes().getMean());
  public static final Metric STD_DEV =
      of(
          "stdDevMs",
          "Std dev",
          MetricUnit.MS,
          createDistributionFormula(Histogram::computeStandardDeviation));
  public static final Metric MIN =
      of("minMs", "Min", MetricUnit.MS, createDistributionFormula(Histogram::getMin));
  public static final Metric MAX =
      of("maxMs", "Max", MetricUnit.MS, createDistributionFormula(Histogram::getMax));
  public static final Metric THROUGHPUT =
      of(
          "throughput",
          "Req/s",
          MetricUnit.PER_SECOND,
          statistics -> statistics.computeRatePerSecond((double) statistics.timestampedCount()));
  public static final Metric SUCCESS_THROUGHPUT =
      of(
          "successThroughput",
          "OK Req/s",
          MetricUnit.PER_SECOND,
          statistics ->
              statistics.hasOutcomes()
                  ? statistics.computeRatePerSecond((double) statistics.timestampedSuccessCount())
                  : Double.NaN);
  public static final Metric RECEIVED =
      of(
          "receivedKiBPerSecond",
          "KiB/s in",
          MetricUnit.KIB_PER_SECOND,
          statistics -> statistics.computeRatePerSecond(statistics.receivedBytes() / 1024));
  public static final Metric SENT =
      of(
          "sentKiBPerSecond",
          "KiB/s out",
          MetricUnit.KIB_PER_SECOND,
          statistics -> statistics.computeRatePerSecond(statistics.sentBytes() / 1024));

  /** Creates a metric over all samples that is not a percentile. */
  public static Metric of(String key, String heading, MetricUnit unit, Formula formula) {
    return new Metric(key, heading, unit, null, Subset.ALL, null, formula);
  }

  public static Metric createPercentileMetric(Percentile percentile, PercentileMethod method) {
    return new Metric(
        percentile.getKey(),
        percentile.getHeading(),
        MetricUnit.MS,
        percentile,
        Subset.ALL,
        null,
        createDistributionFormula(times -> method.computePercentile(times, percentile)));
  }

  public static List<Metric> createPercentileMetrics(AnalysisSettings settings) {
    return settings.percentiles().stream()
        .map(percentile -> createPercentileMetric(percentile, settings.percentileMethod()))
        .toList();
  }

  public static Metric createApdexMetric(ApdexThresholds thresholds) {
    return of("apdex", "Apdex", MetricUnit.SCORE, thresholds::computeScore);
  }

  /** Creates the Apdex metric that applies {@code settings.labelApdexThresholds} to label rows. */
  static Metric createApdexMetric(AnalysisSettings settings) {
    return of(
        "apdex",
        "Apdex",
        MetricUnit.SCORE,
        new Formula() {
          @Override
          public double computeValue(SampleStatistics statistics) {
            return settings.apdexThresholds().computeScore(statistics);
          }

          @Override
          public double computeLabelValue(String labelName, SampleStatistics statistics) {
            return settings.findApdexThresholds(labelName).computeScore(statistics);
          }
        });
  }

  /** Returns this time or count metric computed over successful samples only. */
  public Metric restrictToSuccesses() {
    return new Metric(
        "ok." + key, "OK " + heading, unit, percentile, Subset.SUCCESSES, phase, formula);
  }

  /** Returns this time or count metric computed over failed samples only. */
  public Metric restrictToFailures() {
    return new Metric(
        "failed." + key, "Failed " + heading, unit, percentile, Subset.FAILURES, phase, formula);
  }

  /** Returns this response time metric computed over the durations of {@code newPhase}. */
  public Metric applyToPhase(Phase newPhase) {
    return new Metric(
        newPhase.getRulePrefix() + key,
        newPhase.getColumnName() + " " + heading,
        unit,
        percentile,
        subset,
        newPhase,
        formula);
  }

  /** Whether this is a statistic of the response times of all samples, such as their mean. */
  public boolean isResponseTime() {
    return unit == MetricUnit.MS && subset == Subset.ALL && phase == null;
  }

  /** Whether a low value is the undesirable one, as for throughput and Apdex. */
  boolean isHigherBetter() {
    return unit == MetricUnit.PER_SECOND || unit == MetricUnit.SCORE;
  }

  /** Returns NaN if the metric is undefined for {@code statistics}. */
  public double computeValue(SampleStatistics statistics) {
    return computeValue(null, statistics);
  }

  /**
   * As {@link #computeValue(SampleStatistics)}; {@code labelName} is null unless the row is a
   * label's.
   */
  public double computeValue(@Nullable String labelName, SampleStatistics statistics) {
    if (!isSubsetKnown(statistics)) {
      return Double.NaN;
    }
    SampleStatistics selectedStatistics = selectSubset(statistics);
    return labelName == null
        ? formula.computeValue(selectedStatistics)
        : formula.computeLabelValue(labelName, selectedStatistics);
  }

  /** Whether this is a percentile with too few samples to differ from the maximum. */
  public boolean isUndersampledPercentile(SampleStatistics statistics) {
    return percentile != null
        && statistics.hasDistribution()
        && isSubsetKnown(statistics)
        && percentile.needsMoreSamples(selectSubset(statistics).getSampleCount());
  }

  /** Formats the value without a unit suffix, for a table whose heading has the unit. */
  public String formatValue(SampleStatistics statistics) {
    return unit.formatValue(computeValue(statistics));
  }

  private static Formula createDistributionFormula(ToDoubleFunction<Histogram> function) {
    return statistics ->
        statistics.hasDistribution()
            ? function.applyAsDouble(statistics.elapsedTimes())
            : Double.NaN;
  }

  private boolean isSubsetKnown(SampleStatistics statistics) {
    if (subset == Subset.ALL) {
      return true;
    }
    // A statistical batch has one sum of elapsed times for its successes and failures.
    boolean hasBothOutcomes =
        statistics.successTimes().getCount() > 0 && statistics.failureTimes().getCount() > 0;
    return statistics.hasOutcomes()
        && (unit != MetricUnit.MS || statistics.hasDistribution() || !hasBothOutcomes);
  }

  private static double getFailureCount(SampleStatistics statistics) {
    return statistics.hasOutcomes() ? statistics.failureTimes().getCount() : Double.NaN;
  }

  private SampleStatistics selectSubset(SampleStatistics statistics) {
    if (subset == Subset.ALL) {
      return statistics;
    }
    Histogram elapsedTimes =
        subset == Subset.SUCCESSES ? statistics.successTimes() : statistics.failureTimes();
    return new SampleStatistics(
        elapsedTimes,
        elapsedTimes,
        Histogram.EMPTY,
        true,
        statistics.hasDistribution(),
        Double.NaN,
        Double.NaN,
        0,
        0,
        statistics.timeRange(),
        0);
  }
}
