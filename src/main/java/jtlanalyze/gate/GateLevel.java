package jtlanalyze.gate;

import java.util.Locale;

/** The effect of a rule on the verdict. */
public enum GateLevel {
  /** The rule decides the verdict. */
  ERROR,
  /** The rule is reported, but never changes the verdict. */
  WARNING;

  /** Returns the name in JSON. */
  public String getKey() {
    return name().toLowerCase(Locale.ROOT);
  }
}
