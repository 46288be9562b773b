package jtlanalyze.comparison;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.model.EvaluationStatus;

/**
 * The overall result of a comparison or a trend, from which the exit status and every format
 * derive.
 *
 * @param outcome INCONCLUSIVE if there is a blocking issue
 * @param blockingIssues the reasons why the status is UNDECIDED; empty if it is decided
 */
public record Verdict(
    ComparisonOutcome outcome, List<Diagnostic> blockingIssues, List<Diagnostic> warnings) {

  /**
   * Decides the verdict. {@code dataIssues} always block it. Each of {@code evidenceIssues} is a
   * warning if {@code criteria} allow its reason or {@code outcome} is REGRESSED, and otherwise
   * blocks it.
   */
  public static Verdict of(
      ComparisonOutcome outcome,
      List<Diagnostic> dataIssues,
      List<EvidenceIssue> evidenceIssues,
      List<Diagnostic> otherWarnings,
      VerdictCriteria criteria) {
    Set<Diagnostic> blockingIssues = new LinkedHashSet<>(dataIssues);
    Set<Diagnostic> warnings = new LinkedHashSet<>();
    for (EvidenceIssue issue : evidenceIssues) {
      if (outcome == ComparisonOutcome.REGRESSED
          || !dataIssues.isEmpty()
          || criteria.allowedReasons().contains(issue.getReason())) {
        warnings.add(issue);
      } else {
        blockingIssues.add(new ComparisonDiagnostic.NotAllowed(issue));
      }
    }
    warnings.addAll(otherWarnings);
    return new Verdict(
        blockingIssues.isEmpty() ? outcome : ComparisonOutcome.INCONCLUSIVE,
        List.copyOf(blockingIssues),
        List.copyOf(warnings));
  }

  public EvaluationStatus getStatus() {
    if (!blockingIssues.isEmpty()) {
      return EvaluationStatus.UNDECIDED;
    }
    return outcome == ComparisonOutcome.REGRESSED
        ? EvaluationStatus.FAILED
        : EvaluationStatus.PASSED;
  }

  /** Returns the reasons among {@code blockingIssues} that the user can allow. */
  public List<NoVerdictReason> listBlockingReasons() {
    return blockingIssues.stream()
        .flatMap(
            issue ->
                issue instanceof ComparisonDiagnostic.NotAllowed notAllowed
                    ? Stream.of(notAllowed.issue().getReason())
                    : Stream.empty())
        .distinct()
        .toList();
  }
}
