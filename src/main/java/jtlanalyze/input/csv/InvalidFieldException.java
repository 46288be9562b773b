package jtlanalyze.input.csv;

import static java.util.Objects.requireNonNull;

import jtlanalyze.model.SampleField;
import jtlanalyze.text.TextSanitizer;

/** A field value that cannot be parsed. The catching reader adds the file name and line number. */
public final class InvalidFieldException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean fatal;

  private InvalidFieldException(String message, boolean fatal) {
    super(message, null, false, false);
    this.fatal = fatal;
  }

  /** Creates a non-fatal exception: the row is malformed and is skipped. */
  public static InvalidFieldException createMalformed(
      SampleField column, String value, String expected) {
    // If the fields are shifted, value may come from the URL column, which must not be reported.
    String displayValue =
        value.isEmpty()
            ? "empty"
            : value.contains("://") ? "a URL" : TextSanitizer.quoteValue(value);
    return new InvalidFieldException(column + " is " + displayValue + ", not " + expected, false);
  }

  /** Creates a fatal exception: the row is well-formed but ambiguous, so reading stops. */
  public static InvalidFieldException createAmbiguous(String message) {
    return new InvalidFieldException(message, true);
  }

  public boolean isFatal() {
    return fatal;
  }

  public String getReason() {
    return requireNonNull(getMessage());
  }
}
