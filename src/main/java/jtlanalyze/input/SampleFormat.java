package jtlanalyze.input;

import java.io.IOException;
import java.io.InputStream;

/** A file format of samples. Implementations are stateless. */
public interface SampleFormat {
  /**
   * Returns whether a file that begins with {@code prefixText}, one character per byte, has this
   * format.
   */
  boolean matchesPrefix(String prefixText);

  /**
   * Emits to {@code context} the samples of the UTF-8 text that consists of {@code prefixBytes}
   * followed by {@code remainingStream}.
   *
   * @throws UnsupportedFormatException if the text is not a result file
   */
  void readSamples(
      byte[] prefixBytes, InputStream remainingStream, ReadOptions options, ReadContext context)
      throws IOException;
}
