package jtlanalyze.store;

import static java.util.Objects.requireNonNull;

import jtlanalyze.model.SampleRole;
import org.jspecify.annotations.Nullable;

/** The rows of a test that have the same label, before renaming, and the same role. */
final class LabelEntry {
  /** A label is a sub-result only if at most one row in this many lacks a parent. */
  private static final int MIN_ROWS_PER_ORPHAN = 20;

  final String label;

  /** Null if the label is filtered out. */
  final @Nullable String displayName;

  final SampleRole role;

  /** X, if this is a CSV row with the label X-n. */
  final @Nullable String parentLabel;

  /** The ID for the rows of this entry reclassified as requests; -1 until there is one. */
  int requestId = -1;

  // Counts of the rows that were compared with parent samples.
  long containedRowCount;
  long orphanRowCount;

  LabelEntry(String label, @Nullable String displayName, SampleRole role) {
    this.label = label;
    this.displayName = displayName;
    this.role = role;
    parentLabel = role.isCsvRow() ? findParentLabel(label) : null;
  }

  /** Returns X if {@code label} has the form X-n, or else null. */
  static @Nullable String findParentLabel(String label) {
    int index = label.length() - 1;
    while (index >= 0 && label.charAt(index) >= '0' && label.charAt(index) <= '9') {
      index--;
    }
    // A trailing space is stripped from the parent's label but not from its sub-results'.
    return index >= 0 && index < label.length() - 1 && label.charAt(index) == '-'
        ? label.substring(0, index).stripTrailing()
        : null;
  }

  /** Requires a {@code parentLabel}. */
  int getParentLabelHash() {
    return requireNonNull(parentLabel).hashCode();
  }

  /** Returns whether too many rows lack a parent to attribute that to lost rows. */
  boolean hasTooManyOrphans() {
    return orphanRowCount * MIN_ROWS_PER_ORPHAN > containedRowCount + orphanRowCount;
  }
}
