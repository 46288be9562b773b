package jtlanalyze.model;

import java.util.List;

/** Receives samples in file order. Called from multiple threads, but never concurrently. */
@FunctionalInterface
public interface SampleSink {
  void accept(SampleBatch batch);

  /** Called before each batch with a cumulative {@code summary} that includes the batch. */
  default void onProgress(ReadSummary summary) {}

  /** Receives the server metrics that a monitoring plugin wrote to a result file. */
  default void acceptReadings(List<ServerReading> readings) {}
}
