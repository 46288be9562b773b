package jtlanalyze.comparison;

import java.util.Arrays;
import java.util.Optional;

/** A cause of "no verdict" that the user can accept. Data quality issues are not. */
public enum NoVerdictReason {
  REMOVED("removed"),
  LOAD_MISMATCH("load-mismatch"),
  INCONCLUSIVE("inconclusive");

  private final String key;

  NoVerdictReason(String key) {
    this.key = key;
  }

  public static Optional<NoVerdictReason> findByKey(String key) {
    return Arrays.stream(values())
        .filter(reason -> reason.key.equalsIgnoreCase(key.strip()))
        .findAny();
  }

  /** Returns the name used in options and in JSON. */
  public String getKey() {
    return key;
  }
}
