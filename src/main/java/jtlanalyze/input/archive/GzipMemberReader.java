package jtlanalyze.input.archive;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/**
 * Reads one gzip member (RFC 1952). The JDK's stream ignores invalid data after a member. That of
 * Commons Compress blocks until the caller's buffer is full, and discards it on an error.
 */
final class GzipMemberReader {
  private static final int DEFLATE_METHOD = 8;
  private static final int HEADER_CRC_FLAG = 2;
  private static final int EXTRA_FIELD_FLAG = 4;
  private static final int NAME_FLAG = 8;
  private static final int COMMENT_FLAG = 16;

  private GzipMemberReader() {}

  static InputStream openMember(PeekableInputStream source) throws IOException {
    ByteBuffer header = source.readRecord(10);
    if (header.get(2) != DEFLATE_METHOD) {
      throw DataLossException.createCorrupt("invalid gzip header");
    }
    int flags = header.get(3);
    if ((flags & EXTRA_FIELD_FLAG) != 0) {
      source.skipNBytes(source.readRecord(2).getChar());
    }
    for (int textFlag : new int[] {NAME_FLAG, COMMENT_FLAG}) {
      boolean hasMoreText = (flags & textFlag) != 0;
      while (hasMoreText) {
        hasMoreText = source.read() > 0;
      }
    }
    source.skipNBytes((flags & HEADER_CRC_FLAG) != 0 ? 2 : 0);
    return new VerifyingInputStream(
        new InflatingInputStream(source),
        (crc, sizeBytes) -> {
          ByteBuffer trailer = source.readRecord(8);
          return trailer.getInt() == (int) crc && trailer.getInt() == (int) sizeBytes;
        });
  }
}
