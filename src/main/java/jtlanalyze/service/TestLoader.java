package jtlanalyze.service;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.Analyzer;
import jtlanalyze.analysis.OptionalAggregation;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.jmeter.ResultReader;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.SampleSink;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.SampleStore;
import org.apache.commons.io.input.ProxyInputStream;

/** Reads the inputs of one test into a store. The first step of every use case. */
public record TestLoader(
    ExecutionContext context, AnalysisConfiguration configuration, ProgressListener listener) {
  /** Receives the loaded samples, and the sink that they were read into. */
  @FunctionalInterface
  public interface SampleConsumer<S, T> {
    T apply(FilteredSamples samples, InputSummary inputSummary, S sink);
  }

  /** Passes the selected samples to {@code consumer}. They are valid only during that call. */
  <T> T loadSamples(
      List<InputSource> inputs, BiFunction<FilteredSamples, InputSummary, T> consumer) {
    return loadSamples(
        inputs,
        store -> store,
        (samples, inputSummary, sink) -> consumer.apply(samples, inputSummary));
  }

  /**
   * Like the other overload, but reads into the sink that {@code decorator} wraps around the store.
   */
  public <S extends SampleSink, T> T loadSamples(
      List<InputSource> inputs, Function<SampleSink, S> decorator, SampleConsumer<S, T> consumer) {
    try (SampleStore store =
        new SampleStore(
            configuration.sampleFilter(),
            configuration.groupingColumns(),
            configuration.shownColumns(),
            configuration.readOptions().timestampIsEnd())) {
      S sink = decorator.apply(store);
      InputSummary inputSummary =
          context.getProfiler().wrapInSection("read", () -> readInputs(inputs, sink)).get();
      configuration.malformedRowLimit().validateInput(inputSummary);
      return context
          .getProfiler()
          .wrapInSection(
              "analyze",
              () ->
                  consumer.apply(
                      FilteredSamples.fromStore(store, configuration.settings().zone()),
                      inputSummary,
                      sink))
          .get();
    }
  }

  Analysis analyzeInputs(List<InputSource> inputs, Set<OptionalAggregation> aggregations) {
    return loadSamples(
        inputs,
        (samples, inputSummary) ->
            new Analyzer(context, samples, inputSummary, configuration.settings())
                .analyze(aggregations));
  }

  /** Rejects missing and duplicate files in {@code inputs} before any is read. */
  static void validateInputs(List<InputSource> inputs) {
    Set<Object> identities = new HashSet<>();
    for (InputSource input : inputs) {
      Path path = input.path();
      try {
        boolean isStream = path == null || (Files.exists(path) && !Files.isRegularFile(path));
        if (!identities.add(path == null || isStream ? input.name() : path.toRealPath())) {
          throw new UserException(
              input.name() + " is specified twice, so its samples would be counted twice.");
        }
      } catch (IOException e) {
        throw new UserException("cannot read " + input.name(), e);
      }
    }
  }

  private InputSummary readInputs(List<InputSource> inputs, SampleSink sink) {
    List<Long> sizesBytes = inputs.stream().map(TestLoader::getSizeBytes).toList();
    long totalBytes =
        sizesBytes.contains(-1L) ? -1 : sizesBytes.stream().mapToLong(Long::longValue).sum();
    AtomicLong bytesRead = new AtomicLong();
    List<InputSource> countingInputs = new ArrayList<>();
    for (InputSource input : inputs) {
      InputSource.StreamOpener countingOpener =
          () ->
              new ProxyInputStream(input.opener().openStream()) {
                @Override
                protected void afterRead(int byteCount) {
                  listener.onBytesRead(bytesRead.addAndGet(Math.max(0, byteCount)), totalBytes);
                }
              };
      countingInputs.add(new InputSource(input.name(), countingOpener, input.path()));
    }
    try {
      // A store needs the final summaries: the columns of an XML file are known only at its end.
      return new InputSummary(
          ResultReader.readInputs(
              countingInputs, configuration.readOptions(), sink, context, sink::onProgress));
    } finally {
      listener.onReadEnd();
    }
  }

  private static long getSizeBytes(InputSource input) {
    Path path = input.path();
    return path != null && Files.isRegularFile(path) ? path.toFile().length() : -1;
  }
}
