package jtlanalyze.output;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;

/** Text of any length that is streamed to a {@link Writer}. */
@FunctionalInterface
public interface TextContent {
  void writeTo(Writer out) throws IOException;

  default String renderToString() {
    StringWriter out = new StringWriter();
    try {
      writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }

  static TextContent of(String text) {
    return out -> out.write(text);
  }
}
