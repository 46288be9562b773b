package jtlanalyze.input.tail;

import java.io.Closeable;
import java.io.IOException;

/** A source of bytes that is still being written. */
interface PollableByteSource extends Closeable {
  /** The delay between polls when no bytes are available. */
  int POLL_INTERVAL_MS = 100;

  /**
   * Reads the available bytes, blocking for at most about {@code POLL_INTERVAL_MS}.
   *
   * @return the number of bytes read: 0 if none are available, -1 at end of stream
   */
  int pollBytes(byte[] bytes, int offset, int length) throws IOException, InterruptedException;

  /** Ends the stream after the bytes that have already been written. Idempotent. */
  void requestEndOfStream() throws IOException;
}
