package jtlanalyze.input.tail;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.UnsupportedFormatException;
import jtlanalyze.input.csv.ByteBlock;
import jtlanalyze.input.jmeter.ResultReader;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.SampleSink;

/**
 * Reads results while they are being written. All {@code listener} callbacks, including idle
 * notifications, run on the caller's thread, so the listener needs no locks or timer.
 *
 * @param idleTimeoutMs time without new bytes after which reading ends
 * @param stopRequested whether to stop after the bytes that have already been written
 */
public record FileTailer(
    ExecutionContext executionContext,
    ReadOptions options,
    long idleTimeoutMs,
    BooleanSupplier stopRequested,
    Listener listener) {

  /** Receives samples and input state events. */
  public interface Listener extends SampleSink {
    /**
     * Called several times per second while no new bytes are available.
     *
     * @param hasIncompleteRow whether the last row is incomplete, as is usual with a buffered
     *     writer
     */
    void onIdle(boolean hasIncompleteRow);

    /**
     * Called before the file is reread.
     *
     * @param restartReason "truncated" or "replaced"
     * @param summaries what was read before the restart
     */
    void onRestart(String restartReason, List<ReadSummary> summaries);

    /** Returns whether reading should stop immediately. */
    boolean shouldStop();
  }

  public static long getMonotonicTimeMs() {
    return System.nanoTime() / 1_000_000;
  }

  /**
   * Reads a stream until its end, or tails a file across rotations. Returns the summaries of the
   * last file at that path.
   */
  public List<ReadSummary> tailInput(InputSource input) {
    Path path = input.path();
    if (path == null || (Files.exists(path) && !Files.isRegularFile(path))) {
      return readSource(input.name(), new PipeByteSource(input, executionContext));
    }
    while (!listener.shouldStop()) {
      GrowingFileSource file = new GrowingFileSource(path);
      List<ReadSummary> summaries = List.of();
      try {
        summaries = readSource(path.toString(), file);
        if (file.getRestartReason() == null) {
          return summaries;
        }
      } catch (UnsupportedFormatException e) {
        // Ignore a file that was truncated or replaced before its header was complete.
        if (file.getRestartReason() == null) {
          throw Files.exists(path)
              ? e
              : UnsupportedFormatException.createForUnrelatedFormat(
                  input.name(), "never appeared.");
        }
      }
      listener.onRestart(requireNonNull(file.getRestartReason()), summaries);
    }
    return List.of();
  }

  private List<ReadSummary> readSource(String name, PollableByteSource source) {
    return ResultReader.read(
        new InputSource(name, () -> new PollingInputStream(source)),
        options.withLiveMode(),
        listener,
        executionContext);
  }

  /** Blocks and polls {@code source} while no bytes are available. */
  private final class PollingInputStream extends InputStream {
    private final PollableByteSource source;
    private long lastReadMs = getMonotonicTimeMs();
    private boolean hasIncompleteRow;
    private boolean endOfStream;

    PollingInputStream(PollableByteSource source) {
      this.source = source;
    }

    @Override
    public int read() throws IOException {
      byte[] singleByte = new byte[1];
      return read(singleByte, 0, 1) < 0 ? -1 : singleByte[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      while (length > 0 && !endOfStream && !listener.shouldStop()) {
        int bytesRead = pollSource(bytes, offset, length);
        if (bytesRead > 0) {
          lastReadMs = getMonotonicTimeMs();
          hasIncompleteRow = !ByteBlock.isLineEnd(bytes[offset + bytesRead - 1]);
          return bytesRead;
        }
        endOfStream = bytesRead < 0 || getMonotonicTimeMs() - lastReadMs >= idleTimeoutMs;
        if (!endOfStream) {
          listener.onIdle(hasIncompleteRow);
        }
      }
      return length == 0 ? 0 : -1;
    }

    @Override
    public void close() throws IOException {
      source.close();
    }

    private int pollSource(byte[] bytes, int offset, int length) throws IOException {
      if (stopRequested.getAsBoolean()) {
        source.requestEndOfStream();
      }
      try {
        return source.pollBytes(bytes, offset, length);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted while waiting for rows");
      }
    }
  }
}
