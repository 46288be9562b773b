package jtlanalyze.input.archive;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongSupplier;

/** Stops a decompression bomb, by bounding the output of all decoders of one input together. */
final class ExpansionLimit {
  private static final long BASE_BYTES = 1L << 30;

  /** Deflate reaches 1,032; xz and zstd exceed that on XML results with repeated responses. */
  private static final long MAX_RATIO = 5000;

  /** The cost of opening an entry, so that the number of entries is bounded too. */
  private static final long BYTES_PER_ENTRY = 64 * 1024;

  private final LongSupplier inputByteCount;
  private long outputByteCount;
  private boolean exceeded;

  /** {@code inputByteCount} supplies the number of bytes read so far from the outermost stream. */
  ExpansionLimit(LongSupplier inputByteCount) {
    this.inputByteCount = inputByteCount;
  }

  /** Returns {@code decoder}, with its output counted and its errors classified. */
  PeekableInputStream guardDecoder(InputStream decoder, PeekableInputStream source) {
    return new PeekableInputStream(
        new BulkInputStream() {
          @Override
          int readBytes(byte[] bytes, int offset, int length) throws IOException {
            try {
              int byteCount = decoder.read(bytes, offset, length);
              countBytes(Math.max(0, byteCount));
              return byteCount;
            } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
              throw DataLossException.classifyError(e, source);
            }
          }
        });
  }

  void countEntry() throws DataLossException {
    countBytes(BYTES_PER_ENTRY);
  }

  private void countBytes(long byteCount) throws DataLossException {
    outputByteCount += byteCount;
    exceeded |= outputByteCount > BASE_BYTES + MAX_RATIO * inputByteCount.getAsLong();
    if (exceeded) {
      throw DataLossException.createUnread(
          "expands to more than 1 GiB plus 5,000 times its compressed size, as a decompression bomb does");
    }
  }
}
