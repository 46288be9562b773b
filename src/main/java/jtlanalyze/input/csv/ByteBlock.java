package jtlanalyze.input.csv;

import java.util.Arrays;

/** A reusable buffer that one thread fills with consecutive bytes of a file. */
public final class ByteBlock {
  public byte[] bytes = {};
  public int length;

  /** Zero-based index of this block in the file. */
  public long index;

  public boolean isLast;

  /** Whether a line terminator was appended because the file's last line had none. */
  public boolean lineEndAppended;

  public static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  void ensureCapacity(int capacity) {
    if (bytes.length < capacity) {
      bytes = Arrays.copyOf(bytes, Math.max(capacity, bytes.length * 2));
    }
  }

  void copyFrom(ByteBlock source) {
    ensureCapacity(source.length);
    System.arraycopy(source.bytes, 0, bytes, 0, source.length);
    length = source.length;
    index = source.index;
    isLast = source.isLast;
    lineEndAppended = source.lineEndAppended;
  }

  public void append(byte[] source, int startOffset, int endOffset) {
    ensureCapacity(length + endOffset - startOffset);
    System.arraycopy(source, startOffset, bytes, length, endOffset - startOffset);
    length += endOffset - startOffset;
  }
}
