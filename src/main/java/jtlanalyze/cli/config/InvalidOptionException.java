package jtlanalyze.cli.config;

import jtlanalyze.diagnostic.UserException;

/** The value of an option is invalid. */
public final class InvalidOptionException extends UserException {
  private static final long serialVersionUID = 1L;

  private final String optionName;
  private final String value;

  /** Creates the message "{@code optionName} takes {@code expected}, not '{@code value}'". */
  public InvalidOptionException(String optionName, String value, String expected) {
    super(optionName + " takes " + expected + ", not '" + value + "'.");
    this.optionName = optionName;
    this.value = value;
  }

  String getOptionName() {
    return optionName;
  }

  String getValue() {
    return value;
  }
}
