package jtlanalyze.trend;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.filter.FilterTerm;

/**
 * One run of a history. Its snapshot is loaded on demand, so that memory does not grow with the
 * size of all snapshots.
 *
 * @param netTotalHash distinguishes different runs with the same start time from copies of one run
 */
public record TrendRun(
    String name,
    RunSnapshot.RunMetadata metadata,
    List<FilterTerm> filters,
    int netTotalHash,
    Supplier<RunSnapshot> snapshotSupplier) {

  /** Describes {@code snapshot}, which {@code snapshotSupplier} loads again. */
  public static TrendRun of(RunSnapshot snapshot, Supplier<RunSnapshot> snapshotSupplier) {
    return new TrendRun(
        snapshot.name(),
        snapshot.metadata(),
        snapshot.filters(),
        Objects.hash(
            snapshot.netTotal().successTimes().getSum(),
            Arrays.hashCode(snapshot.netTotal().blocks().getLogSums())),
        snapshotSupplier);
  }
}
