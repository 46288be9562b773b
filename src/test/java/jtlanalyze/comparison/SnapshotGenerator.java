package jtlanalyze.comparison;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import jtlanalyze.analysis.BlockAccumulator;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.metric.StatisticsAccumulator;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TestRuns;
import jtlanalyze.model.TimeRange;

/**
 * Generates seeded label snapshots without a sample store, for tests that need thousands of runs. A
 * run is a list of its labels, followed by the net total. Progress is the run's time, from 0 to 1.
 */
final class SnapshotGenerator {
  private static final double LOG_STANDARD_DEVIATION = 0.55;
  private static final double AUTOCORRELATION = 0.3;
  private static final int DURATION_MS = 200_000;
  private static final int DRIFT_STEP_COUNT = 200;
  private static final double DRIFT_STANDARD_DEVIATION = 0.2;
  private static final double DRIFT_CORRELATION_TIME = 0.25;

  /**
   * A label's factor on its response times, and whether a sample fails, as functions of progress.
   */
  record LabelModel(DoubleUnaryOperator slowdown, DoublePredicate failurePredicate) {}

  private record GeneratedSample(long startMs, int elapsedMs, boolean isSuccess) {}

  private final SplittableRandom random = new SplittableRandom(1);
  private final int labelCount;
  private final int samplesPerLabel;

  SnapshotGenerator(int labelCount, int samplesPerLabel) {
    this.labelCount = labelCount;
    this.samplesPerLabel = samplesPerLabel;
  }

  /** Generates log-normal response times with a median of {@code 50 + 20 * labelIndex} ms. */
  List<LabelSnapshot> generateRun(IntFunction<LabelModel> modelsByLabelIndex) {
    List<LabelSnapshot> rows = new ArrayList<>();
    List<GeneratedSample> allSamples = new ArrayList<>();
    for (int labelIndex = 0; labelIndex < labelCount; labelIndex++) {
      LabelModel model = modelsByLabelIndex.apply(labelIndex);
      double[] noise = generateAutoregressiveSeries(samplesPerLabel, AUTOCORRELATION);
      List<GeneratedSample> samples = new ArrayList<>();
      for (int i = 0; i < samplesPerLabel; i++) {
        double progress = (i + random.nextDouble()) / samplesPerLabel;
        double medianMs = (50 + 20 * labelIndex) * model.slowdown().applyAsDouble(progress);
        samples.add(
            new GeneratedSample(
                (long) (progress * DURATION_MS),
                (int) Math.round(medianMs * Math.exp(LOG_STANDARD_DEVIATION * noise[i])),
                !model.failurePredicate().test(progress)));
      }
      rows.add(createSnapshot(samples));
      allSamples.addAll(samples);
    }
    rows.add(createSnapshot(allSamples));
    return rows;
  }

  /** Returns a slowdown whose logarithm is an AR(1) process. */
  DoubleUnaryOperator generateDrift() {
    double[] series =
        generateAutoregressiveSeries(
            DRIFT_STEP_COUNT, Math.exp(-1 / (DRIFT_CORRELATION_TIME * DRIFT_STEP_COUNT)));
    return progress ->
        Math.exp(DRIFT_STANDARD_DEVIATION * series[(int) (progress * DRIFT_STEP_COUNT)]);
  }

  DoublePredicate createIndependentFailures(double errorRate) {
    return progress -> random.nextDouble() < errorRate;
  }

  /** Divides the run into {@code slotCount} time slots, each of which fails as a whole. */
  DoublePredicate generateBursts(int slotCount, double errorRate) {
    double[] slotValues = random.doubles(slotCount).toArray();
    return progress -> slotValues[(int) (progress * slotCount)] < errorRate;
  }

  /** Classifies each row with the default tolerance, as {@link Comparison} does. */
  static List<ComparedRow> compareRuns(
      List<LabelSnapshot> baseline, List<LabelSnapshot> candidate) {
    List<SignificanceTestResults> allResults =
        IntStream.range(0, baseline.size())
            .mapToObj(
                i -> SignificanceTestResults.of(baseline.get(i), true, candidate.get(i), true))
            .toList();
    SignificanceThresholds thresholds = SignificanceThresholds.of(allResults);
    List<ComparedRow> rows = new ArrayList<>();
    for (int i = 0; i < allResults.size(); i++) {
      SignificanceTestResults results = allResults.get(i);
      var outcomes = thresholds.classifyMetrics(results, Tolerance.DEFAULT);
      rows.add(
          new ComparedRow(
              null,
              baseline.get(i),
              candidate.get(i),
              results.changes(),
              outcomes,
              SignificanceThresholds.classifyRow(results, outcomes, Tolerance.DEFAULT)));
    }
    return rows;
  }

  /** Returns a stationary series with mean 0 and variance 1. */
  private double[] generateAutoregressiveSeries(int length, double autocorrelation) {
    double[] series = new double[length];
    double innovationScale = Math.sqrt(1 - autocorrelation * autocorrelation);
    series[0] = random.nextGaussian();
    for (int i = 1; i < length; i++) {
      series[i] = autocorrelation * series[i - 1] + innovationScale * random.nextGaussian();
    }
    return series;
  }

  private static LabelSnapshot createSnapshot(List<GeneratedSample> samples) {
    StatisticsAccumulator accumulator = new StatisticsAccumulator();
    for (GeneratedSample sample : samples) {
      accumulator.addSample(
          sample.startMs() + sample.elapsedMs(), sample.elapsedMs(), 1, sample.isSuccess(), 0, 0);
    }
    SampleStatistics statistics =
        accumulator.buildStatistics(EnumSet.of(SampleField.SUCCESS), TimeRange::getDurationMs);
    BlockAccumulator blocks =
        new BlockAccumulator(
            List.of(statistics), new TestRuns(List.of(new TimeRange(0, DURATION_MS))));
    for (GeneratedSample sample : samples) {
      blocks.add(
          0,
          sample.startMs(),
          sample.elapsedMs(),
          BlockAccumulator.computeScaledLog(sample.elapsedMs()),
          1,
          sample.isSuccess());
    }
    return LabelSnapshot.of(statistics, blocks.buildStatistics(0));
  }
}
