package jtlanalyze.text;

/**
 * Finds secrets in one pass, dispatching on the characters that a secret's syntax requires. Every
 * row may have a distinct long message, so names are read backward from their separators. For
 * linear time, a rule's lookahead must be bounded, or end before the rule's next trigger, or be
 * masked.
 */
final class SecretScanner {
  private static final boolean[] IS_TRIGGER = new boolean[Character.MAX_VALUE + 1];

  static {
    for (char c : "=:%@<>}JM ".toCharArray()) {
      IS_TRIGGER[c] = true;
    }
  }

  private SecretScanner() {}

  static MaskBuffer scanText(String text, boolean isMessage) {
    MaskBuffer buffer = new MaskBuffer(text, isMessage);
    FieldScanner fieldScanner = new FieldScanner(buffer);
    int tagStart = -1;
    int index = findTrigger(buffer.chars, 0);
    while (index < text.length()) {
      switch (buffer.chars[index]) {
        case '=' -> fieldScanner.scanAssignment(index);
        case ':' -> {
          UrlCredentialScanner.scanUserInfo(buffer, index);
          fieldScanner.scanMember(index);
        }
        case '%' -> fieldScanner.scanEncodedAssignment(index);
        case '@' -> UrlCredentialScanner.scanOracleLogin(buffer, index);
        case '<' -> tagStart = index;
        case '>' -> {
          boolean hasSecretAttribute = fieldScanner.closeNameValuePair();
          if (tagStart >= 0) {
            XmlElementScanner.scanElement(buffer, tagStart, index, hasSecretAttribute);
          }
          tagStart = -1;
        }
        case '}' -> fieldScanner.closeNameValuePair();
        case 'J' -> {
          HeaderScanner.scanJsonWebToken(buffer, index);
          AssertionScanner.scanInvertedJsonPath(buffer, index);
        }
        case 'M' -> AssertionScanner.scanXPath(buffer, index);
        default -> {
          HeaderScanner.scanBareScheme(buffer, index);
          AssertionScanner.scanExpectation(buffer, index);
        }
      }
      index = findTrigger(buffer.chars, Math.max(index + 1, buffer.getMaskedEnd()));
    }
    return buffer;
  }

  private static int findTrigger(char[] chars, int startIndex) {
    for (int i = startIndex; i < chars.length; i++) {
      if (IS_TRIGGER[chars[i]] && (chars[i] != ' ' || isTriggeringSpace(chars, i))) {
        return i;
      }
    }
    return chars.length;
  }

  /** Returns whether a space may follow "Bearer" or "Basic", or precede "expected". */
  private static boolean isTriggeringSpace(char[] chars, int index) {
    int previousLetter = index == 0 ? 0 : chars[index - 1] | 0x20;
    return previousLetter == 'r'
        || previousLetter == 'c'
        || (index + 1 < chars.length && chars[index + 1] == 'e');
  }
}
