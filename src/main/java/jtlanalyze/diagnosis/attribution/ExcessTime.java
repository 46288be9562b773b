package jtlanalyze.diagnosis.attribution;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The time by which slow requests exceed reference requests of the same labels, and its sources.
 *
 * @param phase null unless one phase explains most of the excess
 * @param labels null unless a few labels explain most of it
 * @param isEstimate whether the values were measured on only a part of the requests
 */
public record ExcessTime(
    Means elapsedMs, @Nullable PhaseIncrease phase, @Nullable Labels labels, boolean isEstimate) {
  private static final int MIN_SLOW_ROW_COUNT = 10;
  private static final int MIN_LABEL_ROW_COUNT = 20;
  private static final int MAX_LABEL_COUNT = 3;

  /** The minimum ratio of the labels' increase per request to that of the other labels. */
  private static final double MIN_INCREASE_RATIO = 3;

  /** The labels that have {@code percentOfExcess}, and the means of their requests. */
  public record Labels(
      List<String> names, Means elapsedMs, double percentOfExcess, double percentOfRequests) {}

  /** The successful rows of each side. */
  private record Sides(int[] labelIds, int[] slowRows, int[] referenceRows, int labelCount) {
    double[] sumByLabel(int[] rows, IntToDoubleFunction valueOfRow) {
      double[] sums = new double[labelCount];
      for (int row : rows) {
        sums[labelIds[row]] += valueOfRow.applyAsDouble(row);
      }
      return sums;
    }
  }

  /** Per label that has rows on both sides: sums over its slow rows. */
  private record LabelSums(int labelId, double rowCount, double sum, double referenceSum) {}

  /** Returns an empty result if there are too few successful requests to compare. */
  static Optional<ExcessTime> compare(
      RequestTable table, IntPredicate isSlowRow, IntPredicate isReferenceRow) {
    Sides sides =
        new Sides(
            table.labels().valueIds(),
            selectSuccesses(table, isSlowRow),
            selectSuccesses(table, isReferenceRow),
            table.labels().getValueCount());
    List<LabelSums> labelSums = computeLabelSums(sides, row -> table.elapsedMs()[row]);
    // Unless most slow rows have a reference, the comparison is not about them.
    if (countRows(labelSums) < Math.max(MIN_SLOW_ROW_COUNT, sides.slowRows.length / 2)) {
      return Optional.empty();
    }
    double rowCount = countRows(labelSums);
    Means elapsedMs = computeMeans(labelSums, rowCount);
    return Optional.of(
        new ExcessTime(
            elapsedMs,
            PhaseIncrease.findDominantPhase(
                    elapsedMs,
                    phase ->
                        computeMeans(
                            computeLabelSums(sides, row -> table.computePhaseMs(phase, row)),
                            rowCount))
                .orElse(null),
            findDominantLabels(labelSums, table.labels().factor().values()),
            table.isSampled()));
  }

  private static int[] selectSuccesses(RequestTable table, IntPredicate isSelected) {
    return IntStream.range(0, table.getRowCount())
        .filter(row -> table.isSuccess(row) && isSelected.test(row))
        .toArray();
  }

  private static List<LabelSums> computeLabelSums(Sides sides, IntToDoubleFunction valueOfRow) {
    double[] counts = sides.sumByLabel(sides.slowRows, row -> 1);
    double[] sums = sides.sumByLabel(sides.slowRows, valueOfRow);
    double[] referenceCounts = sides.sumByLabel(sides.referenceRows, row -> 1);
    double[] referenceSums = sides.sumByLabel(sides.referenceRows, valueOfRow);
    return IntStream.range(0, counts.length)
        .filter(id -> counts[id] > 0 && referenceCounts[id] > 0)
        .mapToObj(
            id ->
                new LabelSums(
                    id, counts[id], sums[id], counts[id] * referenceSums[id] / referenceCounts[id]))
        .toList();
  }

  private static double countRows(List<LabelSums> labelSums) {
    return labelSums.stream().mapToDouble(LabelSums::rowCount).sum();
  }

  private static Means computeMeans(List<LabelSums> labelSums, double rowCount) {
    return new Means(
        labelSums.stream().mapToDouble(LabelSums::sum).sum() / rowCount,
        labelSums.stream().mapToDouble(LabelSums::referenceSum).sum() / rowCount);
  }

  /** A delay that all labels share, whether as a constant or as a factor, singles out none. */
  private static @Nullable Labels findDominantLabels(
      List<LabelSums> labelSums, List<String> names) {
    double rowCount = countRows(labelSums);
    Means totalMeans = computeMeans(labelSums, rowCount);
    List<LabelSums> sortedSums =
        labelSums.stream()
            .filter(label -> label.rowCount >= MIN_LABEL_ROW_COUNT)
            .sorted(Comparator.comparingDouble(label -> label.referenceSum - label.sum))
            .limit(Math.min(MAX_LABEL_COUNT, labelSums.size() - 1))
            .toList();
    for (int labelCount = 1; labelCount <= sortedSums.size(); labelCount++) {
      List<LabelSums> group = sortedSums.subList(0, labelCount);
      Means contribution = computeMeans(group, rowCount);
      double excessFraction = contribution.computeDifference() / totalMeans.computeDifference();
      double rowFraction = countRows(group) / rowCount;
      if (PhaseIncrease.isDominant(contribution, totalMeans)
          && rowCount - countRows(group) >= MIN_LABEL_ROW_COUNT
          && excessFraction * (1 - rowFraction)
              >= MIN_INCREASE_RATIO * (1 - excessFraction) * rowFraction) {
        return new Labels(
            group.stream().map(label -> names.get(label.labelId)).toList(),
            computeMeans(group, countRows(group)),
            100 * Math.min(1, excessFraction),
            100 * rowFraction);
      }
    }
    return null;
  }
}
