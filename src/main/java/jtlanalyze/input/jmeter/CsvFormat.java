package jtlanalyze.input.jmeter;

import java.io.IOException;
import java.io.InputStream;
import jtlanalyze.input.ReadContext;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.SampleFormat;

/** JMeter's CSV result format. It has no signature, so {@link CsvPreamble} rejects other text. */
final class CsvFormat implements SampleFormat {
  @Override
  public boolean matchesPrefix(String prefixText) {
    return true;
  }

  @Override
  public void readSamples(
      byte[] prefixBytes, InputStream remainingStream, ReadOptions options, ReadContext context)
      throws IOException {
    CsvReader.read(prefixBytes, remainingStream, options, context);
  }
}
