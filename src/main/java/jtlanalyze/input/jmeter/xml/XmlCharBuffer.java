package jtlanalyze.input.jmeter.xml;

import java.io.IOException;
import java.util.Arrays;

/** A sliding window over XML text, with the operations that match and rewrite markup in place. */
final class XmlCharBuffer {
  /**
   * Characters buffered on each side of {@code position}; exceeds the length of a root tag or of
   * the whitespace before a sample.
   */
  static final int MARGIN_CHARS = 256;

  static final int NOT_AT_LINE_START = -1;

  private static final char[] HTTP_SAMPLE_TAG = "<httpSample".toCharArray();
  private static final char[] SAMPLE_TAG = "<sample ".toCharArray();
  private static final char[] STAT_SAMPLE_TAG = "<statSample".toCharArray();
  private static final char[] LEGACY_SAMPLE_TAG = "<sampleResult".toCharArray();
  private static final char[] JDK_CLASS_TAG = "<java.".toCharArray();
  private static final char[] CHAR_REFERENCE_PREFIX = "&#".toCharArray();
  private static final char[] HEX_REFERENCE_PREFIX = "&#x".toCharArray();

  final char[] chars = new char[64 * 1024];
  int position;
  int limit;
  boolean sourceEnded;

  /** The number of characters read from {@code source}. */
  long totalCharCount;

  /**
   * If {@code chars} ends with a block, and that with a tag and a line end: the number of
   * whitespace characters after the tag. Otherwise 0.
   */
  int blockEndWhitespaceCount;

  private final XmlBlockReader source;

  XmlCharBuffer(XmlBlockReader source) {
    this.source = source;
  }

  /** Refills {@code chars} if necessary. Returns false at end of input. */
  boolean fillBuffer() throws IOException {
    while (!sourceEnded && position >= getScanLimit()) {
      int discardedCharCount = Math.max(0, position - MARGIN_CHARS);
      System.arraycopy(chars, discardedCharCount, chars, 0, limit - discardedCharCount);
      limit -= discardedCharCount;
      position -= discardedCharCount;
      int charsRead = source.read(chars, limit, chars.length - limit);
      sourceEnded = charsRead < 0;
      limit += Math.max(0, charsRead);
      totalCharCount += Math.max(0, charsRead);
      int tagEndOffset = findLastNonWhitespace(limit);
      blockEndWhitespaceCount =
          source.isAtBlockEnd() && isAfterTagEnd(limit) && chars[limit - 1] == '\n'
              ? limit - 1 - tagEndOffset
              : 0;
    }
    return position < limit;
  }

  /** Returns the offset before which all markup can be matched without more characters. */
  int getScanLimit() {
    return sourceEnded || blockEndWhitespaceCount > 0 ? limit : limit - MARGIN_CHARS;
  }

  /** Compares the second character first, because it distinguishes most tags. */
  boolean matchesAt(char[] text, int offset) {
    return offset >= 0
        && offset + text.length <= limit
        && chars[offset + 1] == text[1]
        && Arrays.equals(chars, offset, offset + text.length, text, 0, text.length);
  }

  boolean isSampleTag(int offset) {
    return matchesAt(HTTP_SAMPLE_TAG, offset)
        || matchesAt(SAMPLE_TAG, offset)
        || matchesAt(STAT_SAMPLE_TAG, offset)
        || matchesAt(LEGACY_SAMPLE_TAG, offset)
        || isPluginTag(offset);
  }

  /** The equivalent of {@link PluginElements#isPluginClass} for a tag in the buffer. */
  private boolean isPluginTag(int offset) {
    int endOffset = offset + 1;
    int maxEndOffset = Math.min(limit - 1, offset + MARGIN_CHARS);
    while (endOffset < maxEndOffset && chars[endOffset] >= 'a' && chars[endOffset] <= 'z') {
      endOffset++;
    }
    return endOffset > offset + 1 && chars[endOffset] == '.' && !matchesAt(JDK_CLASS_TAG, offset);
  }

  /** Returns whether the last non-whitespace character before {@code endOffset} ends a tag. */
  boolean isAfterTagEnd(int endOffset) {
    int offset = findLastNonWhitespace(endOffset);
    return offset >= 0 && chars[offset] == '>';
  }

  private int findLastNonWhitespace(int endOffset) {
    int offset = endOffset - 1;
    while (offset >= 0 && offset > endOffset - MARGIN_CHARS && chars[offset] <= ' ') {
      offset--;
    }
    return offset;
  }

  int measureIndent(int offset) {
    int indentOffset = offset;
    while (indentOffset > 0
        && (chars[indentOffset - 1] == ' ' || chars[indentOffset - 1] == '\t')) {
      indentOffset--;
    }
    boolean beginsLine =
        indentOffset > 0 && (chars[indentOffset - 1] == '\n' || chars[indentOffset - 1] == '\r');
    return beginsLine && offset - indentOffset < MARGIN_CHARS
        ? offset - indentOffset
        : NOT_AT_LINE_START;
  }

  /**
   * Returns the offset of the '>' of the tag at {@code startOffset}, or of its last character if
   * none.
   */
  int findTagEnd(int startOffset) {
    int offset = startOffset;
    int maxOffset = Math.min(limit, startOffset + MARGIN_CHARS) - 1;
    while (offset < maxOffset
        && chars[offset] != '>'
        && chars[offset + 1] != '<'
        && chars[offset + 1] != 0) {
      offset++;
    }
    return offset;
  }

  /** Replaces the tag at {@code startOffset} with spaces, except for its line terminators. */
  void eraseTag(int startOffset) {
    for (int offset = findTagEnd(startOffset); offset >= startOffset; offset--) {
      chars[offset] = chars[offset] == '\n' || chars[offset] == '\r' ? chars[offset] : ' ';
    }
  }

  /** Returns whether a reference to {@code codePoint} is read as a tab. */
  static boolean isReplacedWithTab(long codePoint) {
    return (codePoint < ' ' && codePoint != '\n' && codePoint != '\r')
        || (codePoint >= 0xD800 && codePoint <= 0xDFFF)
        || codePoint == 0xFFFE
        || codePoint == 0xFFFF;
  }

  /** Rewrites a reference to a forbidden character as a tab reference of the same length. */
  void sanitizeCharReference(int offset) {
    if (!matchesAt(CHAR_REFERENCE_PREFIX, offset)) {
      return;
    }
    int radix = matchesAt(HEX_REFERENCE_PREFIX, offset) ? 16 : 10;
    int digitsOffset = offset + (radix == 16 ? 3 : 2);
    int endOffset = digitsOffset;
    long codePoint = 0;
    while (endOffset < Math.min(limit, digitsOffset + 10)
        && Character.digit(chars[endOffset], radix) >= 0) {
      codePoint = codePoint * radix + Character.digit(chars[endOffset++], radix);
    }
    if (endOffset > digitsOffset && isReplacedWithTab(codePoint)) {
      Arrays.fill(chars, digitsOffset, endOffset, '0');
      chars[endOffset - 1] = '9';
    }
  }
}
