package jtlanalyze.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.comparison.SnapshotGenerator.LabelModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prints the rates in docs/compare-method.md when run with -Dtrials=1000. */
class SimulationIT {
  private static final int TRIAL_COUNT = Integer.getInteger("trials", 200);
  private static final int LABEL_COUNT = 50;
  private static final int SAMPLES_PER_LABEL = 1000;

  @Test
  void boundsFalsePositiveRateAndDetectsTwentyPercentSlowdown() {
    SnapshotGenerator generator = new SnapshotGenerator(LABEL_COUNT, SAMPLES_PER_LABEL);
    DoublePredicate failurePredicate = generator.createIndependentFailures(0.01);
    Supplier<List<LabelSnapshot>> runSupplier =
        () -> generator.generateRun(labelIndex -> new LabelModel(progress -> 1, failurePredicate));
    int falsePositiveCount = 0;
    int truePositiveCount = 0;
    long coveringIntervalCount = 0;
    List<LabelSnapshot> baseline = runSupplier.get();
    for (int trial = 0; trial < TRIAL_COUNT; trial++) {
      int slowedLabelIndex = trial % LABEL_COUNT;
      List<LabelSnapshot> slowedRun =
          generator.generateRun(
              labelIndex ->
                  new LabelModel(
                      progress -> labelIndex == slowedLabelIndex ? 1.2 : 1, failurePredicate));
      ComparedRow slowedRow =
          SnapshotGenerator.compareRuns(baseline, slowedRun).get(slowedLabelIndex);
      truePositiveCount += hasRegression(List.of(slowedRow)) ? 1 : 0;

      List<LabelSnapshot> controlRun = runSupplier.get();
      List<ComparedRow> controlRows = SnapshotGenerator.compareRuns(baseline, controlRun);
      falsePositiveCount += hasRegression(controlRows) ? 1 : 0;
      coveringIntervalCount +=
          controlRows.subList(0, LABEL_COUNT).stream()
              .filter(row -> row.getChange(ComparedMetric.MEDIAN).isZeroInInterval())
              .count();
      baseline = controlRun;
    }
    assertThat(reportPercent("steady, false positives", falsePositiveCount)).isLessThan(5);
    assertThat(reportPercent("steady, power", truePositiveCount)).isGreaterThanOrEqualTo(90);
    assertThat(reportPercent("steady, coverage", (double) coveringIntervalCount / LABEL_COUNT))
        .isBetween(94.0, 99.0);
  }

  @ParameterizedTest
  @CsvSource({"1, true", "4, true", "4, false", "50, true", "50, false"})
  void boundsFalsePositiveRateUnderDrift(int labelCount, boolean isShared) {
    SnapshotGenerator generator = new SnapshotGenerator(labelCount, SAMPLES_PER_LABEL);
    DoublePredicate failurePredicate = generator.createIndependentFailures(0.01);
    int falsePositiveCount =
        countFalsePositives(
            () -> {
              DoubleUnaryOperator sharedDrift = generator.generateDrift();
              return generator.generateRun(
                  labelIndex ->
                      new LabelModel(
                          isShared ? sharedDrift : generator.generateDrift(), failurePredicate));
            });
    String scenario = "drift, labelCount=" + labelCount + ", isShared=" + isShared;
    assertThat(reportPercent(scenario, falsePositiveCount)).isLessThan(10);
  }

  @ParameterizedTest
  @CsvSource({"0.02, true", "0.02, false", "0.1, true", "0.1, false"})
  void boundsFalsePositiveRateUnderErrorBursts(double errorRate, boolean isShared) {
    int slotCount = 100;
    SnapshotGenerator generator = new SnapshotGenerator(4, SAMPLES_PER_LABEL);
    int falsePositiveCount =
        countFalsePositives(
            () -> {
              DoublePredicate sharedBursts = generator.generateBursts(slotCount, errorRate);
              return generator.generateRun(
                  labelIndex ->
                      new LabelModel(
                          progress -> 1,
                          isShared
                              ? sharedBursts
                              : generator.generateBursts(slotCount, errorRate)));
            });
    String scenario = "bursts, errorRate=" + errorRate + ", isShared=" + isShared;
    assertThat(reportPercent(scenario, falsePositiveCount)).isLessThan(10);
  }

  /** Compares each run with the preceding run. */
  private static int countFalsePositives(Supplier<List<LabelSnapshot>> runSupplier) {
    int falsePositiveCount = 0;
    List<LabelSnapshot> baseline = runSupplier.get();
    for (int trial = 0; trial < TRIAL_COUNT; trial++) {
      List<LabelSnapshot> candidate = runSupplier.get();
      falsePositiveCount +=
          hasRegression(SnapshotGenerator.compareRuns(baseline, candidate)) ? 1 : 0;
      baseline = candidate;
    }
    return falsePositiveCount;
  }

  private static boolean hasRegression(List<ComparedRow> rows) {
    return rows.stream().anyMatch(row -> row.outcome() == ComparisonOutcome.REGRESSED);
  }

  /** Prints and returns {@code count} as a percentage of the trials. */
  private static double reportPercent(String scenario, double count) {
    double percent = 100 * count / TRIAL_COUNT;
    System.out.printf("%s: %.1f%% of %d trials%n", scenario, percent, TRIAL_COUNT);
    return percent;
  }
}
