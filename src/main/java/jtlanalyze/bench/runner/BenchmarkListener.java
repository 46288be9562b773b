package jtlanalyze.bench.runner;

import java.nio.file.Path;
import java.util.List;

/** Receives the progress events of a benchmark run, on the thread that runs it. */
public interface BenchmarkListener {
  /** {@code benchmarkNumber} is 1-based. */
  void onBenchmarkStart(BenchmarkParameters parameters, int benchmarkNumber, int benchmarkCount);

  /** Receives a prefix of the benchmark's merged stdout and stderr, unless they are blank. */
  void onBenchmarkOutput(BenchmarkParameters parameters, String output);

  /** Called before the report is written, so that a write error does not lose {@code results}. */
  void onResults(List<BenchmarkResult> results);

  void onReportWritten(Path outputDirectory);

  void onWarning(String message);
}
