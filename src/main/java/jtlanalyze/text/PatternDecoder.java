package jtlanalyze.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Scans the text that a regular expression represents, and maps the secrets to its source. */
final class PatternDecoder {
  /** Matches syntax that can represent the delimiter before a URL parameter. */
  private static final String DELIMITER_SYNTAX =
      "\\[\\\\?[?&;#](?:\\\\?[?&;#]){0,3}]|\\((?:\\?:)?\\\\?[?&]\\|\\\\?[?&]\\)|\\.[*+]\\??";

  private static final Pattern TOKEN_PATTERN =
      Pattern.compile(
          "(?s)(?<delimiter>"
              + DELIMITER_SYNTAX
              + ")|(?<space>\\\\s[*+?]?)|\\\\(?:x|u00)(?<hex>\\p{XDigit}{2})"
              + "|\\[(?<member>[=:.@/])]|\\\\(?<escaped>[^\\p{Alnum}])");

  private final StringBuilder literalText = new StringBuilder();
  private final int[] sourceStarts;
  private final int[] sourceEnds;

  private PatternDecoder(String regex) {
    sourceStarts = new int[regex.length()];
    sourceEnds = new int[regex.length()];
    Matcher token = TOKEN_PATTERN.matcher(regex);
    boolean isQuoted = false;
    int index = 0;
    while (index < regex.length()) {
      if (regex.startsWith(isQuoted ? "\\E" : "\\Q", index)) {
        isQuoted = !isQuoted;
        index += 2;
      } else if (!isQuoted && token.region(index, regex.length()).lookingAt()) {
        index = appendCharacter(decodeToken(token), index, token.end());
      } else {
        index = appendCharacter(regex.charAt(index), index, index + 1);
      }
    }
  }

  static MaskBuffer scanPattern(String regex) {
    PatternDecoder decoder = new PatternDecoder(regex);
    return SecretScanner.scanText(decoder.literalText.toString(), false)
        .mapToSource(regex, decoder.sourceStarts, decoder.sourceEnds);
  }

  private static char decodeToken(Matcher token) {
    if (token.group("delimiter") != null) {
      return '?';
    }
    if (token.group("space") != null) {
      return ' ';
    }
    if (token.group("hex") != null) {
      return (char) Integer.parseInt(token.group("hex"), 16);
    }
    return token.group(token.group("member") != null ? "member" : "escaped").charAt(0);
  }

  private int appendCharacter(char c, int sourceStart, int sourceEnd) {
    sourceStarts[literalText.length()] = sourceStart;
    sourceEnds[literalText.length()] = sourceEnd;
    literalText.append(c);
    return sourceEnd;
  }
}
