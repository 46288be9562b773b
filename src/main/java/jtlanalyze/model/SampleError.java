package jtlanalyze.model;

/**
 * The error of a failed sample.
 *
 * @param text JMeter's error key as plain text, with secrets masked
 * @param groupingKey equal for errors that are aggregated together
 */
public record SampleError(String text, String groupingKey) {
  private static final SampleError GENERIC_ASSERTION_ERROR =
      new SampleError("Assertion failed", "Assertion failed");

  /** Returns whether a failure with {@code responseCode} is due to an assertion. */
  public static boolean isAssertionFailure(String responseCode, boolean hasFailureMessage) {
    if (responseCode.isEmpty()) {
      return hasFailureMessage;
    }
    return responseCode.length() == 3
        && (responseCode.charAt(0) == '2' || responseCode.charAt(0) == '3')
        && isDigit(responseCode.charAt(1))
        && isDigit(responseCode.charAt(2));
  }

  public static SampleError ofResponse(String responseCode, String message) {
    String text = message.isEmpty() ? responseCode : responseCode + "/" + message;
    return new SampleError(text, text);
  }

  /** Creates an assertion error. Numbers in {@code message} do not affect {@code groupingKey}. */
  public static SampleError ofAssertion(String message) {
    if (message.isEmpty()) {
      return GENERIC_ASSERTION_ERROR;
    }
    char[] keyChars = message.toCharArray();
    int keyLength = 0;
    int index = 0;
    while (index < keyChars.length) {
      int numberStart = findDigit(keyChars, index);
      System.arraycopy(keyChars, index, keyChars, keyLength, numberStart - index);
      keyLength += numberStart - index;
      index = findNumberEnd(keyChars, numberStart);
      if (index > numberStart) {
        keyChars[keyLength++] = '\0';
      }
    }
    return new SampleError(message, new String(keyChars, 0, keyLength));
  }

  private static int findDigit(char[] chars, int startIndex) {
    for (int i = startIndex; i < chars.length; i++) {
      if (isDigit(chars[i])) {
        return i;
      }
    }
    return chars.length;
  }

  private static int findNumberEnd(char[] chars, int startIndex) {
    int index = startIndex;
    while (index < chars.length
        && (isDigit(chars[index]) || chars[index] == '.' || chars[index] == ',')) {
      index++;
    }
    return index;
  }

  private static boolean isDigit(char c) {
    // One comparison, whose branch is predictable in text.
    return (char) (c - '0') < 10;
  }
}
