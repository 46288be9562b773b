package jtlanalyze.input.archive;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;

/** Computes the CRC-32 and size of {@code content}, and has them verified at its end. */
final class VerifyingInputStream extends BulkInputStream {
  /** Compares the actual values with those that the archive stores. */
  @FunctionalInterface
  interface Verifier {
    boolean matchesStoredValues(long crc, long sizeBytes) throws IOException;
  }

  private final InputStream content;
  private final Verifier verifier;
  private final CRC32 crc = new CRC32();
  private long sizeBytes;

  VerifyingInputStream(InputStream content, Verifier verifier) {
    this.content = content;
    this.verifier = verifier;
  }

  @Override
  int readBytes(byte[] bytes, int offset, int length) throws IOException {
    int byteCount = content.read(bytes, offset, length);
    if (byteCount >= 0) {
      crc.update(bytes, offset, byteCount);
      sizeBytes += byteCount;
    } else if (!verifier.matchesStoredValues(crc.getValue(), sizeBytes)) {
      throw DataLossException.createCorrupt("CRC or size mismatch");
    }
    return byteCount;
  }

  @Override
  public void close() throws IOException {
    content.close();
  }
}
