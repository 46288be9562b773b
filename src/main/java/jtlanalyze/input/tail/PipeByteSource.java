package jtlanalyze.input.tail;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.input.InputSource;
import org.jspecify.annotations.Nullable;

/** Reads a stream on a dedicated thread, because a blocking stream read cannot be interrupted. */
final class PipeByteSource implements PollableByteSource {
  private static final int CHUNK_BYTES = 64 * 1024;
  private static final int QUEUE_CAPACITY = 8;
  private static final ByteBuffer END_MARKER = ByteBuffer.allocate(0);

  private final BlockingQueue<ByteBuffer> chunks = new ArrayBlockingQueue<>(QUEUE_CAPACITY);
  private final Thread readerThread;
  private volatile @Nullable Exception failure;
  private @Nullable ByteBuffer currentChunk;

  /** The read limit once {@code endRequested} is set; covers the queue and the OS pipe buffer. */
  private long remainingBytes = Long.MAX_VALUE;

  private boolean endRequested;

  PipeByteSource(InputSource input, ExecutionContext executionContext) {
    readerThread =
        executionContext.startBlockingThread("pipe-reader", () -> copyInputToQueue(input));
  }

  @Override
  public int pollBytes(byte[] bytes, int offset, int length)
      throws IOException, InterruptedException {
    if (currentChunk == null) {
      currentChunk = chunks.poll(POLL_INTERVAL_MS, TimeUnit.MILLISECONDS);
    }
    if (currentChunk == null) {
      return endRequested ? -1 : 0;
    }
    if (!currentChunk.hasRemaining() || remainingBytes <= 0) {
      return signalEndOfStream();
    }
    int bytesRead = Math.min(length, currentChunk.remaining());
    currentChunk = currentChunk.get(bytes, offset, bytesRead).hasRemaining() ? currentChunk : null;
    // Count each chunk as CHUNK_BYTES, so that a slow writer cannot delay the end of stream.
    remainingBytes -= currentChunk == null ? CHUNK_BYTES : 0;
    return bytesRead;
  }

  @Override
  public void requestEndOfStream() {
    endRequested = true;
    remainingBytes = Math.min(remainingBytes, 2L * QUEUE_CAPACITY * CHUNK_BYTES);
  }

  @Override
  public void close() {
    readerThread.interrupt();
  }

  private int signalEndOfStream() throws IOException {
    if (failure instanceof IOException e) {
      throw e;
    } else if (failure instanceof RuntimeException e) {
      throw e;
    }
    return -1;
  }

  private void copyInputToQueue(InputSource input) {
    try {
      try (InputStream in = input.opener().openStream()) {
        byte[] buffer = new byte[CHUNK_BYTES];
        for (int bytesRead = in.read(buffer); bytesRead > 0; bytesRead = in.read(buffer)) {
          chunks.put(ByteBuffer.wrap(Arrays.copyOf(buffer, bytesRead)));
        }
      } catch (IOException | RuntimeException e) {
        failure = e;
      }
      chunks.put(END_MARKER);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
