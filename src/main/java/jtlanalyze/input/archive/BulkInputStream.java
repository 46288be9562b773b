package jtlanalyze.input.archive;

import java.io.IOException;
import java.io.InputStream;

/** A stream that implements only the bulk read. */
abstract class BulkInputStream extends InputStream {
  /** Like {@link #read(byte[], int, int)}, with a positive {@code length}. */
  abstract int readBytes(byte[] bytes, int offset, int length) throws IOException;

  @Override
  public final int read(byte[] bytes, int offset, int length) throws IOException {
    return length == 0 ? 0 : readBytes(bytes, offset, length);
  }

  @Override
  public int read() throws IOException {
    byte[] singleByte = new byte[1];
    return readBytes(singleByte, 0, 1) < 0 ? -1 : singleByte[0] & 0xFF;
  }
}
