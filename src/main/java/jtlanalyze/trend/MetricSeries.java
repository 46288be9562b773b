package jtlanalyze.trend;

import com.carrotsearch.hppc.FloatArrayList;
import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.comparison.ComparedMetric;
import jtlanalyze.stats.Histogram;

/**
 * One metric of one row, in the runs that have enough samples for it. A <em>score</em> is a value
 * on the scale on which noise is independent of the level: ln(1 + ms), or arcsin(sqrt(error rate)).
 */
public final class MetricSeries {
  /** The standard deviation of rounding to whole milliseconds. */
  private static final double ROUNDING_ERROR_MS = 0.3;

  private final ComparedMetric metric;
  private final IntArrayList runIndexes = new IntArrayList(0);
  private final FloatArrayList values = new FloatArrayList(0);
  private final FloatArrayList samplingVariances = new FloatArrayList(0);

  MetricSeries(ComparedMetric metric) {
    this.metric = metric;
  }

  /** Appends the value of {@code snapshot}, if it has enough samples. */
  void addRun(int runIndex, LabelSnapshot snapshot) {
    if (!metric.hasEnoughSamples(snapshot)) {
      return;
    }
    if (metric == ComparedMetric.ERRORS) {
      double sampleCount = (double) snapshot.getSampleCount();
      addPoint(
          runIndex, 100 * (double) snapshot.getFailureCount() / sampleCount, 0.25 / sampleCount);
      return;
    }
    Histogram successTimes = snapshot.successTimes();
    long rank = metric.getPercentile().computeRank(successTimes.getCount());
    double valueMs = successTimes.getValueAtRank(rank);
    // The order statistics one binomial standard deviation to either side give the standard error.
    long rankError =
        (long) Math.ceil(Math.sqrt((double) rank * (1 - (double) rank / successTimes.getCount())));
    double standardError =
        (Math.log1p(successTimes.getValueAtRank(rank + rankError))
                - Math.log1p(successTimes.getValueAtRank(rank - rankError)))
            / 2;
    addPoint(
        runIndex, valueMs, Math.pow(Math.max(standardError, ROUNDING_ERROR_MS / (1 + valueMs)), 2));
  }

  void addPoint(int runIndex, double value, double samplingVariance) {
    runIndexes.add(runIndex);
    values.add((float) value);
    samplingVariances.add((float) samplingVariance);
  }

  public ComparedMetric getMetric() {
    return metric;
  }

  /** Returns the value in each of {@code runCount} runs; NaN where there is none. */
  public double[] toValuesByRun(int runCount) {
    double[] valuesByRun = new double[runCount];
    Arrays.fill(valuesByRun, Double.NaN);
    for (int i = 0; i < getPointCount(); i++) {
      valuesByRun[runIndexes.get(i)] = values.get(i);
    }
    return valuesByRun;
  }

  public int getPointCount() {
    return runIndexes.size();
  }

  int getRunIndex(int pointIndex) {
    return runIndexes.get(pointIndex);
  }

  int countPointsBefore(int runIndex) {
    int searchResult = Arrays.binarySearch(runIndexes.buffer, 0, runIndexes.size(), runIndex);
    return searchResult >= 0 ? searchResult : -searchResult - 1;
  }

  double[] computeScores() {
    double[] scores = new double[getPointCount()];
    Arrays.setAll(
        scores,
        i ->
            metric == ComparedMetric.ERRORS
                ? Math.asin(Math.sqrt(values.get(i) / 100.0))
                : Math.log1p(values.get(i)));
    return scores;
  }

  /** Converts {@code score} to the metric's unit. */
  double toValue(double score) {
    return metric == ComparedMetric.ERRORS
        ? 100 * Math.pow(Math.sin(Math.max(0, Math.min(Math.PI / 2, score))), 2)
        : Math.max(0, Math.expm1(score));
  }

  /**
   * Returns the median sampling variance of the scores from {@code startIndex} to {@code endIndex}
   * (exclusive).
   */
  double computeSamplingVariance(int startIndex, int endIndex) {
    float[] variances = Arrays.copyOfRange(samplingVariances.buffer, startIndex, endIndex);
    Arrays.sort(variances);
    return variances[(variances.length - 1) / 2];
  }
}
