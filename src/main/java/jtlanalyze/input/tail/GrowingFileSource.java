package jtlanalyze.input.tail;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file as it grows; the file may not exist yet. The stream ends when the file is truncated
 * or replaced.
 */
final class GrowingFileSource implements PollableByteSource {
  private static final int MAX_TAIL_BYTES = 512;

  private final Path path;
  private @Nullable FileChannel channel;
  private @Nullable Object fileKey;
  private long position;
  private long limit = Long.MAX_VALUE;
  private byte[] tailBytes = {};
  private @Nullable String restartReason;
  private boolean lastPollEmpty;

  GrowingFileSource(Path path) {
    this.path = path;
  }

  /** Returns "truncated" or "replaced" if the stream ended for that reason, otherwise null. */
  @Nullable String getRestartReason() {
    return restartReason;
  }

  @Override
  public int pollBytes(byte[] bytes, int offset, int length)
      throws IOException, InterruptedException {
    if (lastPollEmpty) {
      Thread.sleep(POLL_INTERVAL_MS);
    }
    FileChannel openChannel = tryOpenChannel();
    int bytesRead =
        openChannel == null || restartReason != null
            ? 0
            : readAndDetectRotation(openChannel, ByteBuffer.wrap(bytes, offset, length));
    lastPollEmpty = bytesRead == 0;
    if (bytesRead > 0) {
      advancePosition(bytes, offset, bytesRead);
    }
    return lastPollEmpty && (restartReason != null || limit != Long.MAX_VALUE) ? -1 : bytesRead;
  }

  @Override
  public void requestEndOfStream() throws IOException {
    if (limit == Long.MAX_VALUE) {
      FileChannel openChannel = tryOpenChannel();
      limit = openChannel == null ? 0 : openChannel.size();
    }
  }

  @Override
  public void close() throws IOException {
    if (channel != null) {
      channel.close();
    }
  }

  private int readAndDetectRotation(FileChannel openChannel, ByteBuffer target) throws IOException {
    int bytesRead = position < limit ? Math.max(0, openChannel.read(target, position)) : 0;
    // Compare content, not size: a truncated file may have grown past position since the last poll.
    ByteBuffer precedingBytes = ByteBuffer.allocate(tailBytes.length);
    openChannel.read(precedingBytes, position - tailBytes.length);
    if (!precedingBytes.flip().equals(ByteBuffer.wrap(tailBytes))) {
      restartReason = "truncated";
      return 0;
    }
    if (bytesRead == 0 && isReplaced()) {
      restartReason = "replaced";
    }
    return bytesRead;
  }

  private void advancePosition(byte[] bytes, int offset, int length) {
    position += length;
    int newByteCount = Math.min(length, MAX_TAIL_BYTES);
    int retainedByteCount = Math.min(tailBytes.length, MAX_TAIL_BYTES - newByteCount);
    tailBytes =
        Arrays.copyOfRange(
            tailBytes, tailBytes.length - retainedByteCount, tailBytes.length + newByteCount);
    System.arraycopy(
        bytes, offset + length - newByteCount, tailBytes, retainedByteCount, newByteCount);
  }

  private @Nullable FileChannel tryOpenChannel() throws IOException {
    try {
      if (channel == null) {
        fileKey = readFileKey();
        channel = FileChannel.open(path);
      }
      return channel;
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /** A file that was only moved or deleted is not replaced: its writer may still append to it. */
  private boolean isReplaced() throws IOException {
    try {
      return !readFileKey().equals(fileKey);
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  private Object readFileKey() throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    // Windows has no file keys.
    return requireNonNullElse(attributes.fileKey(), attributes.creationTime());
  }
}
