package jtlanalyze.text;

import static jtlanalyze.text.MaskBuffer.WHITESPACE;

/** Masks the content of XML elements. {@link FieldScanner} masks attributes. */
final class XmlElementScanner {
  private static final String CDATA_START = "<![CDATA[";

  private XmlElementScanner() {}

  /**
   * Scans the element whose start tag spans {@code tagStart} to {@code tagEnd}, inclusive.
   *
   * @param hasSecretAttribute whether the tag has an attribute such as name="password"
   */
  static void scanElement(MaskBuffer buffer, int tagStart, int tagEnd, boolean hasSecretAttribute) {
    String text = buffer.text;
    if (buffer.isAnyOf(tagStart + 1, "/!?") || text.charAt(tagEnd - 1) == '/') {
      return;
    }
    int nameEnd = buffer.findEnd(tagStart + 1, "> \t\r\n", SecretNames.MAX_NAME_LENGTH);
    int localNameStart = SecretNames.findCandidateStart(buffer.chars, nameEnd);
    boolean hasSecretName =
        (localNameStart == tagStart + 1 || buffer.getChar(localNameStart - 1) == ':')
            && SecretNames.isSecretName(text.substring(localNameStart, nameEnd));
    if (!hasSecretName && !hasSecretAttribute) {
      return;
    }
    String endTag = "</" + SecretNames.removeDiffMarkers(text.substring(tagStart + 1, nameEnd));
    int startIndex = tagEnd + 1;
    int contentStart = buffer.skipForward(startIndex, WHITESPACE);
    boolean isCdata = text.startsWith(CDATA_START, contentStart);
    int nextTagStart = buffer.findEnd(startIndex, "<");
    if (isCdata) {
      int cdataEnd = text.indexOf("]]>", contentStart);
      buffer.maskRange(
          startIndex, findEndTag(buffer, endTag, cdataEnd < 0 ? text.length() : cdataEnd));
    } else if (isEndTag(buffer, endTag, nextTagStart)) {
      buffer.maskRange(startIndex, nextTagStart);
    } else if (buffer.isMessage
        && hasSecretName
        // Excludes placeholders, as in "missing <token> element" and "/reset/<token>/confirm".
        && buffer.getChar(tagStart - 1) != '/'
        && (contentStart == nextTagStart || buffer.getChar(startIndex) != ' ')) {
      buffer.maskRange(startIndex, findEndTag(buffer, endTag, startIndex));
    }
  }

  /** Returns the length of the text if the element is truncated. */
  private static int findEndTag(MaskBuffer buffer, String endTag, int startIndex) {
    int index = buffer.findEnd(startIndex, "<");
    while (index < buffer.text.length() && !isEndTag(buffer, endTag, index)) {
      index = buffer.findEnd(index + 1, "<");
    }
    return index;
  }

  private static boolean isEndTag(MaskBuffer buffer, String endTag, int index) {
    return buffer.startsWithIgnoreCase(endTag, index)
        && !SecretNames.isNameCharacter(buffer.getChar(index + endTag.length()));
  }
}
