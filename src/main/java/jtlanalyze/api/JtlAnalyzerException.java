package jtlanalyze.api;

/** An input cannot be read, an option is invalid, or a report cannot be written. */
public final class JtlAnalyzerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  JtlAnalyzerException(RuntimeException cause) {
    super(cause.getMessage(), cause);
  }
}
