package jtlanalyze.api;

import jtlanalyze.comparison.ComparisonOutcome;

/** How a label or the net total changed, beyond noise and the tolerance. */
public enum Outcome {
  REGRESSED,
  IMPROVED,
  REMOVED,
  ADDED,
  INCONCLUSIVE,
  UNCHANGED;

  static Outcome of(ComparisonOutcome outcome) {
    return valueOf(outcome.name());
  }
}
