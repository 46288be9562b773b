package jtlanalyze.comparison;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import jtlanalyze.baseline.LabelSnapshot;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.filter.FilterTerm;
import jtlanalyze.filter.LabelFilter;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;

/**
 * Ensures that both inputs of a comparison have the same filters, including a stored summary, which
 * has no samples to filter.
 */
public final class FilterReconciler {

  private FilterReconciler() {}

  /**
   * Applies {@code sampleFilter} to {@code storedRun}. Filters that remove whole labels are
   * supported, but removing a label that is part of the net total empties the net total. Any other
   * filter is rejected unless the summary was created with it.
   */
  public static RunSnapshot applyFilter(
      SampleFilter sampleFilter, RunSnapshot storedRun, List<Diagnostic> warnings) {
    List<FilterTerm> missingFilters = new ArrayList<>(sampleFilter.listTerms());
    missingFilters.removeAll(storedRun.filters());
    boolean hasDifferentRunOption =
        missingFilters.removeIf(filter -> filter.getType() == FilterTerm.Type.RUN);
    if (hasDifferentRunOption
        && (sampleFilter.runNumber() > 1
            || containsType(storedRun.filters(), FilterTerm.Type.RUN))) {
      warnings.add(new ComparisonDiagnostic.RunFilterIgnored(storedRun.name()));
    }
    if (missingFilters.isEmpty()) {
      return storedRun;
    }
    validateApplicable(sampleFilter, storedRun.name(), storedRun.filters());
    SortedMap<LabelKey, LabelSnapshot> retainedLabels = new TreeMap<>();
    boolean isNetTotalValid = true;
    LabelKind netTotalKind = storedRun.findNetTotalKind();
    LabelFilter requestedLabelFilter = sampleFilter.labelFilter();
    // Grouped labels already matched these patterns, possibly under their original names.
    LabelFilter labelFilter =
        new LabelFilter(
            List.of(),
            requestedLabelFilter.includePatterns(),
            requestedLabelFilter.excludePatterns(),
            List.of());
    boolean shouldFilterByName = !containsType(storedRun.filters(), FilterTerm.Type.GROUP);
    for (Map.Entry<LabelKey, LabelSnapshot> labelEntry : storedRun.labels().entrySet()) {
      LabelKey label = labelEntry.getKey();
      if (sampleFilter.includesKind(label.kind())
          && (!shouldFilterByName || labelFilter.resolveDisplayName(label.name()) != null)) {
        retainedLabels.put(label, labelEntry.getValue());
      } else {
        isNetTotalValid &= label.kind() != netTotalKind;
      }
    }
    if (!isNetTotalValid) {
      warnings.add(new ComparisonDiagnostic.NetTotalUnavailable(storedRun.name()));
    }
    return new RunSnapshot(
        storedRun.name(),
        storedRun.metadata(),
        Stream.concat(storedRun.filters().stream(), missingFilters.stream()).toList(),
        isNetTotalValid ? storedRun.netTotal() : LabelSnapshot.EMPTY,
        retainedLabels);
  }

  /**
   * Rejects two runs with different filters. If {@code areBothStored}, a difference in --from or
   * --to is only a warning.
   */
  public static void validateSameFilters(
      RunSnapshot baseline,
      RunSnapshot candidate,
      boolean areBothStored,
      List<Diagnostic> warnings) {
    for (boolean isBaseline : List.of(true, false)) {
      RunSnapshot run = isBaseline ? baseline : candidate;
      RunSnapshot otherRun = isBaseline ? candidate : baseline;
      List<FilterTerm> unmatchedFilters = findUnmatchedFilters(run.filters(), otherRun.filters());
      if (unmatchedFilters.isEmpty()) {
        continue;
      }
      Diagnostic difference =
          new ComparisonDiagnostic.DifferentFilters(run.name(), unmatchedFilters, otherRun.name());
      if (!areBothStored
          || !unmatchedFilters.stream().allMatch(filter -> filter.getType().isTimeBound())) {
        throw new UserException(difference.formatMessage() + " Pass the same filters to compare.");
      }
      warnings.add(difference);
    }
  }

  /**
   * Returns the {@code filters} that change a row's meaning and are not in {@code otherFilters}.
   */
  public static List<FilterTerm> findUnmatchedFilters(
      List<FilterTerm> filters, List<FilterTerm> otherFilters) {
    // --run selects the test, and --no-subresults removes whole rows.
    return filters.stream()
        .filter(
            filter ->
                filter.getType() != FilterTerm.Type.RUN
                    && filter.getType() != FilterTerm.Type.NO_SUB_RESULTS)
        .filter(filter -> !otherFilters.contains(filter))
        .toList();
  }

  /**
   * Whether {@link #applyFilter} accepts {@code sampleFilter} for a summary created with {@code
   * storedFilters}.
   */
  public static boolean canApplyFilters(SampleFilter sampleFilter, List<FilterTerm> storedFilters) {
    return findUnmatchedFilters(sampleFilter.listTerms(), storedFilters).stream()
        .allMatch(filter -> canApplyFilter(filter, storedFilters));
  }

  /** Rejects a {@code sampleFilter} that cannot be applied to the summary {@code runName}. */
  public static void validateApplicable(
      SampleFilter sampleFilter, String runName, List<FilterTerm> storedFilters) {
    for (FilterTerm filter : findUnmatchedFilters(sampleFilter.listTerms(), storedFilters)) {
      if (!canApplyFilter(filter, storedFilters)) {
        throw new UserException(
            filter
                + " cannot be applied to "
                + runName
                + ", which contains no samples. Create that summary with the same filters, or specify its result file.");
      }
    }
  }

  private static boolean canApplyFilter(FilterTerm filter, List<FilterTerm> storedFilters) {
    // A second --include could select labels already removed, and --group replaces label names.
    boolean isNameFilter =
        filter.getType() == FilterTerm.Type.EXCLUDE
            || (filter.getType() == FilterTerm.Type.INCLUDE
                && !containsType(storedFilters, FilterTerm.Type.INCLUDE));
    return isNameFilter && !containsType(storedFilters, FilterTerm.Type.GROUP);
  }

  private static boolean containsType(List<FilterTerm> filters, FilterTerm.Type type) {
    return filters.stream().anyMatch(filter -> filter.getType() == type);
  }
}
