package jtlanalyze.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/**
 * The destination of report files, addressed by relative paths such as charts/x.png. Thread-safe.
 */
@FunctionalInterface
public interface ReportOutput {
  /** Binary data that is streamed to an {@link OutputStream}. */
  @FunctionalInterface
  interface BinaryContent {
    void writeTo(OutputStream out) throws IOException;
  }

  void writeBytes(String relativePath, BinaryContent content);

  default void writeText(String relativePath, TextContent content) {
    writeBytes(
        relativePath,
        out -> {
          Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
          content.writeTo(writer);
          writer.flush();
        });
  }

  /** Returns an output that resolves relative paths against {@code subdirectory}. */
  default ReportOutput resolveSubdirectory(String subdirectory) {
    return (relativePath, content) -> writeBytes(subdirectory + "/" + relativePath, content);
  }
}
