package jtlanalyze.input.archive;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.InputSource.StreamOpener;
import org.jspecify.annotations.Nullable;

/** Stores data to be read again, in a temporary file that is created on demand. */
public final class Spool implements Closeable {
  private static final int MAX_MEMORY_BYTES = 8 << 20;

  private @Nullable FileChannel channel;
  private long memoryByteCount;

  /** Stores {@code bytes}, in memory while their total is small. */
  StreamOpener storeBytes(byte[] bytes) throws IOException {
    memoryByteCount += bytes.length;
    return memoryByteCount <= MAX_MEMORY_BYTES
        ? () -> new ByteArrayInputStream(bytes)
        : storeStream(new ByteArrayInputStream(bytes));
  }

  /** Stores the rest of {@code in}. If that ends in a data loss, so does each stored copy. */
  public StreamOpener storeStream(InputStream in) throws IOException {
    FileChannel file = getChannel();
    long startOffset = file.size();
    try {
      in.transferTo(Channels.newOutputStream(file.position(startOffset)));
      return createOpener(file, startOffset, file.size(), null);
    } catch (DataLossException e) {
      return createOpener(file, startOffset, file.size(), e);
    }
  }

  FileChannel getChannel() {
    if (channel == null) {
      try {
        channel =
            FileChannel.open(
                Files.createTempFile("jtl-analyze-", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
      } catch (IOException e) {
        throw new UserException(
            "cannot create a temporary file in " + System.getProperty("java.io.tmpdir"), e);
      }
    }
    return channel;
  }

  @Override
  public void close() throws IOException {
    if (channel != null) {
      channel.close();
    }
  }

  private static StreamOpener createOpener(
      FileChannel file, long startOffset, long endOffset, @Nullable DataLossException failure) {
    return () ->
        new BulkInputStream() {
          private long position = startOffset;

          @Override
          int readBytes(byte[] bytes, int offset, int length) throws IOException {
            if (position == endOffset) {
              if (failure != null) {
                throw failure;
              }
              return -1;
            }
            int maxLength = (int) Math.min(length, endOffset - position);
            int byteCount = file.read(ByteBuffer.wrap(bytes, offset, maxLength), position);
            position += byteCount;
            return byteCount;
          }
        };
  }
}
