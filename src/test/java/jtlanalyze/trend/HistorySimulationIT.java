package jtlanalyze.trend;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.comparison.Tolerance;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.concurrent.SectionProfiler;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Measures the error rates that docs/trend.md states, on 30 runs of 20 labels with 5% noise between
 * runs.
 */
class HistorySimulationIT {
  private static final int TRIAL_COUNT = Integer.getInteger("trials", 300);
  private static final int RUN_COUNT = 30;
  private static final int LABEL_COUNT = 20;
  private static final int SAMPLES_PER_LABEL = 1000;
  private static final double RUN_NOISE = 0.05;

  /**
   * The standard errors of TP50, TP95 and TP99 of 1,000 log-normal samples with a sigma of 0.35.
   */
  private static final double[] SAMPLING_ERRORS = {0.014, 0.023, 0.041};

  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @CsvSource({"30, false", "30, true", "10, false", "10, true", "5, false", "5, true"})
  void boundsFalsePositiveRate(int runCount, boolean isNoiseShared) {
    assertThat(
            measurePercent(
                "stable, runCount=" + runCount + ", isNoiseShared=" + isNoiseShared,
                trial ->
                    simulateHistory(runCount, isNoiseShared, runIndex -> 1).stream()
                        .anyMatch(HistorySimulationIT::hasRegressed)))
        .isLessThan(5);
  }

  @ParameterizedTest
  @CsvSource({"false, 2, 28, 90", "true, 2, 28, 90", "false, 29, 29, 75"})
  void detectsStepOf25Percent(
      boolean isNoiseShared, int minStepIndex, int maxStepIndex, int minPowerPercent) {
    int[] locatedCount = {0};
    String scenario =
        "step at " + minStepIndex + ".." + maxStepIndex + ", isNoiseShared=" + isNoiseShared;
    assertThat(
            measurePercent(
                scenario,
                trial -> {
                  int stepIndex = minStepIndex + trial % (maxStepIndex - minStepIndex + 1);
                  TrendRow row =
                      simulateHistory(
                              RUN_COUNT, isNoiseShared, runIndex -> runIndex < stepIndex ? 1 : 1.25)
                          .get(0);
                  locatedCount[0] +=
                      row.listChanges().stream()
                              .anyMatch(
                                  change ->
                                      change.type() == TrendChange.Type.STEP
                                          && change.runIndex() == stepIndex)
                          ? 1
                          : 0;
                  return hasRegressed(row);
                }))
        .isGreaterThanOrEqualTo(minPowerPercent);
    assertThat(reportPercent(scenario + ", exact run", locatedCount[0])).isGreaterThan(70);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void detectsDriftOfOneAndAHalfPercentPerRun(boolean isNoiseShared) {
    assertThat(
            measurePercent(
                "drift, isNoiseShared=" + isNoiseShared,
                trial ->
                    hasRegressed(
                        simulateHistory(
                                RUN_COUNT, isNoiseShared, runIndex -> Math.pow(1.015, runIndex))
                            .get(0))))
        .isGreaterThanOrEqualTo(90);
  }

  /** Applies {@code slowdown} to the first label. */
  private List<TrendRow> simulateHistory(
      int runCount, boolean isNoiseShared, IntToDoubleFunction slowdown) {
    List<List<MetricSeries>> rows =
        Stream.generate(SeriesCollector::createRowSeries).limit(LABEL_COUNT).toList();
    for (int runIndex = 0; runIndex < runCount; runIndex++) {
      double sharedNoise = random.nextGaussian();
      for (int labelIndex = 0; labelIndex < LABEL_COUNT; labelIndex++) {
        double medianMs =
            (100 + 20 * labelIndex)
                * (labelIndex == 0 ? slowdown.applyAsDouble(runIndex) : 1)
                * Math.exp(RUN_NOISE * (isNoiseShared ? sharedNoise : random.nextGaussian()));
        List<MetricSeries> row = rows.get(labelIndex);
        for (int i = 0; i < SAMPLING_ERRORS.length; i++) {
          double valueMs =
              (i + 1) * medianMs * Math.exp(SAMPLING_ERRORS[i] * random.nextGaussian());
          row.get(i).addPoint(runIndex, Math.rint(valueMs), Math.pow(SAMPLING_ERRORS[i], 2));
        }
        double errorPercent = Math.max(0, 1 + 0.31 * random.nextGaussian());
        row.get(SAMPLING_ERRORS.length).addPoint(runIndex, errorPercent, 0.25 / SAMPLES_PER_LABEL);
      }
    }
    try (ExecutionContext context = new ExecutionContext(1, SectionProfiler.NO_OP)) {
      return new HistoryEvaluator(context, Tolerance.DEFAULT, -1, runCount - 1)
          .evaluateRows(rows).stream()
              .map(metrics -> new TrendRow(null, TrendRow.classifyRow(metrics), metrics))
              .toList();
    }
  }

  private static boolean hasRegressed(TrendRow row) {
    return row.outcome() == ComparisonOutcome.REGRESSED;
  }

  private static double measurePercent(String scenario, IntPredicate trial) {
    return reportPercent(scenario, IntStream.range(0, TRIAL_COUNT).filter(trial).count());
  }

  private static double reportPercent(String scenario, double count) {
    double percent = 100 * count / TRIAL_COUNT;
    System.out.printf(Locale.ROOT, "%s: %.1f%%%n", scenario, percent);
    return percent;
  }
}
