package jtlanalyze.service.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import jtlanalyze.output.TextContent;
import org.apache.commons.io.output.WriterOutputStream;

/** An export that is streamed as UTF-8 or as characters. Neither method closes {@code out}. */
@FunctionalInterface
interface ExportContent {
  /** An export that is produced as characters. */
  record Text(TextContent content) implements ExportContent {
    @Override
    public void writeBytes(OutputStream out) throws IOException {
      Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
      writeText(writer);
      writer.flush();
    }

    @Override
    public void writeText(Writer out) throws IOException {
      content.writeTo(out);
    }
  }

  void writeBytes(OutputStream out) throws IOException;

  default void writeText(Writer out) throws IOException {
    OutputStream decodingStream =
        WriterOutputStream.builder().setWriter(out).setCharset(UTF_8).get();
    writeBytes(decodingStream);
    decodingStream.flush();
  }
}
