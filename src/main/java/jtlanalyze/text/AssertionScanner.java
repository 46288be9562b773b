package jtlanalyze.text;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Masks the expected and actual values in the messages of JMeter's assertions. JMeter does not
 * escape these values, so the last one extends to the end of the message.
 */
final class AssertionScanner {
  private static final int MAX_SUBJECT_LENGTH = 200;
  private static final Pattern OPERATOR_PATTERN =
      Pattern.compile(
          " expected(?: (?:not )?to (?:be null, but found|be|match regexp|contain|match|equal)"
              + " ['/]|: ?<)");
  private static final List<String> VALUE_SEPARATORS =
      List.of("', but found '", "', but it did not match: '", "> but was:<", "> but was: <");
  private static final Pattern XPATH_DELIMITER_PATTERN = Pattern.compile("[^\\w-]+");

  private AssertionScanner() {}

  /** Scans "SUBJECT expected ...". */
  static void scanExpectation(MaskBuffer buffer, int subjectEnd) {
    String text = buffer.text;
    if (!buffer.isMessage || !text.startsWith(" expected", subjectEnd)) {
      return;
    }
    // The subject may contain a masked value, without which it is parsed as a secret name.
    buffer.requireRescan();
    Matcher operator = OPERATOR_PATTERN.matcher(text).region(subjectEnd, text.length());
    if (!operator.lookingAt() || !SecretNames.isSecretName(extractSubject(buffer, subjectEnd))) {
      return;
    }
    int startIndex = operator.end();
    char closingDelimiter = text.charAt(startIndex - 1) == '<' ? '>' : text.charAt(startIndex - 1);
    for (String separator : VALUE_SEPARATORS) {
      int separatorIndex = text.indexOf(separator, startIndex);
      if (separatorIndex >= 0) {
        buffer.maskRange(startIndex, separatorIndex);
        startIndex = separatorIndex + separator.length();
        break;
      }
    }
    buffer.maskRange(
        startIndex, text.length() - (text.charAt(text.length() - 1) == closingDelimiter ? 1 : 0));
  }

  /** Scans "Failed that JSONPath PATH not matches VALUE". */
  static void scanInvertedJsonPath(MaskBuffer buffer, int index) {
    String text = buffer.text;
    if (!buffer.isMessage || !text.startsWith("JSONPath ", index)) {
      return;
    }
    String operator = " not matches ";
    String window = text.substring(index, Math.min(text.length(), index + MAX_SUBJECT_LENGTH));
    int offset = window.indexOf(operator);
    if (offset >= 0 && SecretNames.isSecretName(window.substring(0, offset))) {
      buffer.maskRange(index + offset + operator.length(), text.length());
    }
  }

  /** Masks "No Nodes Matched XPATH" from the first quote after a secret name. */
  static void scanXPath(MaskBuffer buffer, int index) {
    String text = buffer.text;
    if (!buffer.isMessage || !text.startsWith("Nodes Matched ", index - "Nodes ".length())) {
      return;
    }
    int limitIndex = Math.min(text.length(), index + 2 * MAX_SUBJECT_LENGTH);
    int segmentStart = index;
    int quoteIndex = buffer.findEnd(index, "'\"\n", limitIndex - index);
    while (quoteIndex < limitIndex && text.charAt(quoteIndex) != '\n') {
      if (XPATH_DELIMITER_PATTERN
          .splitAsStream(text.substring(segmentStart, quoteIndex))
          .anyMatch(SecretNames::isSecretName)) {
        buffer.maskRange(quoteIndex + 1, text.length());
        return;
      }
      segmentStart = quoteIndex + 1;
      quoteIndex = buffer.findEnd(segmentStart, "'\"\n", limitIndex - segmentStart);
    }
  }

  /** Returns the quoted JSON path, or else the word, that ends at {@code endIndex}. */
  private static String extractSubject(MaskBuffer buffer, int endIndex) {
    String window = buffer.text.substring(Math.max(0, endIndex - MAX_SUBJECT_LENGTH), endIndex);
    int pathIndex = window.endsWith("'") ? window.lastIndexOf("json path '") : -1;
    return window.substring(pathIndex >= 0 ? pathIndex : window.lastIndexOf(' ') + 1);
  }
}
