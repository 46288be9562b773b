package jtlanalyze.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.DoublePredicate;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.comparison.SnapshotGenerator.LabelModel;
import jtlanalyze.stats.ClusteredProportion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorRegressionDetectorTest {
  @ParameterizedTest
  @CsvSource({
    // labelCount, samplesPerLabel, backgroundErrorRate, outageStart, outageEnd, outageErrorRate
    "1, 3000, 0.02, 0.88, 1, 1",
    "4, 750, 0.02, 0, 0.12, 1",
    "4, 750, 0.02, 0.42, 0.49, 1",
    "4, 750, 0.2, 0.3, 0.5, 1",
    "4, 750, 0.02, 0.6, 0.75, 0.5",
    "4, 100, 0.02, 0.41, 0.53, 1",
    "4, 30, 0, 0.7, 1, 1",
    "50, 200, 0.02, 0.88, 1, 1"
  })
  void reportsOutageOfOneLabel(
      int labelCount,
      int samplesPerLabel,
      double backgroundErrorRate,
      double outageStart,
      double outageEnd,
      double outageErrorRate) {
    SnapshotGenerator generator = new SnapshotGenerator(labelCount, samplesPerLabel);
    DoublePredicate backgroundFailures = generator.createIndependentFailures(backgroundErrorRate);
    DoublePredicate outageFailures =
        generator
            .createIndependentFailures(outageErrorRate)
            .and(progress -> progress >= outageStart && progress < outageEnd);

    List<ComparisonOutcome> outcomes =
        compareErrorRates(
            generateRun(generator, backgroundFailures, backgroundFailures),
            generateRun(generator, backgroundFailures.or(outageFailures), backgroundFailures));

    assertThat(outcomes.get(0)).isEqualTo(ComparisonOutcome.REGRESSED);
    assertThat(outcomes.subList(1, labelCount)).doesNotContain(ComparisonOutcome.REGRESSED);
  }

  @ParameterizedTest
  @CsvSource({"3000, 9, REGRESSED", "3000, 2, REGRESSED", "5, 5, REGRESSED", "1, 1, INCONCLUSIVE"})
  void reportsTotalOutageUnlessSampleIsTooSmall(
      int baselineCount, int candidateCount, ComparisonOutcome expectedOutcome) {
    SnapshotGenerator generator = new SnapshotGenerator(1, baselineCount);
    DoublePredicate backgroundFailures = generator.createIndependentFailures(0.02);
    assertThat(
            compareErrorRates(
                generateRun(generator, backgroundFailures, backgroundFailures),
                generateRun(
                    new SnapshotGenerator(1, candidateCount),
                    progress -> true,
                    backgroundFailures)))
        .containsOnly(expectedOutcome);
  }

  @Test
  void reportsRegressionWhenEightOfNineSamplesFail() {
    DoublePredicate noFailures = progress -> false;
    assertThat(
            compareErrorRates(
                generateRun(new SnapshotGenerator(1, 100), noFailures, noFailures),
                generateRun(
                    new SnapshotGenerator(1, 9), progress -> progress > 1.0 / 9, noFailures)))
        .containsOnly(ComparisonOutcome.REGRESSED);
  }

  @Test
  void reportsNoRegressionWhenBaselineHasSimilarOutage() {
    SnapshotGenerator generator = new SnapshotGenerator(1, 3000);
    assertThat(
            compareErrorRates(
                generateRun(generator, progress -> progress < 0.07, progress -> false),
                generateRun(generator, progress -> progress > 0.88, progress -> false)))
        .containsOnly(ComparisonOutcome.INCONCLUSIVE);
  }

  @Test
  void discountsOnlyClusteredFailuresByBurstsInOtherLabels() {
    SnapshotGenerator generator = new SnapshotGenerator(2, 1000);
    DoublePredicate burstFailures = progress -> progress < 0.03;
    List<LabelSnapshot> baseline = generateRun(generator, progress -> false, burstFailures);
    List<LabelSnapshot> clusteredRun =
        generateRun(generator, progress -> progress % 0.5 < 0.03, burstFailures);
    List<LabelSnapshot> independentRun =
        generateRun(generator, generator.createIndependentFailures(0.06), burstFailures);

    assertThat(compareErrorRates(baseline, clusteredRun).get(0))
        .isEqualTo(ComparisonOutcome.INCONCLUSIVE);
    assertThat(compareErrorRates(baseline, independentRun).get(0))
        .isEqualTo(ComparisonOutcome.REGRESSED);
  }

  @Test
  void reportsNoRegressionForSingleShortBurst() {
    SnapshotGenerator generator = new SnapshotGenerator(1, 3000);
    assertThat(
            compareErrorRates(
                generateRun(generator, progress -> false, progress -> false),
                generateRun(generator, progress -> progress > 0.97, progress -> false)))
        .containsOnly(ComparisonOutcome.INCONCLUSIVE);
  }

  @Test
  void reportsRegressionOnlyIfWholeIntervalIsAboveTolerance() {
    // An increase of 3 percentage points is below the outage threshold.
    ErrorRatePair row =
        new ErrorRatePair(
            new ClusteredProportion(0.01, 10_000, 1, 19),
            new ClusteredProportion(0.04, 10_000, 2, 19),
            0);
    ErrorRegressionDetector detector = ErrorRegressionDetector.of(List.of(row, row));
    MetricChange change = row.computeChange();

    assertThat(change.difference().lowerBound()).isBetween(2.3, 2.5);
    assertThat(detector.isRegression(row, change, false, new Tolerance(10, 5, 2.3))).isTrue();
    assertThat(detector.isRegression(row, change, false, new Tolerance(10, 5, 2.5))).isFalse();
  }

  @Test
  void acceptsOutageWithinTolerance() {
    ErrorRatePair row =
        new ErrorRatePair(
            new ClusteredProportion(0.02, 3000, 1, 19),
            new ClusteredProportion(0.13, 3000, 130, 19),
            300);
    ErrorRegressionDetector detector = ErrorRegressionDetector.of(List.of(row, row));

    assertThat(detector.isRegression(row, row.computeChange(), false, new Tolerance(10, 5, 10)))
        .isTrue();
    assertThat(detector.isRegression(row, row.computeChange(), false, new Tolerance(10, 5, 12)))
        .isFalse();
  }

  private static List<LabelSnapshot> generateRun(
      SnapshotGenerator generator,
      DoublePredicate firstLabelFailure,
      DoublePredicate otherLabelFailure) {
    return generator.generateRun(
        labelIndex ->
            new LabelModel(progress -> 1, labelIndex == 0 ? firstLabelFailure : otherLabelFailure));
  }

  private static List<ComparisonOutcome> compareErrorRates(
      List<LabelSnapshot> baseline, List<LabelSnapshot> candidate) {
    return SnapshotGenerator.compareRuns(baseline, candidate).stream()
        .map(row -> row.outcomes().get(ComparedMetric.ERRORS))
        .toList();
  }
}
