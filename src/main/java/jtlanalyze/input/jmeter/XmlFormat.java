package jtlanalyze.input.jmeter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import jtlanalyze.input.ReadContext;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.SampleFormat;
import jtlanalyze.input.jmeter.xml.XmlReader;

/** JMeter's XML result format. */
final class XmlFormat implements SampleFormat {
  @Override
  public boolean matchesPrefix(String prefixText) {
    return prefixText.trim().startsWith("<");
  }

  @Override
  public void readSamples(
      byte[] prefixBytes, InputStream remainingStream, ReadOptions options, ReadContext context)
      throws IOException {
    XmlReader.read(
        new String(prefixBytes, ISO_8859_1),
        new SequenceInputStream(new ByteArrayInputStream(prefixBytes), remainingStream),
        options,
        context);
  }
}
