package jtlanalyze.diagnosis.attribution;

import java.util.function.IntUnaryOperator;

/**
 * A partition of rows into small blocks that are adjacent in time and have the same key, such as
 * the label. A comparison within strata is not confounded by the key or by the load.
 *
 * @param stratumIds by row; {@link #EXCLUDED} for a row that is not compared
 * @param sizes the row count by stratum ID
 */
record Strata(int[] stratumIds, int[] sizes) {
  static final int EXCLUDED = -1;

  private static final int MAX_SIZE = 16;

  /** {@code keyOfRow} returns a value below {@code keyCount}, or {@link #EXCLUDED}. */
  static Strata of(int rowCount, int keyCount, IntUnaryOperator keyOfRow) {
    int[] stratumIds = new int[rowCount];
    int[] sizes = new int[rowCount / MAX_SIZE + Math.min(rowCount, keyCount)];
    int[] openStratumIds = new int[keyCount];
    int[] rowCountsByKey = new int[keyCount];
    for (int row = 0, stratumCount = 0; row < rowCount; row++) {
      int key = keyOfRow.applyAsInt(row);
      if (key == EXCLUDED) {
        stratumIds[row] = EXCLUDED;
        continue;
      }
      if (rowCountsByKey[key]++ % MAX_SIZE == 0) {
        openStratumIds[key] = stratumCount++;
      }
      stratumIds[row] = openStratumIds[key];
      sizes[stratumIds[row]]++;
    }
    return new Strata(stratumIds, sizes);
  }

  /** Returns each of {@code values} minus the mean of its stratum; 0 for an excluded row. */
  double[] centerValues(double[] values) {
    double[] sums = new double[sizes.length];
    for (int row = 0; row < values.length; row++) {
      if (stratumIds[row] != EXCLUDED) {
        sums[stratumIds[row]] += values[row];
      }
    }
    double[] deviations = new double[values.length];
    for (int row = 0; row < values.length; row++) {
      int stratumId = stratumIds[row];
      deviations[row] =
          stratumId == EXCLUDED ? 0 : values[row] - sums[stratumId] / sizes[stratumId];
    }
    return deviations;
  }
}
