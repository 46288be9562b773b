package jtlanalyze.api;

import java.math.BigDecimal;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;

/** The statistics of a label or a total. A value that the input does not define is NaN. */
public final class Statistics {
  private final SampleStatistics statistics;

  Statistics(SampleStatistics statistics) {
    this.statistics = statistics;
  }

  public long getCount() {
    return statistics.getSampleCount();
  }

  /** Returns the percentage of failed samples, from 0 to 100. */
  public double getErrorPercent() {
    return Metric.ERROR_PERCENT.computeValue(statistics);
  }

  /** Returns the samples per second. */
  public double getThroughput() {
    return Metric.THROUGHPUT.computeValue(statistics);
  }

  public double getMeanMs() {
    return Metric.MEAN.computeValue(statistics);
  }

  public double getMinMs() {
    return Metric.MIN.computeValue(statistics);
  }

  public double getMaxMs() {
    return Metric.MAX.computeValue(statistics);
  }

  /**
   * Returns the exact percentile of the response times.
   *
   * @param percent such as 95 or 99.9
   * @throws IllegalArgumentException if {@code percent} is not above 0 and at most 100
   */
  public double getPercentileMs(double percent) {
    if (!(percent > 0 && percent <= 100)) {
      throw new IllegalArgumentException("percent must be above 0 and at most 100, not " + percent);
    }
    return Metric.createPercentileMetric(
            new Percentile(BigDecimal.valueOf(percent), false), PercentileMethod.EXACT)
        .computeValue(statistics);
  }
}
