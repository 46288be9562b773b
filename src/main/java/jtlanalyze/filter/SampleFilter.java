package jtlanalyze.filter;

import java.util.ArrayList;
import java.util.List;
import jtlanalyze.model.LabelKind;
import org.jspecify.annotations.Nullable;

/**
 * Selects the samples to analyze.
 *
 * @param conditions all must match a row
 * @param runNumber a 1-based run number, {@link #ALL_RUNS_SEPARATE}, {@link #LAST_RUN} or {@link
 *     #ALL_RUNS_MERGED}
 * @param runGapMs the minimum idle gap that separates two runs
 */
public record SampleFilter(
    LabelFilter labelFilter,
    List<ColumnCondition> conditions,
    boolean includesSubResults,
    @Nullable TimeBound from,
    @Nullable TimeBound to,
    int runNumber,
    long runGapMs) {

  /** Selects all runs and excludes the gaps between them. */
  public static final int ALL_RUNS_SEPARATE = 0;

  public static final int LAST_RUN = -1;

  /** Treats all samples as a single run, as JMeter does. */
  public static final int ALL_RUNS_MERGED = -2;

  public static final long DEFAULT_RUN_GAP_MS = 300_000;
  public static final SampleFilter ALL =
      new SampleFilter(
          LabelFilter.NONE, List.of(), true, null, null, ALL_RUNS_SEPARATE, DEFAULT_RUN_GAP_MS);

  /** Returns the active criteria. */
  public List<FilterTerm> listTerms() {
    List<FilterTerm> terms = new ArrayList<>(labelFilter.listTerms());
    conditions.forEach(condition -> terms.add(condition.createTerm()));
    if (!includesSubResults) {
      terms.add(new FilterTerm(FilterTerm.Type.NO_SUB_RESULTS, ""));
    }
    if (runNumber != ALL_RUNS_SEPARATE) {
      terms.add(
          new FilterTerm(
              FilterTerm.Type.RUN,
              runNumber == LAST_RUN
                  ? "last"
                  : runNumber == ALL_RUNS_MERGED ? "all" : Integer.toString(runNumber)));
    }
    if (from != null) {
      terms.add(new FilterTerm(FilterTerm.Type.FROM, from.toString()));
    }
    if (to != null) {
      terms.add(new FilterTerm(FilterTerm.Type.TO, to.toString()));
    }
    return terms;
  }

  /** Returns the names of the columns that {@code conditions} read. */
  public List<String> listConditionColumns() {
    return conditions.stream().map(ColumnCondition::columnName).distinct().toList();
  }

  /** Returns whether labels of {@code kind} are selected. */
  public boolean includesKind(LabelKind kind) {
    return includesSubResults || kind.isInNetTotal() || !kind.isInTotal();
  }

  public boolean hasTimeFilter() {
    return from != null || to != null || runNumber > 0;
  }

  /** Returns whether the requests of each selected transaction are selected too. */
  public boolean preservesTransactions() {
    return labelFilter.listTerms().stream()
            .allMatch(term -> term.getType() == FilterTerm.Type.THREAD_GROUP)
        && conditions.isEmpty()
        && to == null;
  }
}
