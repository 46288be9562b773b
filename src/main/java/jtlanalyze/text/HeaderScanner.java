package jtlanalyze.text;

import java.util.Locale;
import java.util.Set;

/** Masks cookies, and the credentials of HTTP authentication schemes. */
final class HeaderScanner {
  private static final int MAX_LOOKAHEAD = 64;
  private static final String TOKEN_TERMINATORS = " \t\r\n\"',;<";
  private static final Set<String> TOKEN_SCHEMES =
      SecretNames.parseWords("basic bearer negotiate ntlm token apikey dpop ssws");
  private static final Set<String> PARAMETER_SCHEMES =
      SecretNames.parseWords("digest oauth hawk signature aws4-hmac-sha256");

  private HeaderScanner() {}

  static boolean isAuthorization(String name) {
    return name.toLowerCase(Locale.ROOT).contains("authorization");
  }

  /** Returns false unless {@code name} is a cookie header whose value starts with name=. */
  static boolean scanCookies(MaskBuffer buffer, String name, int startIndex) {
    String lowerCaseName = name.toLowerCase(Locale.ROOT);
    int endIndex = lowerCaseName.contains("cookie") ? maskCookie(buffer, startIndex) : -1;
    if (endIndex < 0) {
      return false;
    }
    // In Set-Cookie, the pairs after the first are attributes.
    boolean hasMultipleCookies = !lowerCaseName.contains("set");
    while (hasMultipleCookies
        && endIndex >= 0
        && (buffer.getChar(endIndex) == ';' || buffer.getChar(endIndex - 1) == ';')) {
      endIndex = maskCookie(buffer, buffer.skipForward(endIndex, "; "));
    }
    return true;
  }

  /** Returns the end of the cookie at {@code startIndex}, or -1 if there is none. */
  private static int maskCookie(MaskBuffer buffer, int startIndex) {
    int equalsIndex = buffer.findEnd(startIndex, "= \t\r\n\"';<>:{", SecretNames.MAX_NAME_LENGTH);
    if (equalsIndex == startIndex || buffer.getChar(equalsIndex) != '=') {
      return -1;
    }
    String cookieName = buffer.text.substring(startIndex, equalsIndex);
    // Base64 padding is not a separator.
    if (buffer.isAnyOf(equalsIndex + 1, "=\0\r\n") && SecretValues.isRandomToken(cookieName)) {
      return -1;
    }
    int quoteIndex = buffer.findOpeningQuote(equalsIndex + 1);
    if (buffer.getChar(quoteIndex) == '"' && !buffer.isAnyOf(quoteIndex + 1, ",}]")) {
      int closingIndex = buffer.findClosingQuote(quoteIndex);
      buffer.maskRange(quoteIndex + 1, closingIndex);
      return closingIndex + 1;
    }
    boolean isParameter = !buffer.isMessage && SecretNames.isSecretParameter(cookieName, false);
    int endIndex =
        buffer.findEnd(
            equalsIndex + 1, isParameter ? FieldScanner.PARAMETER_TERMINATORS : "; \t\r\n\"");
    buffer.maskRange(equalsIndex + 1, endIndex);
    return endIndex;
  }

  /**
   * Masks the credentials after a scheme, or returns false if there is no scheme at {@code
   * startIndex}.
   *
   * @param quoteIndex the index of the quote that opens the value, or -1
   */
  static boolean scanCredentials(MaskBuffer buffer, String name, int startIndex, int quoteIndex) {
    int schemeEnd = buffer.findEnd(startIndex, TOKEN_TERMINATORS, MAX_LOOKAHEAD);
    if (buffer.getChar(schemeEnd) != ' ') {
      return false;
    }
    String scheme =
        SecretNames.removeDiffMarkers(buffer.text.substring(startIndex, schemeEnd))
            .toLowerCase(Locale.ROOT);
    int tokenStart = buffer.skipForward(schemeEnd, " ");
    String token =
        buffer.text.substring(
            tokenStart, buffer.findEnd(tokenStart, TOKEN_TERMINATORS, MAX_LOOKAHEAD));
    boolean isAuthorization = isAuthorization(name);
    if (isAuthorization
        && PARAMETER_SCHEMES.contains(scheme)
        && (buffer.isMessage || token.contains("="))) {
      buffer.maskRange(
          tokenStart,
          quoteIndex < 0
              ? buffer.findEnd(tokenStart, "\r\n")
              : buffer.findClosingQuote(quoteIndex));
      return true;
    }
    boolean isCredential;
    if (TOKEN_SCHEMES.contains(scheme)) {
      isCredential =
          (buffer.isMessage && isAuthorization)
              || token.startsWith(MaskBuffer.MASK)
              || isLongToken(token);
    } else {
      // In a message, the caller masks an unknown scheme together with its credentials.
      isCredential =
          !buffer.isMessage
              && isAuthorization
              && SecretValues.isPlainWord(scheme)
              && SecretValues.isRandomToken(token);
    }
    if (isCredential) {
      maskToken(buffer, tokenStart);
    }
    return isCredential;
  }

  /** Masks the token after "Bearer" or "Basic", with or without a header name before it. */
  static void scanBareScheme(MaskBuffer buffer, int spaceIndex) {
    boolean isBearer = Character.toLowerCase(buffer.getChar(spaceIndex - 1)) == 'r';
    String scheme = isBearer ? "bearer" : "basic";
    int index = spaceIndex - scheme.length();
    if (Character.toLowerCase(buffer.getChar(index)) != 'b'
        || !buffer.startsWithIgnoreCase(scheme, index)) {
      return;
    }
    String text = buffer.text;
    int startIndex = spaceIndex + 1;
    String token = text.substring(startIndex, findTokenEnd(buffer, startIndex, MAX_LOOKAHEAD));
    boolean isCanonicalForm =
        text.startsWith("Bearer", index)
            || text.startsWith("Authorization: Basic", index - "Authorization: ".length())
            || text.startsWith("Authorization:Basic", index - "Authorization:".length());
    if ((isCanonicalForm && token.length() >= SecretValues.MIN_TOKEN_LENGTH)
        || (isBearer && buffer.isMessage && isLongToken(token))
        || (SecretValues.isRandomToken(token) && (isBearer || buffer.isMessage))) {
      maskToken(buffer, startIndex);
    }
  }

  /** Masks a JWT, which a JMESPath Assertion or a truncated diff quotes without its name. */
  static void scanJsonWebToken(MaskBuffer buffer, int index) {
    int startIndex = index - 2;
    if (buffer.isMessage
        && buffer.text.startsWith("eyJ", startIndex)
        && !Character.isLetterOrDigit(buffer.getChar(startIndex - 1))
        && findTokenEnd(buffer, startIndex, MAX_LOOKAHEAD) - startIndex
            >= 2 * SecretValues.MIN_TOKEN_LENGTH) {
      buffer.maskRange(startIndex, findTokenEnd(buffer, startIndex, buffer.text.length()));
    }
  }

  private static boolean isLongToken(String token) {
    return token.length() >= SecretValues.MIN_TOKEN_LENGTH && !SecretValues.isPlainWord(token);
  }

  private static void maskToken(MaskBuffer buffer, int startIndex) {
    if (!buffer.isMessage) {
      buffer.maskRange(startIndex, findTokenEnd(buffer, startIndex, buffer.text.length()));
      return;
    }
    int quoteIndex = buffer.findOpeningQuote(startIndex);
    if (quoteIndex >= 0 && Character.isLetterOrDigit(buffer.getChar(quoteIndex + 1))) {
      buffer.maskRange(quoteIndex + 1, buffer.findClosingQuote(quoteIndex));
      return;
    }
    int endIndex = buffer.findEnd(startIndex, TOKEN_TERMINATORS);
    // In Token token="abc", the quoted parameter is the secret.
    boolean hasQuotedParameter =
        buffer.getChar(endIndex - 1) == '='
            && buffer.getChar(endIndex) == '"'
            && Character.isLetterOrDigit(buffer.getChar(endIndex + 1));
    buffer.maskRange(
        startIndex,
        hasQuotedParameter
            ? buffer.findEnd(endIndex, "\r\n")
            : buffer.skipBackward(endIndex, "\\"));
  }

  /** Returns the end of a token68 (RFC 9110), which in a message may contain diff markers. */
  private static int findTokenEnd(MaskBuffer buffer, int startIndex, int maxLength) {
    String symbols = buffer.isMessage ? "_.~+/=-[]" : "_.~+/=-";
    int endIndex = startIndex;
    while (endIndex - startIndex < maxLength
        && (SecretValues.isAsciiLetter(buffer.getChar(endIndex))
            || SecretValues.isDigit(buffer.getChar(endIndex))
            || buffer.isAnyOf(endIndex, symbols))) {
      endIndex++;
    }
    return endIndex;
  }
}
