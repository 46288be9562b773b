package jtlanalyze.diagnosis.attribution;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import jtlanalyze.stats.StudentTDistribution;

/**
 * Compares the rows that have some values of a column, the group, with the other rows of the same
 * {@link Strata}. A stratum is matched if it has rows of both sides; the others are ignored.
 */
final class MatchedComparison {
  private static final int MIN_MATCHED_STRATUM_COUNT = 5;

  /** Of the rows of at least one side. A column that only marks periods of the test has less. */
  private static final double MIN_MATCHED_FRACTION = 0.5;

  /** A difference of which one cluster contributes more is specific to a thread, not to a value. */
  private static final double MAX_CLUSTER_CONTRIBUTION = 0.6;

  private final Strata strata;
  private final RequestTable.Column column;
  private final boolean[] isGroupValue;
  private final int[] groupSizes;

  /** Group membership (0 or 1) minus its mean in the stratum; 0 unless the stratum is matched. */
  private final double[] regressors;

  MatchedComparison(Strata strata, RequestTable.Column column, boolean[] isGroupValue) {
    this.strata = strata;
    this.column = column;
    this.isGroupValue = isGroupValue;
    groupSizes = new int[strata.sizes().length];
    double[] memberships = new double[column.valueIds().length];
    for (int row = 0; row < memberships.length; row++) {
      if (isIncluded(row) && isInGroup(row)) {
        memberships[row] = 1;
        groupSizes[strata.stratumIds()[row]]++;
      }
    }
    regressors = strata.centerValues(memberships);
  }

  RequestTable.Column getColumn() {
    return column;
  }

  boolean isGroupValue(int valueId) {
    return isGroupValue[valueId];
  }

  boolean isInGroup(int row) {
    return isGroupValue[column.valueIds()[row]];
  }

  boolean isIncluded(int row) {
    return strata.stratumIds()[row] != Strata.EXCLUDED;
  }

  /** Returns whether the two sides have enough strata in common to be compared. */
  boolean hasOverlap() {
    int matchedCount = 0;
    // Index 0 is the group, index 1 the other rows.
    int[] rowCounts = new int[2];
    int[] matchedRowCounts = new int[2];
    for (int i = 0; i < groupSizes.length; i++) {
      int otherSize = strata.sizes()[i] - groupSizes[i];
      rowCounts[0] += groupSizes[i];
      rowCounts[1] += otherSize;
      if (groupSizes[i] > 0 && otherSize > 0) {
        matchedCount++;
        matchedRowCounts[0] += groupSizes[i];
        matchedRowCounts[1] += otherSize;
      }
    }
    return matchedCount >= MIN_MATCHED_STRATUM_COUNT
        && (matchedRowCounts[0] >= MIN_MATCHED_FRACTION * rowCounts[0]
            || matchedRowCounts[1] >= MIN_MATCHED_FRACTION * rowCounts[1]);
  }

  /** Returns the mean of the group, and the one that the other rows of its strata predict. */
  Means computeMeans(IntToDoubleFunction valueOfRow) {
    double groupSum = 0;
    double referenceSum = 0;
    int groupCount = 0;
    for (int row = 0; row < regressors.length; row++) {
      if (regressors[row] > 0) {
        groupSum += valueOfRow.applyAsDouble(row);
        groupCount++;
      } else if (regressors[row] < 0) {
        int stratumId = strata.stratumIds()[row];
        int otherSize = strata.sizes()[stratumId] - groupSizes[stratumId];
        referenceSum += valueOfRow.applyAsDouble(row) * groupSizes[stratumId] / otherSize;
      }
    }
    return new Means(groupSum / groupCount, referenceSum / groupCount);
  }

  /** Returns the part of the sum of the squares of {@code deviations} that the group explains. */
  double computeExplainedSquares(double[] deviations) {
    double crossProduct = computeDotProduct(regressors, deviations);
    return crossProduct * crossProduct / computeDotProduct(regressors, regressors);
  }

  /**
   * Returns the one-sided p-value of a higher mean in the group.
   *
   * @param deviations the result of {@link Strata#centerValues}
   */
  double computePValue(double[] deviations, int[] threadIds) {
    return Math.max(computeRowPValue(deviations), computeClusterPValue(deviations, threadIds));
  }

  /** Guards against rare events, whose counts per cluster can be equal without being precise. */
  private double computeRowPValue(double[] deviations) {
    double[] scores = new double[regressors.length];
    Arrays.setAll(scores, row -> regressors[row] * deviations[row]);
    double zScore =
        computeDotProduct(regressors, deviations) / Math.sqrt(computeDotProduct(scores, scores));
    return zScore > 0 ? StudentTDistribution.computeTailProbability(zScore, scores.length) : 1;
  }

  /** A cluster is the consecutive requests of one thread with one value, which are dependent. */
  private double computeClusterPValue(double[] deviations, int[] threadIds) {
    double regressorSquares = computeDotProduct(regressors, regressors);
    double crossProduct = computeDotProduct(regressors, deviations);
    double slope = crossProduct / regressorSquares;
    int[] clusterIds = new int[regressors.length];
    int clusterCount = assignClusters(threadIds, clusterIds);
    int[] sizes = new int[clusterCount];
    double[] residualSums = new double[clusterCount];
    double[] scores = new double[clusterCount];
    double[] contributions = new double[clusterCount];
    for (int row = 0; row < regressors.length; row++) {
      if (regressors[row] != 0) {
        double residual = deviations[row] - slope * regressors[row];
        sizes[clusterIds[row]]++;
        residualSums[clusterIds[row]] += residual;
        scores[clusterIds[row]] += regressors[row] * residual;
        contributions[clusterIds[row]] += regressors[row] * deviations[row];
      }
    }
    double betweenSquares = 0;
    double maxContribution = 0;
    for (int i = 0; i < clusterCount; i++) {
      betweenSquares += residualSums[i] * residualSums[i] / sizes[i];
      maxContribution = Math.max(maxContribution, contributions[i]);
    }
    int degreesOfFreedom = clusterCount - 2;
    if (degreesOfFreedom < 1 || maxContribution > MAX_CLUSTER_CONTRIBUTION * crossProduct) {
      return 1;
    }
    // The pooled estimate is valid for few clusters, and the sandwich estimate for unequal ones.
    double variance =
        Math.max(
                betweenSquares / regressorSquares,
                computeDotProduct(scores, scores) * clusterCount / Math.pow(regressorSquares, 2))
            / degreesOfFreedom;
    return slope > 0
        ? StudentTDistribution.computeTailProbability(
            slope / Math.sqrt(Math.max(variance, Double.MIN_NORMAL)), degreesOfFreedom)
        : 1;
  }

  /** Writes the cluster ID of each matched row to {@code clusterIds}; returns the ID count. */
  private int assignClusters(int[] threadIds, int[] clusterIds) {
    int clusterCount = 0;
    // By thread ID: the index of the thread's previous row plus 1, or 0.
    int[] previousRowNumbers = new int[threadIds.length];
    int[] valueIds = column.valueIds();
    for (int row = 0; row < regressors.length; row++) {
      if (regressors[row] != 0) {
        int previousRow = previousRowNumbers[threadIds[row]] - 1;
        boolean isContinued = previousRow >= 0 && valueIds[previousRow] == valueIds[row];
        clusterIds[row] = isContinued ? clusterIds[previousRow] : clusterCount++;
        previousRowNumbers[threadIds[row]] = row + 1;
      }
    }
    // With one thread name per generator, a difference between threads is one between generators.
    if (column.factor().kind() == Factor.Kind.GENERATOR && clusterCount <= column.getValueCount()) {
      clusterCount = 0;
      for (int row = 0; row < regressors.length; row++) {
        clusterIds[row] = regressors[row] == 0 ? 0 : clusterCount++;
      }
    }
    return clusterCount;
  }

  private static double computeDotProduct(double[] left, double[] right) {
    double sum = 0;
    for (int i = 0; i < left.length; i++) {
      sum += left[i] * right[i];
    }
    return sum;
  }
}
