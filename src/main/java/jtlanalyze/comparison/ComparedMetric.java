package jtlanalyze.comparison;

import static java.util.Objects.requireNonNull;

import java.util.List;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;

/** The compared metrics. Percentiles cover successful samples; failures count in {@code ERRORS}. */
public enum ComparedMetric {
  MEDIAN(createPercentileMetric(Percentile.P50)),
  P90(createPercentileMetric(Percentile.P90)),
  P95(createPercentileMetric(Percentile.P95)),
  P99(createPercentileMetric(Percentile.P99)),
  ERRORS(Metric.ERROR_PERCENT),
  /** Reported but not evaluated: it depends on both the offered load and the system. */
  THROUGHPUT(Metric.THROUGHPUT);

  public static final List<ComparedMetric> ALL = List.of(values());

  private static final int MIN_SAMPLES_ABOVE_PERCENTILE = 5;

  @SuppressWarnings("ImmutableEnumChecker") // A metric's formula is stateless.
  private final Metric metric;

  ComparedMetric(Metric metric) {
    this.metric = metric;
  }

  public String getKey() {
    return metric.key();
  }

  public String getHeading() {
    return this == THROUGHPUT ? "Throughput" : metric.heading();
  }

  public MetricUnit getUnit() {
    return metric.unit();
  }

  /** Defined only for the response time metrics. */
  public Percentile getPercentile() {
    return requireNonNull(metric.percentile());
  }

  /** Whether {@code snapshot} has enough samples to evaluate this percentile or the error rate. */
  public boolean hasEnoughSamples(LabelSnapshot snapshot) {
    if (this == ERRORS) {
      return snapshot.getSampleCount() >= SignificanceTestResults.MIN_SAMPLE_COUNT;
    }
    int successCount = snapshot.successTimes().getCount();
    return successCount >= SignificanceTestResults.MIN_SAMPLE_COUNT
        && successCount - getPercentile().computeRank(successCount) >= MIN_SAMPLES_ABOVE_PERCENTILE;
  }

  private static Metric createPercentileMetric(Percentile percentile) {
    return Metric.createPercentileMetric(percentile, PercentileMethod.EXACT);
  }
}
