package jtlanalyze.store;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.filter.LabelFilter;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleRole;
import jtlanalyze.store.kind.RowSpan;
import jtlanalyze.store.kind.SubResultMatcher;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.SecretMasker;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/**
 * Assigns sequential IDs to the labels of a test and determines the {@link LabelKind} of each. The
 * kind depends on the other labels in the input, so it is determined before renaming and filtering.
 * The kind is provisional: a row whose thread and time do not match it gets another ID, from {@link
 * #getOrAssignRequestId}.
 */
final class LabelRegistry {
  static final int MAX_LABEL_COUNT = 250_000;

  private static final int MAX_RECENT_LABEL_COUNT = 20_000;
  private static final String FILTERED_OUT_KEY = "\0";
  private static final SampleRole[] ROLES = SampleRole.values();

  private final LabelFilter labelFilter;
  private final SubResultMatcher subResultMatcher;
  private final List<LabelEntry> entries = new ArrayList<>();
  private final Set<String> displayNames = new HashSet<>();

  /** For each label, the entry ID plus 1 by role ordinal; 0 if the role has not occurred. */
  private final Map<String, int[]> idsByLabel = new HashMap<>();

  /**
   * As {@code idsByLabel}, but keyed by display name, for labels beyond {@code MAX_LABEL_COUNT}
   * that are renamed or filtered out.
   */
  private final Map<String, int[]> overflowIdsByName = new HashMap<>();

  /** The latest sample of each recent label, once {@code idsByLabel} is nearly full. */
  private final Map<String, Sample> recentRequests = new LinkedHashMap<>();

  LabelRegistry(LabelFilter labelFilter, SubResultMatcher subResultMatcher) {
    this.labelFilter = labelFilter;
    this.subResultMatcher = subResultMatcher;
  }

  /** Returns the ID of the label and role of each row, and assigns one on first use. */
  int[] getOrAssignIds(SampleColumns samples) {
    int[] labelIds = new int[samples.getRowCount()];
    if (isNearlyFull(labelIds.length)) {
      for (int i = 0; i < labelIds.length; i++) {
        if (isNearlyFull(0)) {
          recordRecentRequest(samples.createSample(i));
        }
        labelIds[i] = getOrAssignId(samples, i);
      }
      return labelIds;
    }
    int[] valueIndexes = samples.labels.getValueIndexes();
    // For the latest row of each value: (ID + 1) << 8 | role ordinal.
    int[] cachedIds = samples.labels.getCachedIds(this);
    for (int i = 0; i < labelIds.length; i++) {
      int cachedId = cachedIds[valueIndexes[i]];
      if (cachedId == 0 || (byte) cachedId != samples.roleOrdinals[i]) {
        cachedId = (getOrAssignId(samples, i) + 1) << Byte.SIZE | samples.roleOrdinals[i];
        cachedIds[valueIndexes[i]] = cachedId;
      }
      labelIds[i] = (cachedId >>> Byte.SIZE) - 1;
    }
    return labelIds;
  }

  /** Returns an ID with the label of {@code labelId} whose kind is always a request. */
  int getOrAssignRequestId(int labelId) {
    LabelEntry entry = entries.get(labelId);
    if (entry.requestId < 0) {
      entry.requestId = entries.size();
      entries.add(new LabelEntry(entry.label, entry.displayName, SampleRole.REQUEST));
    }
    return entry.requestId;
  }

  int size() {
    return entries.size();
  }

  LabelEntry getEntry(int labelId) {
    return entries.get(labelId);
  }

  /**
   * Returns the key of {@code labelId}, classified using the labels registered up to now, or null
   * if it is filtered out.
   */
  @Nullable LabelKey getLabel(int labelId) {
    LabelEntry entry = entries.get(labelId);
    return entry.displayName == null ? null : new LabelKey(entry.displayName, classifyEntry(entry));
  }

  /**
   * Returns false for a label that is filtered out, and for a transaction without child samples.
   */
  boolean isCounted(int labelId) {
    LabelEntry entry = entries.get(labelId);
    return entry.displayName != null && entry.role != SampleRole.EMPTY_TRANSACTION;
  }

  /** Returns up to 100 distinct input labels, with secrets masked, for error messages. */
  List<String> getExampleLabels() {
    return entries.stream()
        .map(entry -> SecretMasker.maskName(entry.label))
        .distinct()
        .limit(100)
        .toList();
  }

  /** Returns whether {@code entry} has the label of a transaction, but no message. */
  boolean isNamedAsTruncatedTransaction(LabelEntry entry) {
    return entry.role.hasNoMetadata() && isTransaction(entry.label);
  }

  /** Returns whether {@code entry} is a CSV label X-n, where X and X-0 are not transactions. */
  boolean isNamedAsSubResult(LabelEntry entry) {
    return entry.parentLabel != null
        && !isNamedAsTruncatedTransaction(entry)
        && hasParentAndFirstSibling(entry.label, entry.parentLabel);
  }

  /** Returns whether the rows of {@code entry} can have sub-results that only a label indicates. */
  boolean canBeParent(LabelEntry entry) {
    return entry.role.isCsvRow() && !isNamedAsTruncatedTransaction(entry);
  }

  private boolean isNearlyFull(int addedLabelCount) {
    return idsByLabel.size() + addedLabelCount > MAX_LABEL_COUNT - MAX_RECENT_LABEL_COUNT;
  }

  private int getOrAssignId(SampleColumns samples, int rowIndex) {
    int[] idsByRole = idsByLabel.get(samples.labels.getRowValue(rowIndex));
    int roleIndex = samples.roleOrdinals[rowIndex];
    return idsByRole != null && idsByRole[roleIndex] != 0
        ? idsByRole[roleIndex] - 1
        : registerLabel(samples.createSample(rowIndex));
  }

  private int registerLabel(Sample sample) {
    String label = sample.label();
    String displayName = labelFilter.resolveDisplayName(label);
    if (displayName != null
        && displayNames.add(displayName)
        && displayNames.size() > MAX_LABEL_COUNT) {
      throw new UserException(
          "there are more than "
              + NumberFormatter.formatInteger(MAX_LABEL_COUNT)
              + " different labels, such as "
              + TextSanitizer.quoteValue(displayName)
              + ". Merge those that differ only in an ID with --group auto, or with a rule such as"
              + " --group '/item/\\d+=/item/{id}'.");
    }
    if (idsByLabel.size() < MAX_LABEL_COUNT
        || idsByLabel.containsKey(label)
        || label.equals(displayName)) {
      return registerEntry(idsByLabel, label, displayName, sample.role());
    }
    return registerEntry(
        overflowIdsByName,
        requireNonNullElse(displayName, FILTERED_OUT_KEY),
        displayName,
        resolveOverflowRole(sample));
  }

  private int registerEntry(
      Map<String, int[]> idsByKey, String key, @Nullable String displayName, SampleRole role) {
    int[] idsByRole = idsByKey.computeIfAbsent(key, unused -> new int[ROLES.length]);
    if (idsByRole[role.ordinal()] == 0) {
      entries.add(new LabelEntry(key, displayName, role));
      idsByRole[role.ordinal()] = entries.size();
    }
    return idsByRole[role.ordinal()] - 1;
  }

  private void recordRecentRequest(Sample sample) {
    if (sample.role().isCsvRow()) {
      recentRequests.remove(sample.label());
      recentRequests.put(sample.label(), sample);
      if (recentRequests.size() > MAX_RECENT_LABEL_COUNT) {
        recentRequests.remove(recentRequests.keySet().iterator().next());
      }
    }
  }

  /** The label of {@code sample} is not retained, so it is compared with its parent now. */
  private SampleRole resolveOverflowRole(Sample sample) {
    if (!sample.role().isCsvRow()) {
      return sample.role();
    }
    String parentLabel = LabelEntry.findParentLabel(sample.label());
    Sample parent = parentLabel == null ? null : recentRequests.get(parentLabel);
    if (parent != null
        && hasParentAndFirstSibling(sample.label(), parent.label())
        && (OriginRegistry.isUnknownThread(sample.threadGroup())
            || (sample.threadId() == parent.threadId()
                && sample.threadGroup().equals(parent.threadGroup())))
        && subResultMatcher.isWithinParent(createSpan(parent), createSpan(sample))) {
      return SampleRole.SUB_RESULT;
    }
    return sample.role().hasNoMetadata() ? SampleRole.REQUEST_WITHOUT_METADATA : SampleRole.REQUEST;
  }

  private static RowSpan createSpan(Sample sample) {
    return new RowSpan(
        sample.threadId(), sample.endMs(), sample.elapsedMs(), sample.error() != null);
  }

  private LabelKind classifyEntry(LabelEntry entry) {
    if (entry.role.isTransaction()) {
      return LabelKind.TRANSACTION;
    }
    if (isNamedAsTruncatedTransaction(entry)) {
      return LabelKind.TRUNCATED_TRANSACTION;
    }
    boolean isSubResult =
        entry.role == SampleRole.SUB_RESULT
            || (isNamedAsSubResult(entry) && !entry.hasTooManyOrphans());
    return isSubResult ? LabelKind.SUB_RESULT : LabelKind.REQUEST;
  }

  private boolean hasParentAndFirstSibling(String label, String parentLabel) {
    return isRequest(parentLabel) && isRequest(label.substring(0, label.lastIndexOf('-')) + "-0");
  }

  private boolean isRequest(String label) {
    return recentRequests.containsKey(label)
        || hasMatchingRole(
            idsByLabel,
            label,
            role -> !role.isTransaction() && !(role.hasNoMetadata() && isTransaction(label)));
  }

  private boolean isTransaction(String label) {
    return hasMatchingRole(idsByLabel, label, SampleRole::isTransaction)
        || hasMatchingRole(overflowIdsByName, label, SampleRole::isTransaction);
  }

  private static boolean hasMatchingRole(
      Map<String, int[]> idsByKey, String label, Predicate<SampleRole> rolePredicate) {
    int[] idsByRole = idsByKey.get(label);
    for (int i = 0; idsByRole != null && i < idsByRole.length; i++) {
      if (idsByRole[i] != 0 && rolePredicate.test(ROLES[i])) {
        return true;
      }
    }
    return false;
  }
}
