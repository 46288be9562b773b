package jtlanalyze.model;

/**
 * A sample's role as determined from its own fields. Final classification also uses other labels.
 */
public enum SampleRole {
  /** A non-transaction CSV row: a request, or a sub-result if its label indicates one. */
  CSV_ROW,
  /** A {@link #CSV_ROW} with no message, data type or URL, such as an interrupted transaction. */
  CSV_ROW_WITHOUT_METADATA,
  /** An XML sample that is not nested in a request. */
  REQUEST,
  /** A {@link #REQUEST} with no message, data type or URL. */
  REQUEST_WITHOUT_METADATA,
  /** An XML sample that is nested in a request. */
  SUB_RESULT,
  TRANSACTION,
  /** A transaction with no child samples. Excluded from all statistics. */
  EMPTY_TRANSACTION;

  public boolean isTransaction() {
    return this == TRANSACTION || this == EMPTY_TRANSACTION;
  }

  public boolean hasNoMetadata() {
    return this == CSV_ROW_WITHOUT_METADATA || this == REQUEST_WITHOUT_METADATA;
  }

  /** Returns whether the label is the only way to distinguish a sub-result from a request. */
  public boolean isCsvRow() {
    return this == CSV_ROW || this == CSV_ROW_WITHOUT_METADATA;
  }
}
