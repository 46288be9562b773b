package jtlanalyze.input.jmeter.xml;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import jtlanalyze.input.csv.ByteSlice;

/** ASCII markup that is compared eight bytes at a time. Performance-critical. */
final class XmlLiteral {
  private final byte[] text;
  private final long firstWord;
  private final long firstWordMask;

  XmlLiteral(String markup) {
    text = markup.getBytes(US_ASCII);
    int byteCount = Math.min(text.length, Long.BYTES);
    firstWord = ByteSlice.readPartialWord(text, 0, byteCount);
    firstWordMask = -1L >>> (Long.SIZE - Byte.SIZE * byteCount);
  }

  int length() {
    return text.length;
  }

  /** {@code bytes} must have at least eight elements from {@code offset} on. */
  boolean matchesAt(byte[] bytes, int offset) {
    return (ByteSlice.readWord(bytes, offset) & firstWordMask) == firstWord
        && (text.length <= Long.BYTES || matchesAllBytes(bytes, offset));
  }

  private boolean matchesAllBytes(byte[] bytes, int offset) {
    return offset + text.length <= bytes.length
        && Arrays.equals(bytes, offset, offset + text.length, text, 0, text.length);
  }
}
