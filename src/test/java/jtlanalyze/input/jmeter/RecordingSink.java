package jtlanalyze.input.jmeter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleSink;
import jtlanalyze.model.ServerReading;

/** Records everything that a reader emits, including the absolute line number of each sample. */
final class RecordingSink implements SampleSink {
  final List<Sample> samples = new ArrayList<>();
  final List<Long> lineNumbers = new ArrayList<>();
  final List<ServerReading> readings = new ArrayList<>();

  ReadSummary readText(String text) {
    return readText(text, CollectedReadResult.DEFAULT_OPTIONS);
  }

  ReadSummary readText(String text, ReadOptions options) {
    return readBytes(text.getBytes(UTF_8), options);
  }

  ReadSummary readBytes(byte[] bytes, ReadOptions options) {
    InputSource input = new InputSource("test", () -> new ByteArrayInputStream(bytes));
    try (ExecutionContext context = new ExecutionContext()) {
      return ResultReader.read(input, options, this, context).get(0);
    }
  }

  @Override
  public void accept(SampleBatch batch) {
    for (Sample sample : batch.getSamples()) {
      samples.add(sample);
      lineNumbers.add(batch.lineOffset() + sample.relativeLineNumber());
    }
  }

  @Override
  public void acceptReadings(List<ServerReading> newReadings) {
    readings.addAll(newReadings);
  }
}
