package jtlanalyze.input.archive;

import java.io.EOFException;
import java.io.IOException;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Decodes one raw deflate stream, and leaves {@code source} at the first byte after it. */
final class InflatingInputStream extends BulkInputStream {
  private final PeekableInputStream source;
  private final Inflater inflater = new Inflater(true);

  InflatingInputStream(PeekableInputStream source) {
    this.source = source;
  }

  @Override
  int readBytes(byte[] bytes, int offset, int length) throws IOException {
    try {
      int byteCount = inflater.inflate(bytes, offset, length);
      while (byteCount == 0 && !inflater.finished()) {
        if (!source.fillBuffer().hasRemaining()) {
          throw new EOFException("unexpected end of deflate data");
        }
        inflater.setInput(source.fillBuffer());
        byteCount = inflater.inflate(bytes, offset, length);
      }
      return byteCount == 0 ? -1 : byteCount;
    } catch (DataFormatException e) {
      throw DataLossException.createCorrupt(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public void close() {
    inflater.end();
  }
}
