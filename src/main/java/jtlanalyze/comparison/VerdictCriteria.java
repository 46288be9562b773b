package jtlanalyze.comparison;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.quality.MalformedRowLimit;

/** The tolerance, malformed row limit and allowed reasons of a comparison or a trend. */
public record VerdictCriteria(
    Tolerance tolerance, MalformedRowLimit malformedRowLimit, Set<NoVerdictReason> allowedReasons) {
  public static final VerdictCriteria DEFAULT =
      new VerdictCriteria(Tolerance.DEFAULT, MalformedRowLimit.DEFAULT, Set.of());

  public VerdictCriteria {
    allowedReasons = Set.copyOf(allowedReasons);
  }

  /** Returns the issues of one run that prevent a verdict, even if it regressed. */
  public List<Diagnostic> findDataIssues(String runName, RunSnapshot.RunMetadata metadata) {
    List<Diagnostic> issues =
        new ArrayList<>(metadata.dataQuality().findBlockingIssues(malformedRowLimit));
    if (!metadata.hasPercentiles()) {
      issues.add(new ComparisonDiagnostic.NoPercentiles(runName));
    }
    return issues;
  }
}
