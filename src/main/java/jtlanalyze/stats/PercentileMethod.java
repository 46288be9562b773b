package jtlanalyze.stats;

import java.math.BigDecimal;
import java.util.Locale;

/** The methods of computing a percentile from a histogram, as defined in docs/numbers.md. */
public enum PercentileMethod {
  EXACT,
  JMETER,
  AGGREGATE_REPORT,
  WATERLINE,
  BUCKET_MEAN;

  /** Returns the value of {@code percentile}, or NaN if {@code histogram} is empty. */
  public double computePercentile(Histogram histogram, Percentile percentile) {
    int sampleCount = histogram.getCount();
    if (sampleCount == 0) {
      return Double.NaN;
    }
    int valueAtRank = histogram.getValueAtRank(percentile.computeRank(sampleCount));
    return switch (this) {
      case EXACT -> valueAtRank;
      case JMETER ->
          percentile.isFloor()
              ? valueAtRank
              : interpolatePercentile(histogram, percentile.percent());
      case AGGREGATE_REPORT ->
          percentile.isFloor()
              ? valueAtRank
              : computeAggregateReportValue(histogram, percentile.percent());
      case WATERLINE -> roundUpToWaterlineStep(valueAtRank);
      case BUCKET_MEAN -> computeBucketMean(histogram, valueAtRank);
    };
  }

  /** Returns the command-line option value. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static double interpolatePercentile(Histogram histogram, BigDecimal percent) {
    int sampleCount = histogram.getCount();
    BigDecimal position = percent.multiply(BigDecimal.valueOf(sampleCount + 1L)).movePointLeft(2);
    long rank = position.longValue();
    if (rank < 1 || rank >= sampleCount) {
      return rank < 1 ? histogram.getMin() : histogram.getMax();
    }
    int lowerValue = histogram.getValueAtRank(rank);
    BigDecimal valueDifference =
        BigDecimal.valueOf(histogram.getValueAtRank(rank + 1) - lowerValue);
    BigDecimal fraction = position.subtract(BigDecimal.valueOf(rank));
    return fraction.multiply(valueDifference).add(BigDecimal.valueOf(lowerValue)).doubleValue();
  }

  private static double computeAggregateReportValue(Histogram histogram, BigDecimal percent) {
    // Matches the JMeter GUI's float arithmetic: 0.9f is below 0.9, so an exact half rounds down.
    float fraction = percent.floatValue() / 100;
    return histogram.getValueAtRank(
        Math.max(1, Math.round(histogram.getCount() * (double) fraction)));
  }

  private static double roundUpToWaterlineStep(int value) {
    int step = value <= 1_000 ? 1 : value <= 10_000 ? 10 : 100;
    return Math.max(1, Math.ceil((double) value / step) * step);
  }

  private static double computeBucketMean(Histogram histogram, int value) {
    if (value >= 1_000) {
      return histogram.computeMeanInRange(1_000, Integer.MAX_VALUE);
    }
    int bucketWidth = value < 20 ? 1 : value < 200 ? 10 : 50;
    int lowerBound = value - value % bucketWidth;
    return histogram.computeMeanInRange(lowerBound, lowerBound + bucketWidth - 1);
  }
}
