package jtlanalyze.diagnosis.attribution;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Selects the groups of rows in which an outcome is higher, by forward selection: each group is
 * compared within the groups selected before it, so that of correlated columns only one is named.
 */
final class GroupSelector {
  private static final int MAX_GROUP_COUNT = 3;

  /** Per column and outcome, after the correction for the choice of values. */
  private static final double SIGNIFICANCE_LEVEL = 0.002;

  /** A value in a group contributes at least this fraction of the largest contribution. */
  private static final double MIN_VALUE_CONTRIBUTION = 0.15;

  /** An earlier, coarser column is preferred if it explains this fraction of the maximum. */
  private static final double MIN_EXPLAINED_FRACTION = 0.9;

  /** {@code choiceCount} is the number of groups of that size that the column has. */
  private record Candidate(MatchedComparison comparison, double choiceCount) {}

  private final RequestTable table;
  private final double[] outcomes;
  private final IntPredicate isRowIncluded;
  private final List<MatchedComparison> selectedGroups = new ArrayList<>();

  GroupSelector(RequestTable table, double[] outcomes, IntPredicate isRowIncluded) {
    this.table = table;
    this.outcomes = outcomes;
    this.isRowIncluded = isRowIncluded;
  }

  /** Selects among generators and variables, comparing requests of the same label. */
  List<MatchedComparison> selectColumnGroups(Predicate<MatchedComparison> isLargeEffect) {
    List<RequestTable.Column> columns = new ArrayList<>(table.columns());
    while (!columns.isEmpty() && selectedGroups.size() < MAX_GROUP_COUNT) {
      Optional<MatchedComparison> group = selectGroup(createStrata(true), columns, isLargeEffect);
      if (group.isEmpty()) {
        break;
      }
      selectedGroups.add(group.get());
      columns.remove(group.get().getColumn());
    }
    return List.copyOf(selectedGroups);
  }

  /** Selects labels, within the groups that {@link #selectColumnGroups} has selected. */
  Optional<MatchedComparison> selectLabelGroup(Predicate<MatchedComparison> isLargeEffect) {
    return selectGroup(createStrata(false), List.of(table.labels()), isLargeEffect);
  }

  private Strata createStrata(boolean isByLabel) {
    return Strata.of(
        table.getRowCount(),
        (isByLabel ? table.labels().getValueCount() : 1) << selectedGroups.size(),
        row -> {
          int key = isByLabel ? table.labels().valueIds()[row] : 0;
          for (int i = 0; i < selectedGroups.size(); i++) {
            key = 2 * key + (selectedGroups.get(i).isInGroup(row) ? 1 : 0);
          }
          return isRowIncluded.test(row) ? key : Strata.EXCLUDED;
        });
  }

  private Optional<MatchedComparison> selectGroup(
      Strata strata,
      List<RequestTable.Column> columns,
      Predicate<MatchedComparison> isLargeEffect) {
    double[] deviations = strata.centerValues(outcomes);
    List<MatchedComparison> groups =
        columns.stream()
            .map(column -> splitValues(strata, column, deviations))
            .filter(
                candidate ->
                    candidate.comparison.hasOverlap()
                        && isLargeEffect.test(candidate.comparison)
                        && candidate.comparison.computePValue(deviations, table.threadIds())
                            <= SIGNIFICANCE_LEVEL / candidate.choiceCount)
            .map(Candidate::comparison)
            .toList();
    double maxSquares =
        groups.stream()
            .mapToDouble(group -> group.computeExplainedSquares(deviations))
            .max()
            .orElse(0);
    return groups.stream()
        .filter(
            group ->
                group.computeExplainedSquares(deviations) >= MIN_EXPLAINED_FRACTION * maxSquares)
        .findFirst();
  }

  /** Returns the group of the highest values that explains the most of {@code deviations}. */
  private static Candidate splitValues(
      Strata strata, RequestTable.Column column, double[] deviations) {
    double[] sums = new double[column.getValueCount()];
    int[] counts = new int[sums.length];
    for (int row = 0; row < deviations.length; row++) {
      if (strata.stratumIds()[row] != Strata.EXCLUDED) {
        sums[column.valueIds()[row]] += deviations[row];
        counts[column.valueIds()[row]]++;
      }
    }
    double minSum =
        MIN_VALUE_CONTRIBUTION
            * IntStream.range(0, sums.length).mapToDouble(id -> sums[id]).max().orElse(0);
    List<Integer> valueIds =
        IntStream.range(0, sums.length)
            .filter(id -> sums[id] > minSum && !column.factor().isUnset(id))
            .boxed()
            .sorted(Comparator.comparingDouble(id -> -sums[id] / counts[id]))
            .toList();
    double rowCount = IntStream.of(counts).sum();
    double groupSum = 0;
    double groupRowCount = 0;
    double maxSquares = 0;
    int groupSize = 0;
    for (int i = 0; i < valueIds.size(); i++) {
      groupSum += sums[valueIds.get(i)];
      groupRowCount += counts[valueIds.get(i)];
      double squares = groupSum * groupSum / (groupRowCount * (rowCount - groupRowCount));
      if (squares > maxSquares) {
        maxSquares = squares;
        groupSize = i + 1;
      }
    }
    boolean[] isGroupValue = new boolean[sums.length];
    long usedValueCount = IntStream.of(counts).filter(count -> count > 0).count();
    double choiceCount = 1;
    for (int i = 0; i < groupSize; i++) {
      isGroupValue[valueIds.get(i)] = true;
      choiceCount *= (double) (usedValueCount - i) / (i + 1);
    }
    return new Candidate(new MatchedComparison(strata, column, isGroupValue), choiceCount);
  }
}
