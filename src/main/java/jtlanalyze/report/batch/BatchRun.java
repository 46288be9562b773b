package jtlanalyze.report.batch;

import static java.util.stream.Collectors.joining;

import jtlanalyze.comparison.Comparison;
import jtlanalyze.comparison.ComparisonOutcome;
import jtlanalyze.report.comparison.ComparisonTableFactory;
import org.jspecify.annotations.Nullable;

/**
 * A result file with its test assignment and its comparison with the previous run.
 *
 * @param testNumber 1-based; 0 if the file has no timestamps or no totals, which excludes it from
 *     trends
 * @param previousRunComparison null if the run was not compared with an earlier run
 */
public record BatchRun(
    BatchFileSummary file, int testNumber, @Nullable PreviousRunComparison previousRunComparison) {
  private static final int MAX_LISTED_REGRESSIONS = 3;

  /**
   * The result of comparing a run with the previous run of the same test.
   *
   * @param regressionDetails describes the regressed metrics; empty unless {@code outcome} is
   *     REGRESSED
   */
  public record PreviousRunComparison(
      String previousRunName, ComparisonOutcome outcome, String regressionDetails) {
    public static PreviousRunComparison of(Comparison comparison) {
      String previousRunName = comparison.baseline().name();
      if (comparison.verdict().outcome() != ComparisonOutcome.REGRESSED) {
        return new PreviousRunComparison(previousRunName, comparison.verdict().outcome(), "");
      }
      String regressionsText =
          comparison.sortRowsBySeverity().stream()
              .filter(row -> row.outcome() == ComparisonOutcome.REGRESSED)
              .limit(MAX_LISTED_REGRESSIONS)
              .map(
                  row ->
                      ComparisonTableFactory.formatRowName(row)
                          + ": "
                          + ComparisonTableFactory.describeChange(row.findCausingChanges().get(0)))
              .collect(joining("; "));
      String warningSuffix =
          comparison.verdict().warnings().isEmpty()
              ? ""
              : " " + comparison.verdict().warnings().get(0).formatMessage();
      return new PreviousRunComparison(
          previousRunName,
          ComparisonOutcome.REGRESSED,
          comparison.countOutcomes().describeRegressedRows()
              + ". "
              + regressionsText
              + "."
              + warningSuffix);
    }
  }

  public boolean hasRegressed() {
    return previousRunComparison != null
        && previousRunComparison.outcome == ComparisonOutcome.REGRESSED;
  }
}
