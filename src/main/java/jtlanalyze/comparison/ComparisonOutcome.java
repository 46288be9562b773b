package jtlanalyze.comparison;

import java.util.Locale;

/** The comparison outcome of a metric or a label. Reports list outcomes in declaration order. */
public enum ComparisonOutcome {
  REGRESSED,
  IMPROVED,
  REMOVED,
  ADDED,
  INCONCLUSIVE,
  UNCHANGED;

  /** Returns the name used in every output format. */
  public String getKey() {
    return name().toLowerCase(Locale.ROOT);
  }
}
