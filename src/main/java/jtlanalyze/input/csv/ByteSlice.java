package jtlanalyze.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.text.Normalizer;
import java.util.Arrays;
import jtlanalyze.input.DecodingErrorMarker;
import jtlanalyze.text.TextSanitizer;

/** A mutable view of one field's UTF-8 bytes. Performance-critical; reused across fields. */
public final class ByteSlice {
  private static final VarHandle LONG_ARRAY_VIEW =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  static {
    // While only one class of VarHandle is loaded, the JIT relies on that. It would discard the
    // compiled reader when the JDK loads a second class, as it does to create a temporary file.
    MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  }

  private static final int MAX_DIGIT_COUNT = 18;

  public byte[] bytes = {};
  public int startOffset;
  public int endOffset;

  /** Reads eight bytes at {@code offset} as a little-endian word. */
  public static long readWord(byte[] bytes, int offset) {
    return (long) LONG_ARRAY_VIEW.get(bytes, offset);
  }

  /** Like {@link #readWord}, but zeroes all except the first {@code byteCount} bytes (0 to 8). */
  public static long readPartialWord(byte[] bytes, int offset, int byteCount) {
    if (offset <= bytes.length - Long.BYTES) {
      // Shift in two steps, because a shift by 64 is a no-op.
      return readWord(bytes, offset) & ~(-1L << (byteCount * 4) << (byteCount * 4));
    }
    long word = 0;
    for (int i = byteCount - 1; i >= 0; i--) {
      word = word << Byte.SIZE | (bytes[offset + i] & 0xFF);
    }
    return word;
  }

  public ByteSlice set(byte[] newBytes, int newStartOffset, int newEndOffset) {
    // A reference store costs more than a comparison, and newBytes rarely differs from bytes.
    if (bytes != newBytes) {
      bytes = newBytes;
    }
    startOffset = newStartOffset;
    endOffset = newEndOffset;
    return this;
  }

  public int length() {
    return endOffset - startOffset;
  }

  public boolean isBlank() {
    for (int offset = startOffset; offset < endOffset; offset++) {
      if (bytes[offset] < 0 || bytes[offset] > ' ') {
        return false;
      }
    }
    return true;
  }

  public boolean startsWith(byte[] prefix) {
    return length() >= prefix.length
        && Arrays.equals(bytes, startOffset, startOffset + prefix.length, prefix, 0, prefix.length);
  }

  /** Returns the value if the slice consists of 1 to 18 decimal digits, otherwise -1. */
  public long parseDigits() {
    if (length() == 0 || length() > MAX_DIGIT_COUNT) {
      return -1;
    }
    long value = 0;
    for (int offset = startOffset; offset < endOffset; offset++) {
      int digit = bytes[offset] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  /** Truncates this slice to at most {@code maxBytes}, at a UTF-8 character boundary. */
  public ByteSlice truncateToLength(int maxBytes) {
    if (length() > maxBytes) {
      endOffset = startOffset + maxBytes;
      while (endOffset > startOffset && (bytes[endOffset] & 0xC0) == 0x80) {
        endOffset--;
      }
    }
    return this;
  }

  /** Removes the last space-separated token and the space before it. */
  public ByteSlice removeLastToken() {
    int end = endOffset;
    while (end > startOffset && bytes[end - 1] == ' ') {
      end--;
    }
    while (end > startOffset && bytes[end - 1] != ' ') {
      end--;
    }
    endOffset = end > startOffset ? end - 1 : endOffset;
    return this;
  }

  /** Returns the trimmed, NFC-normalized text. Throws a fatal exception for invalid UTF-8. */
  public String decodeText() {
    String text = decodeVerbatim();
    boolean isAscii = text.length() == length();
    return trimPadding(isAscii ? text : Normalizer.normalize(text, Normalizer.Form.NFC));
  }

  /** Returns the unaltered text. Throws a fatal exception for invalid UTF-8. */
  public String decodeVerbatim() {
    String text = new String(bytes, startOffset, length(), UTF_8);
    if (text.contains(DecodingErrorMarker.MARKER) || (text.indexOf('\uFFFD') >= 0 && !isUtf8())) {
      throw InvalidFieldException.createAmbiguous(
          TextSanitizer.quoteValue(text.replace(DecodingErrorMarker.MARKER, "\uFFFD"))
              + " does not decode. Specify the file's encoding, as in --encoding windows-1252.");
    }
    return text;
  }

  /**
   * Returns the trimmed text without validating UTF-8. Used for numeric fields, where an invalid
   * byte only makes the row malformed.
   */
  public String decodeTextLeniently() {
    return trimPadding(new String(bytes, startOffset, length(), UTF_8));
  }

  private boolean isUtf8() {
    try {
      UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, startOffset, length()));
      return true;
    } catch (CharacterCodingException e) {
      return false;
    }
  }

  private static String trimPadding(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isPadding(text.charAt(start))) {
      start++;
    }
    while (end > start && isPadding(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isPadding(char c) {
    return Character.isWhitespace(c)
        || Character.isSpaceChar(c)
        || c == 0
        || c == '\uFEFF'
        || c == '\u200B';
  }
}
