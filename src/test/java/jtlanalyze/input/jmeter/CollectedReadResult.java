package jtlanalyze.input.jmeter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.model.ProjectedValues;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.Sample;

/** The samples and per-file read summaries collected from one input. */
public record CollectedReadResult(List<Sample> samples, List<ReadSummary> readSummaries) {
  public static final ReadOptions DEFAULT_OPTIONS = ReadOptions.createDefault(ZoneOffset.UTC);

  public static CollectedReadResult readInput(String text) {
    return readInput(text.getBytes(UTF_8), DEFAULT_OPTIONS);
  }

  /** Reads {@code text}, and asserts that block size and thread count do not affect the result. */
  static CollectedReadResult readWithEachBlockSize(String text) {
    CollectedReadResult result = readInput(text);
    for (int blockBytes : new int[] {7, 100, 1000}) {
      assertThat(readInput(text.getBytes(UTF_8), DEFAULT_OPTIONS.withParallelism(2, blockBytes)))
          .as("blocks of %d bytes", blockBytes)
          .isEqualTo(result);
    }
    return result;
  }

  public static CollectedReadResult readInput(byte[] bytes, ReadOptions options) {
    return readInput(new ByteArrayInputStream(bytes), options);
  }

  static CollectedReadResult readInput(InputStream in, ReadOptions options) {
    List<Sample> samples = new ArrayList<>();
    try (ExecutionContext context = new ExecutionContext()) {
      List<ReadSummary> readSummaries =
          ResultReader.read(
              new InputSource("test", () -> in),
              options,
              batch -> batch.getSamples().forEach(sample -> samples.add(removePosition(sample))),
              context);
      return new CollectedReadResult(samples, readSummaries);
    }
  }

  public ReadSummary getOnlyReadSummary() {
    assertThat(readSummaries).hasSize(1);
    return readSummaries.get(0);
  }

  long getSkippedRowCount() {
    return getOnlyReadSummary().skippedRowCount();
  }

  List<String> getLabels() {
    return samples.stream().map(Sample::label).toList();
  }

  List<Long> getMalformedLineNumbers() {
    return getOnlyReadSummary().malformedRows().stream()
        .map(ReadSummary.MalformedRow::lineNumber)
        .toList();
  }

  /** Equivalent inputs differ in their line numbers and sample variables. */
  static Sample removePosition(Sample sample) {
    return new Sample(
        sample.endMs(),
        sample.elapsedMs(),
        sample.sampleCount(),
        sample.label(),
        sample.role(),
        sample.responseCode(),
        sample.error(),
        sample.threadGroup(),
        sample.threadId(),
        sample.hostname(),
        sample.receivedBytes(),
        sample.sentBytes(),
        sample.groupThreadCount(),
        sample.totalThreadCount(),
        sample.latencyMs(),
        sample.connectMs(),
        sample.idleMs(),
        0,
        ProjectedValues.NONE);
  }
}
