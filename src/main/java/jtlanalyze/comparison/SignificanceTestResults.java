package jtlanalyze.comparison;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtlanalyze.analysis.BlockStatistics;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.stats.BatchMeansEstimator;
import jtlanalyze.stats.ClusteredProportion;
import jtlanalyze.stats.Estimate;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;
import jtlanalyze.stats.StudentTDistribution;
import org.jspecify.annotations.Nullable;

/**
 * The metric changes of one label or the net total, with their uncorrected p-values.
 *
 * @param changes in the order of {@link ComparedMetric}
 * @param shiftPValue the p-value of the shift in mean log response time; 1 if its direction differs
 *     from the median's, NaN if the median is not tested. This test detects a uniform slowdown with
 *     fewer samples than the median test.
 * @param logResiduals null if the median is not tested or a run has too few blocks
 */
record SignificanceTestResults(
    List<MetricChange> changes,
    double shiftPValue,
    @Nullable ResidualPair logResiduals,
    ErrorRatePair errorRates) {
  static final int MIN_SAMPLE_COUNT = 10;

  /**
   * Lower bound on a run's design effect, relative to the larger of both runs' design effects. A
   * run in which no stall occurred underestimates its own.
   */
  private static final double MIN_DESIGN_EFFECT_RATIO = 0.1;

  // A severe degradation in one part of a run is a single event, so no test finds it significant. A
  // change that reaches these thresholds gets a p-value of 0.
  static final int SEVERE_MIN_FACTOR = 10;
  static final int SEVERE_MIN_SAMPLE_COUNT = 100;
  private static final int SEVERE_MIN_RESPONSE_TIME_MS = 1000;

  static SignificanceTestResults of(
      LabelSnapshot baseline,
      boolean baselineHasOutcomes,
      LabelSnapshot candidate,
      boolean candidateHasOutcomes) {
    ErrorRatePair errorRates =
        ErrorRatePair.of(
            baselineHasOutcomes ? baseline : LabelSnapshot.EMPTY,
            candidateHasOutcomes ? candidate : LabelSnapshot.EMPTY);
    List<MetricChange> changes = new ArrayList<>();
    for (ComparedMetric metric : ComparedMetric.ALL) {
      changes.add(
          switch (metric) {
            case ERRORS -> errorRates.computeChange();
            case THROUGHPUT ->
                MetricChange.of(
                    metric,
                    estimateThroughput(baseline),
                    estimateThroughput(candidate),
                    Double.NaN);
            default -> comparePercentile(metric, baseline, candidate);
          });
    }
    MetricChange medianChange = changes.get(ComparedMetric.MEDIAN.ordinal());
    if (Double.isNaN(medianChange.pValue())) {
      return new SignificanceTestResults(changes, Double.NaN, null, errorRates);
    }
    BatchMeansEstimator baselineLogMean = estimateLogMean(baseline);
    BatchMeansEstimator candidateLogMean = estimateLogMean(candidate);
    return new SignificanceTestResults(
        changes,
        computeShiftPValue(baselineLogMean, candidateLogMean, medianChange),
        ResidualPair.of(baselineLogMean, candidateLogMean),
        errorRates);
  }

  /** Returns a copy in which all response time p-values are NaN. */
  SignificanceTestResults withoutResponseTimeTests() {
    return new SignificanceTestResults(
        changes.stream()
            .map(
                change ->
                    change.metric().getUnit() == MetricUnit.MS ? change.withoutPValue() : change)
            .toList(),
        Double.NaN,
        null,
        errorRates);
  }

  private static BatchMeansEstimator estimateLogMean(LabelSnapshot snapshot) {
    return new BatchMeansEstimator(
        snapshot.blocks().getLogSums(), snapshot.blocks().getSuccessCounts());
  }

  private static double computeShiftPValue(
      BatchMeansEstimator baselineLogMean,
      BatchMeansEstimator candidateLogMean,
      MetricChange medianChange) {
    boolean hasSameDirection =
        (candidateLogMean.getMean() - baselineLogMean.getMean()) * medianChange.difference().value()
            > 0;
    return hasSameDirection ? candidateLogMean.computePValue(baselineLogMean) : 1;
  }

  /** Mood's test: compares the runs' proportions above a threshold between their percentiles. */
  private static MetricChange comparePercentile(
      ComparedMetric metric, LabelSnapshot baseline, LabelSnapshot candidate) {
    Percentile percentile = metric.getPercentile();
    double baselineMs =
        PercentileMethod.EXACT.computePercentile(baseline.successTimes(), percentile);
    double candidateMs =
        PercentileMethod.EXACT.computePercentile(candidate.successTimes(), percentile);
    MetricChange untestedChange =
        MetricChange.of(
            metric,
            Estimate.createPointEstimate(baselineMs),
            Estimate.createPointEstimate(candidateMs),
            Double.NaN);
    if (!metric.hasEnoughSamples(baseline) || !metric.hasEnoughSamples(candidate)) {
      return untestedChange;
    }
    BatchMeansEstimator baselineExceedance = estimateExceedanceRate(baseline, percentile);
    BatchMeansEstimator candidateExceedance = estimateExceedanceRate(candidate, percentile);
    if (Math.min(
            baselineExceedance.getDegreesOfFreedom(), candidateExceedance.getDegreesOfFreedom())
        < 1) {
      return untestedChange;
    }
    // Tails that peak in the same block may be independent stalls, so only the median is paired.
    double unsharedVarianceFraction =
        metric == ComparedMetric.MEDIAN
            ? baselineExceedance.computeUnsharedVarianceFraction(candidateExceedance)
            : 1;
    ClusteredProportion baselineProportion = ClusteredProportion.of(baselineExceedance);
    ClusteredProportion candidateProportion = ClusteredProportion.of(candidateExceedance);
    double minDesignEffect =
        MIN_DESIGN_EFFECT_RATIO
            * Math.max(baselineProportion.designEffect(), candidateProportion.designEffect());
    baselineProportion =
        baselineProportion.withDesignEffect(
            Math.max(minDesignEffect, baselineProportion.designEffect())
                * unsharedVarianceFraction);
    candidateProportion =
        candidateProportion.withDesignEffect(
            Math.max(minDesignEffect, candidateProportion.designEffect())
                * unsharedVarianceFraction);

    // The pooled percentile makes the threshold depend on neither run's sampling error alone.
    double pooledPercentileMs =
        PercentileMethod.EXACT.computePercentile(
            baseline.successTimes().mergeWith(candidate.successTimes()), percentile);
    long thresholdMs = (long) Math.min(pooledPercentileMs, Math.max(baselineMs, candidateMs) - 1);
    double pValue =
        candidateProportion
            .withProportion(computeFractionAbove(candidate, thresholdMs))
            .computePValue(
                baselineProportion.withProportion(computeFractionAbove(baseline, thresholdMs)));
    return MetricChange.of(
        metric,
        estimatePercentile(baselineMs, baseline.successTimes(), percentile, baselineProportion),
        estimatePercentile(candidateMs, candidate.successTimes(), percentile, candidateProportion),
        baselineMs == candidateMs
            ? 0.5
            : isSevereDegradation(
                    metric,
                    baselineMs,
                    candidateMs,
                    baselineMs < candidateMs ? candidate : baseline)
                ? 0
                : pValue);
  }

  /**
   * Estimates the proportion of samples above {@code percentile} from the per-block counts. If ties
   * leave less than half the nominal proportion above it, as at a timeout, uses the next lower
   * percentile to estimate the design effect.
   */
  private static BatchMeansEstimator estimateExceedanceRate(
      LabelSnapshot snapshot, Percentile percentile) {
    BatchMeansEstimator exceedance =
        new BatchMeansEstimator(
            snapshot.blocks().getExceedanceCounts(percentile),
            snapshot.blocks().getSuccessCounts());
    int percentileIndex = BlockStatistics.PERCENTILES.indexOf(percentile);
    boolean hasManyTies = 200 * exceedance.getMean() < 100 - percentile.percent().doubleValue();
    return hasManyTies && percentileIndex > 0
        ? estimateExceedanceRate(snapshot, BlockStatistics.PERCENTILES.get(percentileIndex - 1))
        : exceedance;
  }

  private static double computeFractionAbove(LabelSnapshot snapshot, long thresholdMs) {
    return 1
        - (double) snapshot.successTimes().getCumulativeCount(thresholdMs)
            / snapshot.successTimes().getCount();
  }

  /** Woodruff's interval: maps the interval of the cumulative proportion to response times. */
  private static Estimate estimatePercentile(
      double value,
      Histogram responseTimes,
      Percentile percentile,
      ClusteredProportion exceedanceProportion) {
    Estimate cumulativeProportion =
        exceedanceProportion
            .withProportion(percentile.percent().doubleValue() / 100)
            .computeWilsonEstimate();
    int sampleCount = responseTimes.getCount();
    int lowerBoundMs =
        responseTimes.getValueAtRank(
            Math.max(1, (long) (cumulativeProportion.lowerBound() * sampleCount)));
    int upperBoundMs =
        responseTimes.getValueAtRank(
            Math.min(sampleCount, (long) (cumulativeProportion.upperBound() * sampleCount) + 1));
    return new Estimate(
        value, Math.ceil(lowerBoundMs / LabelSnapshot.QUANTIZATION_FACTOR), upperBoundMs);
  }

  /** Always false for TP99, which a single stall can multiply. */
  private static boolean isSevereDegradation(
      ComparedMetric metric, double baselineMs, double candidateMs, LabelSnapshot slowerSnapshot) {
    int sampleCount = slowerSnapshot.successTimes().getCount();
    return metric != ComparedMetric.P99
        && Math.max(baselineMs, candidateMs)
            >= Math.max(
                SEVERE_MIN_FACTOR * Math.min(baselineMs, candidateMs), SEVERE_MIN_RESPONSE_TIME_MS)
        && sampleCount - metric.getPercentile().computeRank(sampleCount) >= SEVERE_MIN_SAMPLE_COUNT;
  }

  private static Estimate estimateThroughput(LabelSnapshot snapshot) {
    double throughput = snapshot.computeThroughput();
    if (!snapshot.blocks().isPartitionedByTime()
        || snapshot.timestampedCount() < MIN_SAMPLE_COUNT) {
      return Estimate.createPointEstimate(throughput);
    }
    double[] unitBlockSizes = new double[snapshot.blocks().getBlockCount()];
    Arrays.fill(unitBlockSizes, 1);
    BatchMeansEstimator samplesPerBlock =
        new BatchMeansEstimator(snapshot.blocks().getSampleCounts(), unitBlockSizes);
    double marginOfError =
        throughput
            * StudentTDistribution.getCriticalValue(samplesPerBlock.getDegreesOfFreedom())
            * Math.sqrt(samplesPerBlock.getVariance())
            / samplesPerBlock.getMean();
    return new Estimate(throughput, throughput - marginOfError, throughput + marginOfError);
  }
}
