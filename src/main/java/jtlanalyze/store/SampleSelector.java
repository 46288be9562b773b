package jtlanalyze.store;

import jtlanalyze.diagnostic.UserException;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.ProjectedValues;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.store.kind.SubResultMatcher;
import jtlanalyze.text.NumberFormatter;
import org.jspecify.annotations.Nullable;

/**
 * The row predicate of a {@link SampleFilter}, shared by stored and live analysis. It encodes each
 * sample's label and origin as IDs, because a later sample can change whether they are selected.
 * Time bounds are relative to the runs, so {@link FilteredSamples} applies them.
 */
public final class SampleSelector {
  /** Sample counts must fit in an {@code int}. This limit corresponds to a file of about 300 GB. */
  private static final long MAX_SAMPLE_COUNT = 2_000_000_000;

  private final SampleFilter filter;
  final LabelRegistry labels;
  final OriginRegistry origins;
  final SubResultMatcher subResultMatcher;
  private final ConditionMatcher conditionMatcher;
  private long sampleCount;
  private boolean hasRejectedValues;

  /** {@code timestampIsEnd} is the convention under which the samples are read. */
  public SampleSelector(SampleFilter filter, boolean timestampIsEnd) {
    this.filter = filter;
    subResultMatcher = new SubResultMatcher(timestampIsEnd);
    conditionMatcher = new ConditionMatcher(filter.conditions());
    labels = new LabelRegistry(filter.labelFilter(), subResultMatcher);
    origins =
        new OriginRegistry(
            origin ->
                filter.labelFilter().matchesThreadGroup(origin)
                    && conditionMatcher.matchesOrigin(origin));
  }

  public SampleFilter getFilter() {
    return filter;
  }

  /** Returns the label ID of each sample, and selects the file for {@link #encodeOrigins}. */
  int[] encodeLabels(SampleBatch batch) {
    origins.setFileName(batch.fileName());
    SampleColumns samples = batch.getColumns();
    if (samples.getRowCount() > 0) {
      conditionMatcher.bindColumns(samples.projectedValues.getRowValue(0).columnNames());
    }
    int[] labelIds = labels.getOrAssignIds(samples);
    for (int i = 0; i < labelIds.length; i++) {
      sampleCount += samples.sampleCounts[i];
    }
    if (sampleCount > MAX_SAMPLE_COUNT) {
      throw new UserException(
          "there are more than "
              + NumberFormatter.formatInteger(MAX_SAMPLE_COUNT)
              + " samples. Analyze the test in parts.");
    }
    return labelIds;
  }

  /** Returns the origin ID of each sample of the batch last passed to {@link #encodeLabels}. */
  int[] encodeOrigins(SampleBatch batch) {
    return origins.getOrAssignIds(batch.getColumns());
  }

  /** Returns whether the projected {@code values} of a sample match the filter's conditions. */
  boolean matchesColumns(ProjectedValues values) {
    boolean isMatch = conditionMatcher.matchesValues(values);
    hasRejectedValues |= !isMatch;
    return isMatch;
  }

  /** Returns the exclusive upper bound of the label IDs. */
  public int getLabelCount() {
    return labels.size();
  }

  /**
   * Returns the key of {@code labelId}, classified by the samples encoded up to now, or null if its
   * name or kind is filtered out.
   */
  public @Nullable LabelKey getSelectedLabel(int labelId) {
    LabelKey label = labels.getLabel(labelId);
    return label != null && filter.includesKind(label.kind()) ? label : null;
  }

  /** Returns whether a row is counted, unless {@link #getSelectedLabel} rejects its kind. */
  boolean isRowSelected(int labelId, int originId) {
    return labels.isCounted(labelId) && origins.isSelected(originId);
  }

  /** Returns whether no sample was rejected by a non-label filter. */
  public boolean hasCompleteLabels() {
    return !hasRejectedValues && origins.areAllSelected();
  }
}
