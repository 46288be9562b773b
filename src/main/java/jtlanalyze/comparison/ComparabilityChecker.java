package jtlanalyze.comparison;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.model.LabelKey;

/** Detects differences in labels, load and columns that limit the comparability of two runs. */
public final class ComparabilityChecker {
  private final RunSnapshot baseline;
  private final RunSnapshot candidate;
  private final LabelMix baselineMix;
  private final LabelMix candidateMix;
  private final RunLoad baselineLoad;
  private final RunLoad candidateLoad;
  private final boolean hasDifferentRequestMix;

  public ComparabilityChecker(RunSnapshot baseline, RunSnapshot candidate) {
    this.baseline = baseline;
    this.candidate = candidate;
    baselineMix = LabelMix.of(baseline);
    candidateMix = LabelMix.of(candidate);
    baselineLoad = RunLoad.of(baseline);
    candidateLoad = RunLoad.of(candidate);
    hasDifferentRequestMix = baselineMix.differsFrom(candidateMix);
  }

  /** Returns the issues that prevent any verdict. */
  List<Diagnostic> findDataIssues(VerdictCriteria criteria) {
    List<Diagnostic> issues = new ArrayList<>();
    for (RunSnapshot run : List.of(baseline, candidate)) {
      issues.addAll(criteria.findDataIssues(run.name(), run.metadata()));
    }
    if (!hasCommonLabel()) {
      issues.add(new ComparisonDiagnostic.NoCommonLabels());
    }
    return issues;
  }

  /** Returns the issues that prevent a pass. */
  public List<EvidenceIssue> findEvidenceIssues(Collection<LabelKey> inconclusiveLabels) {
    List<EvidenceIssue> issues = new ArrayList<>();
    if (hasCommonLabel()) {
      baselineMix.findRemovedLabels(candidateMix).ifPresent(issues::add);
      baselineMix.findDepletedLabels(candidateMix).ifPresent(issues::add);
    }
    if (baseline.metadata().hasOutcomes() && !candidate.metadata().hasOutcomes()) {
      issues.add(new EvidenceIssue.MissingOutcomes(candidate.name()));
    }
    baselineLoad.findMismatch(candidateLoad).ifPresent(issues::add);
    Set<LabelKey> untestedLabels = new HashSet<>(inconclusiveLabels);
    untestedLabels.addAll(candidateMix.findMissingLabels(baselineMix));
    List<String> failingLabelNames =
        UntestedFailureDetector.findFailingLabels(baseline, candidate, untestedLabels);
    if (!failingLabelNames.isEmpty()) {
      issues.add(
          new EvidenceIssue.UntestedLabels(EvidenceIssue.Symptom.FAILING, failingLabelNames));
    }
    List<String> slowLabelNames = UntestedSlowdownDetector.findSlowLabels(baseline, candidate);
    if (!slowLabelNames.isEmpty()) {
      issues.add(new EvidenceIssue.UntestedLabels(EvidenceIssue.Symptom.SLOW, slowLabelNames));
    }
    return issues;
  }

  boolean hasDifferentRequestMix() {
    return hasDifferentRequestMix;
  }

  public List<Diagnostic> findWarnings() {
    List<Diagnostic> warnings = new ArrayList<>();
    List<LoadDifference> loadDifferences = baselineLoad.findDifferences(candidateLoad);
    if (!loadDifferences.isEmpty() && baselineLoad.findMismatch(candidateLoad).isEmpty()) {
      warnings.add(new ComparisonDiagnostic.DifferentLoads(loadDifferences));
    }
    if (hasDifferentRequestMix && hasCommonLabel()) {
      warnings.add(new ComparisonDiagnostic.DifferentRequestMix());
    }
    // If only the candidate has no outcomes, that is an EvidenceIssue instead.
    for (RunSnapshot run : List.of(baseline, candidate)) {
      if (!baseline.metadata().hasOutcomes() && !run.metadata().hasOutcomes()) {
        warnings.add(new ComparisonDiagnostic.UnknownOutcomes(run.name()));
      }
    }
    return warnings;
  }

  private boolean hasCommonLabel() {
    return !Collections.disjoint(baseline.labels().keySet(), candidate.labels().keySet());
  }
}
