package jtlanalyze.text;

/**
 * Sanitizes input text so that it cannot inject terminal escapes or CI runner commands, or
 * invalidate a document.
 */
public final class TextSanitizer {
  private static final int MAX_QUOTED_LENGTH = 60;

  private TextSanitizer() {}

  /**
   * As {@link #sanitizeDocumentLine}, and escapes inline CI commands. A caller that prints the
   * result at the start of a line must also call {@link CiCommandEscaper#escapeLineCommands}.
   */
  public static String sanitizeLine(String text) {
    return CiCommandEscaper.escapeInlineCommands(sanitizeDocumentLine(text));
  }

  /** As {@link #sanitizeDocumentText}, and escapes all CI commands. */
  public static String sanitizeMultiline(String text) {
    return CiCommandEscaper.escapeLineCommands(
        CiCommandEscaper.escapeInlineCommands(sanitizeDocumentText(text)));
  }

  /**
   * Replaces newlines and tabs with spaces, and other control characters with U+FFFD. Not
   * sufficient for stdout or stderr.
   */
  public static String sanitizeDocumentLine(String text) {
    return replaceControlCharacters(text, false);
  }

  /** As {@link #sanitizeDocumentLine}, but preserves newlines and tabs. */
  public static String sanitizeDocumentText(String text) {
    return replaceControlCharacters(text, true);
  }

  /** Masks secrets in {@code value}, then truncates, sanitizes and quotes it for a message. */
  public static String quoteValue(String value) {
    return '"'
        + sanitizeLine(truncateText(SecretMasker.maskSecrets(value), MAX_QUOTED_LENGTH))
        + '"';
  }

  /** Truncates {@code text} to at most {@code maxLength} characters, including an ellipsis. */
  public static String truncateText(String text, int maxLength) {
    if (text.length() <= maxLength) {
      return text;
    }
    int endIndex =
        Character.isLowSurrogate(text.charAt(maxLength - 1)) ? maxLength - 2 : maxLength - 1;
    return text.substring(0, endIndex) + "…";
  }

  /** As {@link #sanitizeDocumentLine}, but returns "(empty)" for an empty name. */
  public static String sanitizeName(String text) {
    return text.isEmpty() ? "(empty)" : sanitizeDocumentLine(text);
  }

  /**
   * Matches ISO controls, line separators, bidi controls, and U+FFFE and U+FFFF (invalid in XML).
   */
  public static boolean isControlCharacter(int codePoint) {
    return Character.isISOControl(codePoint)
        || (codePoint >= 0x2028 && codePoint <= 0x202E)
        || (codePoint >= 0x2066 && codePoint <= 0x2069)
        || codePoint == 0xFFFE
        || codePoint == 0xFFFF;
  }

  private static String replaceControlCharacters(String text, boolean shouldPreserveWhitespace) {
    char[] chars = null;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean isNewlineOrTab = c == '\n' || c == '\t';
      if (isControlCharacter(c) && !(isNewlineOrTab && shouldPreserveWhitespace)) {
        chars = chars == null ? text.toCharArray() : chars;
        chars[i] = isNewlineOrTab ? ' ' : '\uFFFD';
      }
    }
    return chars == null ? text : new String(chars);
  }
}
