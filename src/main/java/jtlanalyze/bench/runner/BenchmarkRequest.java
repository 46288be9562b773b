package jtlanalyze.bench.runner;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The inputs and settings of one benchmark run.
 *
 * @param paths source files, jars, and directories of sources or classes; at least one
 * @param classPaths class paths of the code under test, in the syntax of {@code java -cp}
 * @param includePatterns selects the benchmarks that match any pattern; empty selects all
 * @param timeoutMs the maximum wall-clock time of each forked JVM, or {@link #NO_TIMEOUT}
 * @param outputDirectory the report directory; null writes no report
 */
public record BenchmarkRequest(
    List<String> paths,
    List<String> classPaths,
    List<Pattern> includePatterns,
    List<String> jvmOptions,
    long timeoutMs,
    @Nullable Path outputDirectory) {
  public static final long NO_TIMEOUT = 0;

  public BenchmarkRequest {
    paths = List.copyOf(paths);
    classPaths = List.copyOf(classPaths);
    includePatterns = List.copyOf(includePatterns);
    jvmOptions = List.copyOf(jvmOptions);
    if (paths.isEmpty()) {
      throw new IllegalArgumentException("paths must not be empty");
    }
    if (timeoutMs < 0) {
      throw new IllegalArgumentException("timeoutMs must not be negative: " + timeoutMs);
    }
  }

  boolean isIncluded(BenchmarkParameters parameters) {
    return includePatterns.isEmpty() || includePatterns.stream().anyMatch(parameters::matchesName);
  }
}
