package jtlanalyze.bench.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jtlanalyze.bench.Case;
import jtlanalyze.bench.runner.BenchmarkScanner.DiscoveredBenchmark;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.text.TimeFormatter;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs each benchmark in a forked JVM, to isolate JIT compilation and crashes. Files and processes
 * are created only in synchronized methods, so none is created after a concurrent {@link #close}.
 */
final class BenchmarkRunner implements AutoCloseable {
  private static final int MAX_OUTPUT_BYTES = 1000;
  private static final String PARAMETERS_FILE_NAME = "parameters.ser";
  private static final String RESULT_FILE_NAME = "result.ser";
  private static final String OUTPUT_FILE_NAME = "output.log";

  private final BenchmarkRequest request;
  private final BenchmarkListener listener;
  private @Nullable Path tempDirectory;
  private @Nullable Process forkedJvm;
  private boolean isClosed;

  BenchmarkRunner(BenchmarkRequest request, BenchmarkListener listener) {
    this.request = request;
    this.listener = listener;
  }

  /** Returns one result per selected benchmark, sorted by class name, then by method name. */
  List<BenchmarkResult> runBenchmarks() throws IOException, InterruptedException {
    Path classDirectory = resolveTempPath("classes");
    List<Path> classRoots = new ArrayList<>(List.of(classDirectory));
    Set<Path> sources = new LinkedHashSet<>();
    for (String path : request.paths()) {
      List<Path> sourceFiles =
          BenchmarkScanner.findFilesWithSuffix(".java", ClassPath.requireExistingPath(path));
      sources.addAll(sourceFiles);
      if (sourceFiles.isEmpty()) {
        classRoots.add(Path.of(path));
      }
    }
    ClassPath classPath = ClassPath.of(classRoots, request.classPaths());
    compileSources(sources, classPath, classDirectory);
    List<DiscoveredBenchmark> benchmarks =
        filterBenchmarks(
            BenchmarkScanner.findBenchmarks(classRoots, classPath, listener::onWarning));
    List<BenchmarkResult> results = new ArrayList<>();
    for (DiscoveredBenchmark benchmark : benchmarks) {
      listener.onBenchmarkStart(benchmark.parameters(), results.size() + 1, benchmarks.size());
      results.add(
          benchmark.validationError() == null
              ? runInForkedJvm(benchmark.parameters(), classPath)
              : new BenchmarkResult.Failure(
                  benchmark.parameters(), "cannot be run: " + benchmark.validationError()));
    }
    return List.copyOf(results);
  }

  /** Terminates the forked JVM, if one is running, and deletes the temporary directory. */
  @Override
  public synchronized void close() {
    isClosed = true;
    if (forkedJvm != null && forkedJvm.isAlive()) {
      ProcessTreeTerminator.terminateTree(forkedJvm);
    }
    if (tempDirectory != null) {
      FileUtils.deleteQuietly(tempDirectory.toFile());
    }
  }

  private synchronized void compileSources(
      Set<Path> sources, ClassPath classPath, Path classDirectory) throws IOException {
    requireOpen();
    Files.createDirectory(classDirectory);
    if (sources.isEmpty()) {
      return;
    }
    if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
      throw new UserException(
          "cannot compile .java files: this Java runtime has no compiler. Set JAVA_HOME to a JDK, or pass a class directory or a jar.");
    }
    SourceCompiler.compileSources(sources, classPath, classDirectory);
  }

  private List<DiscoveredBenchmark> filterBenchmarks(List<DiscoveredBenchmark> benchmarks) {
    if (benchmarks.isEmpty()) {
      throw new UserException(
          "no benchmarks found. A benchmark is a method annotated with @Benchmark, in a class that implements "
              + Case.class.getName()
              + ".");
    }
    List<DiscoveredBenchmark> selectedBenchmarks =
        benchmarks.stream()
            .filter(benchmark -> request.isIncluded(benchmark.parameters()))
            .toList();
    if (selectedBenchmarks.isEmpty()) {
      throw new UserException(
          "--include matches no benchmark. The pattern must fully match a class name, a method name or Class.method, such as "
              + benchmarks.get(0).parameters().getQualifiedName()
              + ".");
    }
    return selectedBenchmarks;
  }

  private BenchmarkResult runInForkedJvm(BenchmarkParameters parameters, ClassPath classPath)
      throws IOException, InterruptedException {
    Process process = startForkedJvm(parameters, classPath);
    long timeoutMs = request.timeoutMs();
    boolean hasExited =
        process.waitFor(
            timeoutMs == BenchmarkRequest.NO_TIMEOUT ? Long.MAX_VALUE : timeoutMs, MILLISECONDS);
    if (!hasExited) {
      ProcessTreeTerminator.terminateTree(process);
    }
    reportOutput(parameters);
    if (!hasExited) {
      return new BenchmarkResult.Failure(
          parameters,
          "timed out: its JVM exceeded --timeout "
              + TimeFormatter.formatDuration(timeoutMs)
              + " and was killed. Increase --timeout, or pass 0 to disable it.");
    }
    Path resultFile = resolveTempPath(RESULT_FILE_NAME);
    return Files.exists(resultFile)
        ? ObjectFileSerializer.readObject(resultFile, BenchmarkResult.class)
        : new BenchmarkResult.Failure(
            parameters, "did not finish: its JVM exited with status " + process.exitValue() + ".");
  }

  private synchronized Process startForkedJvm(BenchmarkParameters parameters, ClassPath classPath)
      throws IOException {
    Path parametersFile = resolveTempPath(PARAMETERS_FILE_NAME);
    Path resultFile = resolveTempPath(RESULT_FILE_NAME);
    Files.deleteIfExists(resultFile);
    ObjectFileSerializer.writeObject(parametersFile, parameters);

    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    if (request.jvmOptions().stream().noneMatch(option -> option.matches("-XX:\\+Use\\w+GC"))) {
      // G1 still expands its heap after the warm-up, making the first groups ten times slower.
      command.add("-XX:+UseSerialGC");
    }
    command.addAll(request.jvmOptions());
    Collections.addAll(command, "-cp", classPath.toArgument(), ForkedMain.class.getName());
    Collections.addAll(command, parametersFile.toString(), resultFile.toString());
    command.add(Long.toString(ProcessHandle.current().pid()));
    forkedJvm =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(resolveTempPath(OUTPUT_FILE_NAME).toFile())
            .start();
    forkedJvm.getOutputStream().close();
    return forkedJvm;
  }

  private void reportOutput(BenchmarkParameters parameters) throws IOException {
    try (InputStream in = Files.newInputStream(resolveTempPath(OUTPUT_FILE_NAME))) {
      String output = new String(in.readNBytes(MAX_OUTPUT_BYTES), UTF_8).strip();
      if (!output.isEmpty()) {
        listener.onBenchmarkOutput(parameters, in.read() < 0 ? output : output + "…");
      }
    }
  }

  /** Resolves {@code name} in the temporary directory, which the first call creates. */
  private synchronized Path resolveTempPath(String name) throws IOException {
    requireOpen();
    if (tempDirectory == null) {
      tempDirectory = Files.createTempDirectory("jtl-analyze-bench-");
    }
    return tempDirectory.resolve(name);
  }

  private synchronized void requireOpen() {
    if (isClosed) {
      throw new UserException("the benchmark run was canceled.");
    }
  }
}
