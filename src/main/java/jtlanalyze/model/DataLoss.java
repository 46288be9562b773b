package jtlanalyze.model;

import jtlanalyze.diagnostic.Diagnostic;

/**
 * A part of an input that was not read, and whose row count is unknown.
 *
 * @param fileName the file or archive entry
 * @param reason what is missing, as a predicate of the file name: "is encrypted"
 */
public record DataLoss(String fileName, Type type, String reason) implements Diagnostic {
  /** How much is missing. */
  public enum Type {
    /** The input ends early. An explicit limit on malformed rows counts this as one row. */
    TRUNCATED,
    /** An archive entry or a range of bytes cannot be read. No limit accepts this. */
    UNREAD
  }

  @Override
  public String formatMessage() {
    return fileName + " " + reason + ".";
  }
}
