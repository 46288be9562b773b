package jtlanalyze.model;

/** The type of the samples of a label, which determines the totals that include them. */
public enum LabelKind {
  REQUEST("request"),
  /** A redirect or embedded resource. Its parent includes its elapsed time and byte counts. */
  SUB_RESULT("subResult"),
  TRANSACTION("transaction"),
  /** A transaction truncated by the end of the test. JMeter counts it as a request. */
  TRUNCATED_TRANSACTION("cutOff");

  private final String key;

  LabelKind(String key) {
    this.key = key;
  }

  /** Returns the identifier used in JSON and CSV output. */
  public String getKey() {
    return key;
  }

  /** Returns whether Total, as defined by JMeter, includes this kind. */
  public boolean isInTotal() {
    return this != TRANSACTION;
  }

  /** Returns whether the net total, which counts each request once, includes this kind. */
  public boolean isInNetTotal() {
    return this == REQUEST;
  }
}
