package jtlanalyze.filter;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Replaces the IDs in labels that are URLs or paths, for {@code --group auto}. */
public final class IdReplacer {
  private static final String PLACEHOLDER = "{id}";
  private static final int UUID_LENGTH = 36;

  // Shorter strings of hexadecimal digits can be words, such as "ad", "b2b" and "facade".
  private static final int MIN_HEX_LENGTH_WITH_DIGIT = 6;
  private static final int MIN_HEX_LENGTH = 8;

  private static final Pattern UUID_PATTERN =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** What may follow an ID within its segment: a file extension, or a sub-result's suffix. */
  private static final Pattern ID_SUFFIX_PATTERN =
      Pattern.compile("(?:\\.[A-Za-z]\\w{0,4})?(?:[/?&#;\\s]|(?:-\\d{1,3}){0,11}$)");

  private static final Pattern DATE_PATTERN = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  private IdReplacer() {}

  /** Replaces each path segment and query value that is a number, a UUID or hexadecimal. */
  public static String replaceIds(String label) {
    StringBuilder result = new StringBuilder();
    int copiedLength = 0;
    boolean isInQuery = false;
    for (int index = 0; index < label.length(); index++) {
      char c = label.charAt(index);
      isInQuery |= c == '?';
      boolean isSegmentStart = c == '/' && (index == 0 || label.charAt(index - 1) != '/');
      int endIndex = isSegmentStart || (isInQuery && c == '=') ? findIdEnd(label, index + 1) : -1;
      if (endIndex >= 0) {
        result.append(label, copiedLength, index + 1).append(PLACEHOLDER);
        copiedLength = endIndex;
      }
    }
    return copiedLength == 0
        ? label
        : result.append(label, copiedLength, label.length()).toString();
  }

  /** Returns the end of the ID that begins at {@code startIndex}, or -1 if there is none. */
  private static int findIdEnd(String label, int startIndex) {
    int endIndex = startIndex;
    int digitCount = 0;
    for (; endIndex < label.length() && HexFormat.isHexDigit(label.charAt(endIndex)); endIndex++) {
      digitCount += label.charAt(endIndex) <= '9' ? 1 : 0;
    }
    int length = endIndex - startIndex;
    int minLength =
        digitCount == length ? 1 : digitCount > 0 ? MIN_HEX_LENGTH_WITH_DIGIT : MIN_HEX_LENGTH;
    if (length < minLength) {
      return -1;
    }
    if (label.startsWith("-", endIndex)) {
      if (matchesAt(UUID_PATTERN, label, startIndex)) {
        endIndex = startIndex + UUID_LENGTH;
      } else if (matchesAt(DATE_PATTERN, label, startIndex)) {
        return -1;
      }
    }
    return endIndex == label.length() || matchesAt(ID_SUFFIX_PATTERN, label, endIndex)
        ? endIndex
        : -1;
  }

  private static boolean matchesAt(Pattern pattern, String label, int index) {
    return pattern.matcher(label).region(index, label.length()).lookingAt();
  }
}
