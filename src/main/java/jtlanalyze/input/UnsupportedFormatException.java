package jtlanalyze.input;

import jtlanalyze.diagnostic.UserException;

/** Thrown when the input is not a result file, as opposed to a malformed result file. */
public final class UnsupportedFormatException extends UserException {
  private static final long serialVersionUID = 1L;

  private final boolean similarFormat;

  private UnsupportedFormatException(String message, boolean similarFormat) {
    super(message);
    this.similarFormat = similarFormat;
  }

  public static UnsupportedFormatException createForUnrelatedFormat(
      String fileName, String description) {
    return new UnsupportedFormatException(fileName + " " + description, false);
  }

  public static UnsupportedFormatException createForSimilarFormat(
      String fileName, String description) {
    return new UnsupportedFormatException(fileName + " " + description, true);
  }

  /** Returns whether the format is easily confused with results, such as PerfMon data. */
  public boolean isSimilarFormat() {
    return similarFormat;
  }
}
