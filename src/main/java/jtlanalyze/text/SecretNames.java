package jtlanalyze.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Classifies the names of parameters, headers, JSON members and XML elements. */
final class SecretNames {
  static final int MAX_NAME_LENGTH = 80;

  /** Changing these, or the next two patterns, changes the labels that stored baselines match. */
  private static final List<String> SECRET_SUBSTRINGS =
      List.of("token session sessid passw pwd secret signature credential saml".split(" "));

  private static final Pattern API_KEY_PATTERN = Pattern.compile("api.?key");
  private static final Pattern URL_SECRET_PATTERN =
      Pattern.compile("key(?!word)|code|auth(?!ors?$)|^(?:sig|sid|jwt|otp|pass|ticket)$");

  /** Secret as the last word of a name, or as its last two words joined. */
  private static final Set<String> SECRET_WORDS =
      parseWords(
          "auth oauth authorization authentication bearer jwt cookie cookies otp totp pin pass"
              + " passphrase passcode sid sig csrf xsrf cvv cvc hmac accesskey privatekey"
              + " signingkey encryptionkey subscriptionkey accountkey masterkey licensekey appkey"
              + " clientkey consumerkey functionskey accesscode verificationcode securitycode"
              + " codeverifier clientassertion");

  /** Ignored after a secret word, as in "authHeader". */
  private static final Set<String> SUFFIX_WORDS =
      parseWords("id value header key code hash data string");

  /** As the last word, these describe a secret without containing it, as in "tokenType". */
  private static final Set<String> METADATA_WORDS =
      parseWords(
          "count type timeout ttl length size expires expiry expired expiration at in time ms"
              + " seconds duration url uri endpoint status exception error service server method"
              + " algorithm enabled required valid policy name");

  private static final int TRIGRAM_MASK = (1 << 15) - 1;
  private static final boolean[] IS_LAST_TRIGRAM = new boolean[TRIGRAM_MASK + 1];
  private static final boolean[] IS_FIRST_TRIGRAM = new boolean[TRIGRAM_MASK + 1];

  static {
    // A secret name contains one of these words, and so its first and last three letters.
    List<String> words = new ArrayList<>(List.of("key", "code", "ticket"));
    words.addAll(SECRET_SUBSTRINGS);
    words.addAll(SECRET_WORDS);
    for (String word : words) {
      IS_FIRST_TRIGRAM[computeTrigram(word, 0)] = true;
      IS_LAST_TRIGRAM[computeTrigram(word, word.length() - 3)] = true;
    }
  }

  private SecretNames() {}

  /** Returns the start of the name that ends at {@code endIndex}, or -1 if it cannot be secret. */
  static int findCandidateStart(char[] text, int endIndex) {
    int limitIndex = Math.max(0, endIndex - MAX_NAME_LENGTH);
    int startIndex = endIndex;
    int trigram = 0;
    boolean isCandidate = false;
    for (; startIndex > limitIndex; startIndex--) {
      char c = text[startIndex - 1];
      if (SecretValues.isAsciiLetter(c)) {
        trigram = prependLetter(trigram, c);
        isCandidate |= IS_LAST_TRIGRAM[trigram];
      } else if (!isNameCharacter(c)) {
        break;
      }
    }
    return isCandidate ? startIndex : -1;
  }

  /** An allocation-free prefilter: returns false for most names that are not secret. */
  static boolean containsSecretTrigram(char[] text, int startIndex, int endIndex) {
    int trigram = 0;
    for (int i = endIndex - 1; i >= startIndex; i--) {
      char c = text[i];
      if (SecretValues.isAsciiLetter(c)) {
        trigram = prependLetter(trigram, c);
        if (IS_LAST_TRIGRAM[trigram]) {
          return true;
        }
      }
    }
    return false;
  }

  static boolean isNameCharacter(char c) {
    return switch (c) {
      case '_', '-', '.', '%', '[', ']', '$' -> true;
      default -> SecretValues.isAsciiLetter(c) || Character.isLetterOrDigit(c);
    };
  }

  /** The broad test for name=value and JSON strings. "code" is secret only in a URL. */
  static boolean isSecretParameter(String name, boolean isInUrl) {
    String lowerCaseName = name.toLowerCase(Locale.ROOT);
    for (String substring : SECRET_SUBSTRINGS) {
      if (lowerCaseName.contains(substring)) {
        return true;
      }
    }
    return (isInUrl && URL_SECRET_PATTERN.matcher(lowerCaseName).find())
        || (lowerCaseName.contains("api") && API_KEY_PATTERN.matcher(lowerCaseName).find());
  }

  /** The test for every other form, which considers word boundaries. */
  static boolean isSecretName(String name) {
    if (!mayContainSecretWord(name)) {
      return false;
    }
    String plainName = removeDiffMarkers(name);
    List<String> words = splitWords(plainName);
    if (words.isEmpty() || METADATA_WORDS.contains(words.get(words.size() - 1))) {
      return false;
    }
    for (int i = words.size() - 1; i >= 0; i--) {
      String word = words.get(i);
      if (SECRET_WORDS.contains(word)
          || (i > 0 && SECRET_WORDS.contains(words.get(i - 1) + word))) {
        return true;
      }
      if (!SUFFIX_WORDS.contains(word)) {
        break;
      }
    }
    return isSecretParameter(plainName, false);
  }

  /** Removes the brackets with which a Response Assertion marks the range that differs. */
  static String removeDiffMarkers(String text) {
    return text.replace("[[[", "").replace("]]]", "");
  }

  /** Splits at non-letters and camel case boundaries, into lowercase words. */
  static List<String> splitWords(String name) {
    List<String> words = new ArrayList<>();
    int startIndex = 0;
    for (int i = 0; i <= name.length(); i++) {
      boolean isLetter = i < name.length() && Character.isLetter(name.charAt(i));
      if (!isLetter || (i > startIndex && isCamelCaseBoundary(name, i))) {
        if (i > startIndex) {
          words.add(name.substring(startIndex, i).toLowerCase(Locale.ROOT));
        }
        startIndex = isLetter ? i : i + 1;
      }
    }
    // A name in mixed case, such as "cOOkie", is one word.
    String lowerCaseName = name.toLowerCase(Locale.ROOT);
    return SECRET_WORDS.contains(lowerCaseName) ? List.of(lowerCaseName) : words;
  }

  static Set<String> parseWords(String spaceSeparatedWords) {
    return Set.of(spaceSeparatedWords.split(" "));
  }

  private static boolean isCamelCaseBoundary(String name, int index) {
    return Character.isUpperCase(name.charAt(index))
        && (Character.isLowerCase(name.charAt(index - 1))
            || (index + 1 < name.length() && Character.isLowerCase(name.charAt(index + 1))));
  }

  /** A prefilter for names such as "OrderException", which only end like a secret word. */
  private static boolean mayContainSecretWord(String name) {
    int trigram = 0;
    for (int i = name.length() - 1; i >= 0; i--) {
      char c = name.charAt(i);
      trigram = SecretValues.isAsciiLetter(c) ? prependLetter(trigram, c) : trigram;
      // The lowercase form of a non-ASCII letter may be in ASCII.
      if (IS_FIRST_TRIGRAM[trigram] || c > Byte.MAX_VALUE) {
        return true;
      }
    }
    return false;
  }

  private static int computeTrigram(String word, int startIndex) {
    int trigram = 0;
    for (int i = startIndex + 2; i >= startIndex; i--) {
      trigram = prependLetter(trigram, word.charAt(i));
    }
    return trigram;
  }

  private static int prependLetter(int trigram, char letter) {
    return (trigram << 5 | (letter & 31)) & TRIGRAM_MASK;
  }
}
