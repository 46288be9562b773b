package jtlanalyze.input.jmeter.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jtlanalyze.input.jmeter.xml.IrregularXmlException.requireRegular;

import jtlanalyze.input.csv.ByteSlice;

/**
 * A cursor that finds the ends of names, attribute values and text in a block. It accepts a subset
 * of well-formed XML in UTF-8, and throws {@link IrregularXmlException} for anything else.
 * Performance-critical.
 */
final class XmlTokenizer {
  /** The block must be followed by this many NULs, which end every loop. */
  static final int SENTINEL_BYTES = 16;

  private static final long ONE_PER_BYTE = 0x0101010101010101L;
  private static final long LOW_SEVEN_BITS_MASK = 0x7F * ONE_PER_BYTE;
  private static final int MAX_REFERENCE_DIGITS = 7;

  /** For each length of a UTF-8 sequence, the minimum code point. */
  private static final int[] MIN_CODE_POINTS = {0, 0, 0x80, 0x800, 0x10000};

  private static final String ENTITY_VALUES = "\"<>&'";
  private static final XmlLiteral[] ENTITY_REFERENCES = {
    new XmlLiteral("&quot;"),
    new XmlLiteral("&lt;"),
    new XmlLiteral("&gt;"),
    new XmlLiteral("&amp;"),
    new XmlLiteral("&apos;")
  };

  private final ByteSlice name = new ByteSlice();
  private byte[] bytes = {};
  private int position;
  private int lineCount;

  /** The number of bytes before {@code position}, minus the number of UTF-16 code units. */
  private int extraByteCount;

  /** The offset of the most recent reference or CRLF. */
  private int lastEscapeOffset;

  /** The value of the most recent reference. */
  private int referenceCodePoint;

  void setInput(byte[] newBytes) {
    bytes = newBytes;
    position = 0;
    lineCount = 0;
    extraByteCount = 0;
    lastEscapeOffset = -1;
  }

  byte[] getBytes() {
    return bytes;
  }

  int getPosition() {
    return position;
  }

  /** Returns the number of line terminators before the position. */
  int getLineCount() {
    return lineCount;
  }

  /** Returns the number of UTF-16 code units before the position. */
  int getCharCount() {
    return position - extraByteCount;
  }

  boolean isAt(char asciiChar) {
    return bytes[position] == asciiChar;
  }

  /** Advances over {@code asciiChar} and returns true, if it is at the position. */
  boolean skipChar(char asciiChar) {
    if (!isAt(asciiChar)) {
      return false;
    }
    position++;
    return true;
  }

  /** Advances over {@code literal} and returns true, if it is at the position. */
  boolean skipLiteral(XmlLiteral literal) {
    if (!literal.matchesAt(bytes, position)) {
      return false;
    }
    position += literal.length();
    return true;
  }

  /** Advances over spaces and line terminators. */
  void skipWhitespace() {
    for (; isAt('\n') || isAt(' ') || (isAt('\r') && bytes[position + 1] == '\n'); position++) {
      lineCount += isAt('\n') ? 1 : 0;
    }
  }

  /** Like {@link XmlCharBuffer#measureIndent}, for the position. */
  int measureIndent() {
    int offset = position;
    while (offset > 0 && (bytes[offset - 1] == ' ' || bytes[offset - 1] == '\t')) {
      offset--;
    }
    return (offset == 0 || bytes[offset - 1] == '\n')
            && position - offset < XmlCharBuffer.MARGIN_CHARS
        ? position - offset
        : XmlCharBuffer.NOT_AT_LINE_START;
  }

  /** Returns the unvalidated name of the element at the position, in a shared slice. */
  ByteSlice readElementName() {
    int startOffset = position;
    position = findSpecialByte(position, ' ' + 1);
    position -= position > startOffset && bytes[position - 1] == '/' ? 1 : 0;
    return name.set(bytes, startOffset, position);
  }

  /** Returns the unvalidated name of the attribute at the position, and advances to its value. */
  ByteSlice readAttributeName() {
    int startOffset = position;
    position = findSpecialByte(position, ' ');
    requireRegular(skipChar('"') && bytes[position - 2] == '=');
    return name.set(bytes, startOffset, position - 2);
  }

  /** Advances beyond the closing quote of an attribute value. Returns the offset of the quote. */
  int skipAttributeValue() {
    int offset = findSpecialByte(position, ' ');
    while (bytes[offset] != '"') {
      offset = findSpecialByte(skipSpecialChar(offset), ' ');
    }
    position = offset + 1;
    return offset;
  }

  /** Advances to the next tag. */
  void skipText() {
    int offset = findSpecialByte(position, ' ');
    for (byte b = bytes[offset]; b != '<'; b = bytes[offset]) {
      if (b == '\n') {
        lineCount++;
        offset++;
      } else if (b == '\r' && bytes[offset + 1] == '\n') {
        lastEscapeOffset = offset++;
      } else {
        offset = b == '"' || b == '\t' ? offset + 1 : skipSpecialChar(offset);
      }
      offset = findSpecialByte(offset, ' ');
    }
    position = offset;
  }

  /**
   * Returns whether the value that was skipped from {@code startOffset} needs {@link
   * #unescapeValue}.
   */
  boolean isEscaped(int startOffset) {
    return lastEscapeOffset >= startOffset;
  }

  /**
   * Replaces the references and CRLFs of a skipped value in place. Returns its new end offset.
   *
   * @param isText whether a CRLF that consists of references also becomes a line feed
   */
  int unescapeValue(int startOffset, int endOffset, boolean isText) {
    int targetOffset = startOffset;
    for (int offset = startOffset; offset < endOffset; ) {
      int value = bytes[offset];
      if (value == '&') {
        offset = skipReference(offset);
        value = referenceCodePoint;
      } else if (bytes[offset++] == '\r') {
        continue;
      }
      if (value > Byte.MAX_VALUE) {
        byte[] sequence = Character.toString(value).getBytes(UTF_8);
        System.arraycopy(sequence, 0, bytes, targetOffset, sequence.length);
        targetOffset += sequence.length;
      } else if (value == '\n'
          && isText
          && targetOffset > startOffset
          && bytes[targetOffset - 1] == '\r') {
        bytes[targetOffset - 1] = '\n';
      } else {
        bytes[targetOffset++] = (byte) value;
      }
    }
    return targetOffset;
  }

  /**
   * Returns the offset of the first angle bracket, quote, ampersand, non-ASCII byte, or byte below
   * {@code minPlainByte}.
   */
  private int findSpecialByte(int startOffset, int minPlainByte) {
    for (int offset = startOffset; ; offset += Long.BYTES) {
      long word = ByteSlice.readWord(bytes, offset);
      long lowBits = word & LOW_SEVEN_BITS_MASK;
      // Each sum carries into a byte's high bit unless the byte is of that type. The two angle
      // brackets differ in one bit, as do the quote and the ampersand.
      long plainBits =
          (((lowBits | (('<' ^ '>') * ONE_PER_BYTE)) ^ ('>' * ONE_PER_BYTE)) + LOW_SEVEN_BITS_MASK)
              & (((lowBits | (('"' ^ '&') * ONE_PER_BYTE)) ^ ('&' * ONE_PER_BYTE))
                  + LOW_SEVEN_BITS_MASK)
              & (lowBits + (0x80 - minPlainByte) * ONE_PER_BYTE);
      long specialBits = (~plainBits | word) & ~LOW_SEVEN_BITS_MASK;
      if (specialBits != 0) {
        return offset + (Long.numberOfTrailingZeros(specialBits) >>> 3);
      }
    }
  }

  /** Returns the offset after a special character that is valid in both text and attributes. */
  private int skipSpecialChar(int offset) {
    if (bytes[offset] == '&') {
      lastEscapeOffset = offset;
      return skipReference(offset);
    }
    if (bytes[offset] < 0) {
      return skipUtf8Sequence(offset);
    }
    requireRegular(bytes[offset] == '>' && !(bytes[offset - 1] == ']' && bytes[offset - 2] == ']'));
    return offset + 1;
  }

  private int skipUtf8Sequence(int offset) {
    int length = Integer.numberOfLeadingZeros(~bytes[offset] << 24 | 1);
    requireRegular(length >= 2 && length < MIN_CODE_POINTS.length);
    int codePoint = bytes[offset] & (0x7F >> length);
    for (int i = 1; i < length; i++) {
      requireRegular((bytes[offset + i] & 0xC0) == 0x80);
      codePoint = codePoint << 6 | (bytes[offset + i] & 0x3F);
    }
    requireRegular(
        codePoint >= MIN_CODE_POINTS[length]
            && codePoint <= Character.MAX_CODE_POINT
            && !XmlCharBuffer.isReplacedWithTab(codePoint));
    extraByteCount += length - Character.charCount(codePoint);
    return offset + length;
  }

  /** Sets {@code referenceCodePoint}, and returns the offset after the reference. */
  private int skipReference(int offset) {
    for (int i = 0; i < ENTITY_REFERENCES.length; i++) {
      if (ENTITY_REFERENCES[i].matchesAt(bytes, offset)) {
        referenceCodePoint = ENTITY_VALUES.charAt(i);
        return offset + ENTITY_REFERENCES[i].length();
      }
    }
    requireRegular(bytes[offset + 1] == '#');
    int radix = bytes[offset + 2] == 'x' ? 16 : 10;
    int digitsOffset = offset + (radix == 16 ? 3 : 2);
    int endOffset = digitsOffset;
    int codePoint = 0;
    do {
      int digit = Character.digit(bytes[endOffset] & 0xFF, radix);
      requireRegular(digit >= 0 && endOffset < digitsOffset + MAX_REFERENCE_DIGITS);
      codePoint = codePoint * radix + digit;
    } while (bytes[++endOffset] != ';');
    requireRegular(codePoint <= Character.MAX_CODE_POINT);
    referenceCodePoint = XmlCharBuffer.isReplacedWithTab(codePoint) ? '\t' : codePoint;
    return endOffset + 1;
  }
}
