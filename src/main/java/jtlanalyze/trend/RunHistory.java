package jtlanalyze.trend;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jtlanalyze.comparison.FilterReconciler;
import jtlanalyze.comparison.VerdictCriteria;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.diagnostic.UserException;
import org.jspecify.annotations.Nullable;

/**
 * The runs that a trend evaluates.
 *
 * @param runs in time order; not empty
 * @param sinceRun the run at which the reference level starts; null for the earliest stable runs
 * @param skippedRuns the older runs that are not comparable with the latest
 * @param blockingIssues the inputs that prevent a verdict
 */
public record RunHistory(
    List<TrendRun> runs,
    @Nullable TrendRun sinceRun,
    List<TrendDiagnostic> skippedRuns,
    List<Diagnostic> blockingIssues) {

  /**
   * Sorts {@code allRuns}, and skips those that are not comparable. Equal start times keep their
   * order.
   */
  public static RunHistory of(
      List<TrendRun> allRuns,
      @Nullable TrendRun sinceRun,
      List<Diagnostic> readIssues,
      VerdictCriteria criteria) {
    List<TrendRun> sortedRuns =
        allRuns.stream().sorted(Comparator.comparingLong(run -> run.metadata().startMs())).toList();
    TrendRun latestRun = sortedRuns.get(sortedRuns.size() - 1);
    List<Diagnostic> blockingIssues = new ArrayList<>(readIssues);
    blockingIssues.addAll(criteria.findDataIssues(latestRun.name(), latestRun.metadata()));
    List<TrendDiagnostic> skippedRuns = new ArrayList<>();
    Map<List<Long>, TrendRun> runsByIdentity = new LinkedHashMap<>();
    for (TrendRun run : sortedRuns) {
      List<Diagnostic> dataIssues = criteria.findDataIssues(run.name(), run.metadata());
      if (run.metadata().startMs() == 0 && latestRun.metadata().startMs() > 0) {
        blockingIssues.add(new TrendDiagnostic.NoStartTime(run.name()));
      } else if (hasOtherFilters(run, latestRun)) {
        skippedRuns.add(new TrendDiagnostic.OtherFilters(run.name(), run.filters()));
      } else if (!dataIssues.isEmpty() && !run.equals(latestRun)) {
        skippedRuns.add(new TrendDiagnostic.UnusableData(run.name(), dataIssues.get(0)));
      } else {
        TrendRun originalRun = runsByIdentity.putIfAbsent(computeIdentity(run), run);
        if (originalRun != null) {
          skippedRuns.add(new TrendDiagnostic.Duplicate(run.name(), originalRun.name()));
        }
      }
    }
    TrendRun retainedSinceRun =
        sinceRun == null ? null : runsByIdentity.get(computeIdentity(sinceRun));
    if (sinceRun != null && retainedSinceRun == null) {
      throw createSinceException(sinceRun);
    }
    return new RunHistory(
        List.copyOf(runsByIdentity.values()), retainedSinceRun, skippedRuns, blockingIssues);
  }

  public TrendRun getLatestRun() {
    return runs.get(runs.size() - 1);
  }

  static UserException createSinceException(TrendRun sinceRun) {
    return new UserException(
        "--since "
            + sinceRun.name()
            + " is not a usable run of this history. Specify one of its runs that has complete data, and the filters and labels of the latest.");
  }

  private static List<Long> computeIdentity(TrendRun run) {
    return List.of(run.metadata().startMs(), run.metadata().rowCount(), (long) run.netTotalHash());
  }

  private static boolean hasOtherFilters(TrendRun run, TrendRun latestRun) {
    return !FilterReconciler.findUnmatchedFilters(run.filters(), latestRun.filters()).isEmpty()
        || !FilterReconciler.findUnmatchedFilters(latestRun.filters(), run.filters()).isEmpty();
  }
}
