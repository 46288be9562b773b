package jtlanalyze.text;

import static jtlanalyze.text.MaskBuffer.WHITESPACE;

import java.util.List;
import java.util.Locale;

/** Masks the values in {@code name=value} and {@code name: value}, with or without quotes. */
final class FieldScanner {
  static final String PARAMETER_TERMINATORS = "&#\"<> \t\n";
  private static final int MAX_LOOKAHEAD = 256;
  private static final int MAX_PORT_DIGITS = 5;
  private static final int MAX_STATUS_DIGITS = 3;

  private final MaskBuffer buffer;
  private final String text;

  /** True after name="password", when the next "value" or "content" field is the secret. */
  private boolean isInSecretPair;

  FieldScanner(MaskBuffer buffer) {
    this.buffer = buffer;
    text = buffer.text;
  }

  /** Ends the current tag or object, and returns whether its name attribute was secret. */
  boolean closeNameValuePair() {
    boolean wasInSecretPair = isInSecretPair;
    isInSecretPair = false;
    return wasInSecretPair;
  }

  void scanEncodedAssignment(int percentIndex) {
    if (buffer.getChar(percentIndex + 1) != '3' || !buffer.isAnyOf(percentIndex + 2, "Dd")) {
      return;
    }
    int nameStart = SecretNames.findCandidateStart(buffer.chars, percentIndex);
    if (nameStart >= 0
        && SecretNames.isSecretParameter(text.substring(nameStart, percentIndex), true)) {
      buffer.maskRange(percentIndex + 3, buffer.findEnd(percentIndex + 3, PARAMETER_TERMINATORS));
    }
  }

  void scanAssignment(int equalsIndex) {
    int nameEnd =
        buffer.getChar(equalsIndex - 1) > '!'
            ? equalsIndex
            : buffer.skipBackward(equalsIndex, " !");
    char nextChar = buffer.getChar(equalsIndex + 1);
    if (nextChar == '"' || nextChar == '\'' || nextChar == '\\') {
      scanNameValuePair(nameEnd, equalsIndex + 1);
    }
    int nameStart = SecretNames.findCandidateStart(buffer.chars, nameEnd);
    if (nameStart < 0) {
      if (nextChar == '>' || nameEnd < equalsIndex) {
        scanQuotedName(nameEnd, buffer.skipForward(equalsIndex + 1, "> "));
      }
      return;
    }
    String name = text.substring(nameStart, nameEnd);
    boolean isInUrl = buffer.isAnyOf(nameStart - 1, "?&;#");
    boolean isAdjacent = nameEnd == equalsIndex;
    if (isAdjacent && SecretNames.isSecretParameter(name, isInUrl || startsFormBody(equalsIndex))) {
      if (!isInUrl || !maskQueryValue(equalsIndex + 1)) {
        maskParameterValue(equalsIndex + 1, isInUrl);
      }
    } else if ((buffer.isMessage || !isInUrl) && SecretNames.isSecretName(name)) {
      int operatorEnd = buffer.skipForward(equalsIndex + 1, "=>");
      maskValue(name, isAdjacent ? operatorEnd : buffer.skipForward(operatorEnd, " "), isAdjacent);
    }
  }

  void scanMember(int colonIndex) {
    int nameEnd = buffer.skipBackward(colonIndex, WHITESPACE);
    if (buffer.isAnyOf(nameEnd - 1, "\"'")) {
      scanQuotedName(nameEnd, buffer.skipForward(colonIndex + 1, WHITESPACE));
      return;
    }
    if (text.startsWith("Cookie Data:", colonIndex - 11)) {
      HeaderScanner.scanCookies(buffer, "cookie", buffer.skipForward(colonIndex + 1, WHITESPACE));
      return;
    }
    int nameStart = SecretNames.findCandidateStart(buffer.chars, nameEnd);
    boolean isPathSegment =
        buffer.getChar(nameStart - 1) == '/' && buffer.getChar(nameStart - 2) > ' ';
    if (nameStart < 0 || isPathSegment || buffer.isAnyOf(colonIndex + 1, ":/")) {
      return;
    }
    // Only the last segment counts: "auth.example.com" is a host, "db.password" a secret.
    String qualifiedName = text.substring(nameStart, nameEnd);
    String name = qualifiedName.substring(qualifiedName.lastIndexOf('.') + 1);
    int valueStart = buffer.skipForward(colonIndex + 1, " \t");
    int digitCount = buffer.skipForward(valueStart, "0123456789") - valueStart;
    boolean isPort =
        valueStart == colonIndex + 1
            && digitCount > 0
            && digitCount <= MAX_PORT_DIGITS
            && !Character.isLetter(buffer.getChar(valueStart + digitCount));
    if ((!isPort || isPasswordName(name)) && SecretNames.isSecretName(name)) {
      maskValue(name, valueStart, false);
    }
  }

  /** The first parameter of a form body has no delimiter before it. */
  private boolean startsFormBody(int equalsIndex) {
    return buffer.isMessage
        && buffer.getChar(buffer.findEnd(equalsIndex, PARAMETER_TERMINATORS, MAX_LOOKAHEAD)) == '&';
  }

  /** The fast path for messages full of URLs. Returns false if the value needs the slow path. */
  private boolean maskQueryValue(int startIndex) {
    int endIndex = startIndex;
    while (SecretValues.isAsciiLetter(buffer.getChar(endIndex))
        || SecretValues.isDigit(buffer.getChar(endIndex))
        || buffer.isAnyOf(endIndex, "-._~%+")) {
      endIndex++;
    }
    boolean isQueryValue =
        buffer.isMessage
            && endIndex > startIndex
            && (endIndex == text.length() || buffer.isAnyOf(endIndex, PARAMETER_TERMINATORS));
    if (isQueryValue) {
      buffer.maskQueryValue(startIndex, endIndex);
    }
    return isQueryValue;
  }

  private void maskParameterValue(int startIndex, boolean isInUrl) {
    int quoteIndex = buffer.findOpeningQuote(startIndex);
    int searchStart = startIndex;
    // In "/in?token=", the quote closes the URL.
    if (quoteIndex >= 0 && !(isInUrl && buffer.isAnyOf(quoteIndex + 1, "\0,}]> "))) {
      int closingIndex = buffer.findClosingQuote(quoteIndex);
      if (text.charAt(quoteIndex) == '"') {
        buffer.maskRange(quoteIndex + 1, closingIndex);
        return;
      }
      searchStart = buffer.isMessage || closingIndex < text.length() ? closingIndex : startIndex;
    } else if (buffer.isMessage && isCompositeStart(startIndex)) {
      searchStart = buffer.findCompositeEnd(startIndex);
    } else if (buffer.isMessage && text.startsWith("= ", startIndex)) {
      searchStart = buffer.skipForward(startIndex + 1, " ");
    }
    buffer.maskRange(startIndex, buffer.findEnd(searchStart, PARAMETER_TERMINATORS));
  }

  private void scanQuotedName(int nameEnd, int valueStart) {
    int closingIndex = nameEnd - 1;
    if (!buffer.isAnyOf(closingIndex, "\"'")) {
      return;
    }
    char quote = text.charAt(closingIndex);
    int limitIndex = Math.max(0, closingIndex - SecretNames.MAX_NAME_LENGTH);
    int nameStart = closingIndex;
    while (nameStart > limitIndex && text.charAt(nameStart - 1) != quote) {
      nameStart--;
    }
    if (nameStart < buffer.getMaskedEnd()) {
      buffer.requireRescan();
    }
    scanNameValuePair(buffer.skipBackward(closingIndex, "\\"), valueStart);
    if (!SecretNames.containsSecretTrigram(buffer.chars, nameStart, closingIndex)) {
      return;
    }
    String name = text.substring(nameStart, closingIndex);
    int quoteIndex = buffer.findOpeningQuote(valueStart);
    if (quote == '"'
        && buffer.getChar(quoteIndex) == '"'
        && SecretNames.isSecretParameter(name, false)) {
      buffer.maskRange(quoteIndex + 1, buffer.findClosingQuote(quoteIndex));
    } else if (SecretNames.isSecretName(name)) {
      maskValue(name, valueStart, true);
    }
  }

  /** Handles HTML inputs, multipart fields and {"name": "password", "value": "x"}. */
  private void scanNameValuePair(int nameEnd, int valueStart) {
    int quoteIndex = buffer.isMessage ? buffer.findOpeningQuote(valueStart) : -1;
    if (quoteIndex < 0) {
      return;
    }
    if (isInSecretPair && (endsWithWord(nameEnd, "value") || endsWithWord(nameEnd, "content"))) {
      buffer.maskRange(quoteIndex + 1, buffer.findClosingQuote(quoteIndex));
    } else if (endsWithWord(nameEnd, "name") || endsWithWord(nameEnd, "key")) {
      int endIndex = buffer.findEnd(quoteIndex + 1, "\"'", SecretNames.MAX_NAME_LENGTH);
      isInSecretPair =
          SecretNames.containsSecretTrigram(buffer.chars, quoteIndex + 1, endIndex)
              && SecretNames.isSecretName(text.substring(quoteIndex + 1, endIndex));
      if (isInSecretPair
          && (text.startsWith("\"\r\n\r\n", endIndex) || text.startsWith("\"\n\n", endIndex))) {
        int bodyStart = buffer.skipForward(endIndex + 1, "\r\n");
        buffer.maskRange(bodyStart, buffer.findEnd(bodyStart, "\r\n"));
      }
    }
  }

  private boolean endsWithWord(int endIndex, String word) {
    int startIndex = endIndex - word.length();
    return buffer.startsWithIgnoreCase(word, startIndex)
        && !SecretNames.isNameCharacter(buffer.getChar(startIndex - 1));
  }

  /**
   * Masks the value of a field whose {@code name} is secret.
   *
   * @param isStructured whether the syntax excludes prose such as "Invalid token: expired"
   */
  private void maskValue(String name, int startIndex, boolean isStructured) {
    int quoteIndex = buffer.findOpeningQuote(startIndex);
    int contentStart = quoteIndex < 0 ? startIndex : quoteIndex + 1;
    if (HeaderScanner.scanCookies(buffer, name, contentStart)
        || HeaderScanner.scanCredentials(buffer, name, contentStart, quoteIndex)) {
      return;
    }
    String word =
        text.substring(contentStart, buffer.findEnd(contentStart, " \t\r\n\"',;&", MAX_LOOKAHEAD));
    if (quoteIndex >= 0) {
      boolean isSecret =
          buffer.isMessage
              ? isStructured || !isQuotedSymbol(quoteIndex)
              : isPasswordName(name) ? isStructured : SecretValues.isRandomToken(word);
      if (isSecret) {
        buffer.maskRange(contentStart, buffer.findClosingQuote(quoteIndex));
      }
    } else if (isCompositeStart(startIndex)) {
      if (buffer.isMessage) {
        buffer.maskRange(startIndex, buffer.findCompositeEnd(startIndex));
      }
    } else if (isSecretWord(name, word, isStructured)) {
      boolean isFreeText =
          buffer.isMessage && (isPasswordName(name) || HeaderScanner.isAuthorization(name));
      String terminators = isStructured ? " \t\r\n\",;&}" : isFreeText ? "\r\n\"" : " \t\r\n\"";
      buffer.maskRange(startIndex, buffer.findEnd(startIndex, terminators));
    }
  }

  /** Matches a parser's message, as in "Unexpected token: '<'". */
  private boolean isQuotedSymbol(int quoteIndex) {
    return buffer.getChar(quoteIndex + 2) == text.charAt(quoteIndex)
        && !Character.isLetterOrDigit(text.charAt(quoteIndex + 1));
  }

  private boolean isSecretWord(String name, String word, boolean isStructured) {
    if (SecretValues.isStatusText(word)) {
      return false;
    }
    if (!buffer.isMessage) {
      return SecretValues.isRandomToken(word)
          || (name.regionMatches(true, 0, "x-", 0, 2) && !SecretValues.isPlainWord(word));
    }
    if (isPasswordName(name)) {
      return true;
    }
    List<String> nameWords = SecretNames.splitWords(name);
    String lastWord = nameWords.get(nameWords.size() - 1);
    boolean isCount = lastWord.equals("tokens") || lastWord.equals("sessions");
    boolean isIdentifier = nameWords.size() > 1 || HeaderScanner.isAuthorization(name);
    return !SecretValues.isNumber(
            word, isCount ? MAX_LOOKAHEAD : lastWord.startsWith("cv") ? 0 : MAX_STATUS_DIGITS)
        && (isStructured || isIdentifier || !SecretValues.isPlainWord(word));
  }

  /** "[[[" is a Response Assertion's diff marker, unless a quote follows it. */
  private boolean isCompositeStart(int index) {
    return buffer.isAnyOf(index, "[{")
        && (!text.startsWith("[[[", index) || buffer.findOpeningQuote(index + 3) >= 0);
  }

  /** A password is user-defined, so it may be a plain word or contain spaces. */
  private static boolean isPasswordName(String name) {
    String lowerCaseName = name.toLowerCase(Locale.ROOT);
    return lowerCaseName.contains("passw")
        || lowerCaseName.contains("passphrase")
        || lowerCaseName.contains("pwd")
        || lowerCaseName.contains("secret");
  }
}
