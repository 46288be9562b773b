package jtlanalyze.diagnosis.attribution;

import java.util.List;

/**
 * Rows of the net total as parallel arrays, sorted by end time.
 *
 * @param isSampled whether the rows are only a part of the net total
 * @param threadIds dense IDs that are unique across origins
 * @param columns the generator, then the variables in ascending order of value count
 */
record RequestTable(
    boolean isSampled,
    long[] endMs,
    int[] elapsedMs,
    int[] latencyMs,
    int[] connectMs,
    int[] errorIds,
    int[] threadIds,
    Column labels,
    List<Column> columns) {

  /** The index in {@code factor.values} of each row. */
  record Column(Factor factor, int[] valueIds) {
    int getValueCount() {
      return factor.values().size();
    }
  }

  int getRowCount() {
    return endMs.length;
  }

  boolean isSuccess(int row) {
    return errorIds[row] == 0;
  }

  /** Returns 0 for every phase if the sampler does not measure Latency, and so reports 0. */
  int computePhaseMs(RequestPhase phase, int row) {
    if (latencyMs[row] == 0) {
      return 0;
    }
    return switch (phase) {
      case CONNECT -> connectMs[row];
      case SERVER -> latencyMs[row] - connectMs[row];
      case DOWNLOAD -> elapsedMs[row] - latencyMs[row];
    };
  }
}
