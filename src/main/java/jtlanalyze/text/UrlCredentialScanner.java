package jtlanalyze.text;

import java.util.regex.Pattern;

/** Masks the credentials before the "@" of a URL. */
final class UrlCredentialScanner {
  private static final String AUTHORITY_TERMINATORS = "/ \t\r\n\f\u000B";
  private static final int MAX_LOGIN_LENGTH = 200;
  private static final Pattern PORT_PATTERN = Pattern.compile("\\d{1,5}(?!\\w)|\\$?\\{");

  private UrlCredentialScanner() {}

  static void scanUserInfo(MaskBuffer buffer, int colonIndex) {
    String text = buffer.text;
    int startIndex;
    if (text.startsWith("//", colonIndex + 1)) {
      startIndex = colonIndex + "://".length();
    } else if (text.startsWith("\\/\\/", colonIndex + 1)) {
      startIndex = colonIndex + ":\\/\\/".length();
    } else {
      return;
    }
    int separatorIndex = -1;
    int atIndex = -1;
    int endIndex = startIndex;
    for (; endIndex < buffer.chars.length && !isAuthorityEnd(buffer, endIndex); endIndex++) {
      char c = buffer.chars[endIndex];
      if (c == '@') {
        atIndex = endIndex;
      } else if (c == ':' && separatorIndex < 0) {
        separatorIndex = endIndex;
      }
    }
    if (separatorIndex >= 0 && separatorIndex < atIndex) {
      buffer.maskRange(separatorIndex + 1, atIndex);
    } else if (atIndex >= 0 && isAccessToken(buffer, startIndex, atIndex)) {
      buffer.maskRange(startIndex, atIndex);
    } else if (separatorIndex >= 0 && buffer.getChar(startIndex) != '[') {
      scanPasswordWithSlash(buffer, separatorIndex + 1, endIndex);
    }
  }

  /** Masks the password in jdbc:oracle:thin:user/password@host. */
  static void scanOracleLogin(MaskBuffer buffer, int atIndex) {
    int startIndex = atIndex;
    int limitIndex = Math.max(buffer.getMaskedEnd(), atIndex - MAX_LOGIN_LENGTH);
    while (startIndex > limitIndex
        && buffer.getChar(startIndex - 1) > ' '
        && !(Character.toLowerCase(buffer.getChar(startIndex)) == 'j'
            && buffer.startsWithIgnoreCase("jdbc:", startIndex))) {
      startIndex--;
    }
    if (buffer.startsWithIgnoreCase("jdbc:oracle:", startIndex)) {
      int slashIndex = buffer.findEnd(startIndex, "/", atIndex - startIndex);
      buffer.maskRange(slashIndex + 1, atIndex);
    }
  }

  private static boolean isAuthorityEnd(MaskBuffer buffer, int index) {
    char c = buffer.chars[index];
    return c <= '/' && (AUTHORITY_TERMINATORS.indexOf(c) >= 0 || (c == '"' && buffer.isMessage));
  }

  private static boolean isAccessToken(MaskBuffer buffer, int startIndex, int atIndex) {
    return buffer.findEnd(startIndex, "?#;", atIndex - startIndex) == atIndex
        && SecretValues.isRandomToken(buffer.text.substring(startIndex, atIndex));
  }

  /** Text after the colon that is not a port starts a password with a slash, or a truncated one. */
  private static void scanPasswordWithSlash(MaskBuffer buffer, int startIndex, int authorityEnd) {
    String text = buffer.text;
    if (PORT_PATTERN.matcher(text).region(startIndex, authorityEnd).lookingAt()) {
      return;
    }
    int index = authorityEnd;
    while (buffer.getChar(index) > ' '
        && !buffer.isAnyOf(index, "@\"")
        && !text.startsWith("://", index)
        && !text.startsWith(":\\/", index)) {
      index++;
    }
    if (buffer.getChar(index) == '@'
        && buffer.findEnd(authorityEnd, "?", index - authorityEnd) == index) {
      int hostEnd = buffer.findEnd(index, AUTHORITY_TERMINATORS + '"');
      buffer.maskRange(startIndex, text.lastIndexOf('@', hostEnd - 1));
    } else if (buffer.isMessage && authorityEnd == text.length()) {
      buffer.maskRange(startIndex, authorityEnd);
    }
  }
}
