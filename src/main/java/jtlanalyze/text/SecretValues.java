package jtlanalyze.text;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Distinguishes a credential from prose where the syntax is ambiguous, as in "token: expired". */
final class SecretValues {
  static final int MIN_TOKEN_LENGTH = 12;
  private static final int MAX_WORD_LENGTH = 20;
  private static final int MIN_TRANSITION_COUNT = 4;

  private static final Set<String> STATUS_WORDS =
      SecretNames.parseWords(
          "true false null none undefined required missing invalid incorrect wrong expired failed"
              + " denied rejected revoked empty error unauthorized forbidden must cannot is not no"
              + " too the reset change");

  private static final Pattern COMPARISON_PATTERN =
      Pattern.compile("p\\d\\d(?:\\.\\d+)?|[A-Za-z][\\w.]{1,19}(?:[<>]=?|==?)[\\d.]+[a-z%/]{0,4}");

  private SecretValues() {}

  static boolean isAsciiLetter(char c) {
    return (char) ((c | 0x20) - 'a') < 26;
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** Matches a validation message, a literal, a gate rule's comparison and a single symbol. */
  static boolean isStatusText(String word) {
    return word.length() < 2
        || word.startsWith(MaskBuffer.MASK)
        || STATUS_WORDS.contains(stripPunctuation(word).toLowerCase(Locale.ROOT))
        || COMPARISON_PATTERN.matcher(word).matches();
  }

  /** Matches a word in lowercase, uppercase or title case. */
  static boolean isPlainWord(String text) {
    String word = stripPunctuation(text);
    return word.length() <= MAX_WORD_LENGTH
        && word.chars().allMatch(Character::isLetter)
        && (word.chars().skip(1).noneMatch(Character::isUpperCase)
            || word.chars().noneMatch(Character::isLowerCase));
  }

  static boolean isNumber(String text, int maxDigitCount) {
    String word = stripPunctuation(text);
    return word.length() <= maxDigitCount && word.chars().allMatch(Character::isDigit);
  }

  /** Matches generated text, such as hex or Base64, in which letters and digits alternate. */
  static boolean isRandomToken(String word) {
    int transitionCount = 0;
    for (int i = 1; i < word.length(); i++) {
      char previous = word.charAt(i - 1);
      char current = word.charAt(i);
      if ((isDigit(previous) && isAsciiLetter(current))
          || (isAsciiLetter(previous) && isDigit(current))) {
        transitionCount++;
      }
    }
    return word.length() >= MIN_TOKEN_LENGTH && transitionCount >= MIN_TRANSITION_COUNT;
  }

  private static String stripPunctuation(String word) {
    int endIndex = word.length();
    while (endIndex > 1 && ".:!)]}/".indexOf(word.charAt(endIndex - 1)) >= 0) {
      endIndex--;
    }
    return word.substring(0, endIndex);
  }
}
