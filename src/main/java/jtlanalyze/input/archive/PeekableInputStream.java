package jtlanalyze.input.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A buffered stream with lookahead. The end and the failure of {@code source} are permanent, and
 * are reported only after the buffered bytes. Closing it leaves {@code source} open.
 */
@SuppressWarnings("InputStreamSlowMultibyteRead") // The superclass has the bulk read.
final class PeekableInputStream extends BulkInputStream {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final InputStream source;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).limit(0);
  private long fetchedByteCount;
  private boolean endOfSource;
  private boolean exhausted;
  private @Nullable IOException failure;

  PeekableInputStream(InputStream source) {
    this.source = source;
  }

  /** Returns the next {@code length} bytes as Latin-1 text, or fewer at the end. */
  String peekText(int length) {
    while (buffer.remaining() < length && !endOfSource) {
      fetchIntoBuffer();
    }
    return new String(
        buffer.array(), buffer.position(), Math.min(length, buffer.remaining()), ISO_8859_1);
  }

  /**
   * Like {@link #peekText}, but does not wait beyond a line end, which would block a live input.
   */
  String peekLine(int maxLength) {
    String text = "";
    while (text.length() < maxLength && text.indexOf('\n') < 0) {
      if (peekText(text.length() + 1).length() == text.length()) {
        break;
      }
      text = peekText(Math.min(maxLength, buffer.remaining()));
    }
    return text;
  }

  /** Returns the internal buffer for the caller to consume. It is empty only at the end. */
  ByteBuffer fillBuffer() throws IOException {
    while (!buffer.hasRemaining() && !endOfSource) {
      fetchIntoBuffer();
    }
    if (!buffer.hasRemaining()) {
      if (failure != null) {
        throw failure;
      }
      exhausted = true;
    }
    return buffer;
  }

  /** Reads exactly {@code length} bytes, as a record with little-endian fields. */
  ByteBuffer readRecord(int length) throws IOException {
    byte[] bytes = readNBytes(length);
    if (bytes.length < length) {
      throw new EOFException("unexpected end of data");
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Skips zero bytes, and returns whether the stream ends with them. */
  boolean skipZeroPadding() throws IOException {
    while (fillBuffer().hasRemaining()) {
      if (buffer.get(buffer.position()) != 0) {
        return false;
      }
      buffer.get();
    }
    return true;
  }

  long getPosition() {
    return fetchedByteCount - buffer.remaining();
  }

  /** Returns whether a read has returned the end of the stream. */
  boolean isExhausted() {
    return exhausted;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean hasThrown(IOException error) {
    return error == failure;
  }

  @Override
  public int read() throws IOException {
    return fillBuffer().hasRemaining() ? buffer.get() & 0xFF : -1;
  }

  @Override
  int readBytes(byte[] bytes, int offset, int length) throws IOException {
    if (!buffer.hasRemaining() && length >= BUFFER_BYTES / 8) {
      int fetchedLength = fetchBytes(bytes, offset, length);
      if (fetchedLength > 0) {
        return fetchedLength;
      }
    }
    int byteCount = Math.min(length, fillBuffer().remaining());
    buffer.get(bytes, offset, byteCount);
    return byteCount == 0 ? -1 : byteCount;
  }

  private void fetchIntoBuffer() {
    buffer.compact();
    int byteCount = fetchBytes(buffer.array(), buffer.position(), buffer.remaining());
    buffer.position(buffer.position() + byteCount).flip();
  }

  private int fetchBytes(byte[] bytes, int offset, int length) {
    int byteCount = -1;
    try {
      byteCount = endOfSource ? -1 : source.read(bytes, offset, length);
    } catch (IOException e) {
      failure = e;
    }
    endOfSource = byteCount < 0;
    fetchedByteCount += Math.max(0, byteCount);
    return Math.max(0, byteCount);
  }
}
