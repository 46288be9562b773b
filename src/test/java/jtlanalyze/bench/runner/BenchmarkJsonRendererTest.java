package jtlanalyze.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jtlanalyze.bench.runner.BenchmarkResult.Failure;
import jtlanalyze.bench.runner.BenchmarkResult.Success;
import org.junit.jupiter.api.Test;

class BenchmarkJsonRendererTest {
  private static final Path GOLDEN_FILE = Path.of("src/test/resources/bench/summary.json");

  @Test
  void matchesGoldenFile() throws IOException {
    List<BenchmarkResult> results =
        List.of(
            createSuccess("shop.Price", "fast", 9_000, 10_000, 11_000),
            new Failure(createParameters("shop.Price", "invalid", 5), "threw \"a\"\nb"),
            createSuccess("shop.Price", "slow", 25_000, 25_000),
            createSuccess("Counter", "increment", 400));
    StringWriter out = new StringWriter();

    BenchmarkJsonRenderer.renderJson(results).writeTo(out);

    String json = out.toString().replace("\"" + Runtime.version() + "\"", "\"JAVA_VERSION\"");
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(GOLDEN_FILE, json);
    }
    assertThat(json).isEqualToNormalizingNewlines(Files.readString(GOLDEN_FILE));
  }

  private static Success createSuccess(String className, String methodName, double... groupNanos) {
    double callNanos = groupNanos[0] / 10;
    return new Success(
        createParameters(className, methodName, groupNanos.length),
        groupNanos,
        new double[] {callNanos, callNanos + 10, callNanos + 20},
        25);
  }

  private static BenchmarkParameters createParameters(
      String className, String methodName, int groupCount) {
    return new BenchmarkParameters(className, className, methodName, 10, groupCount, null);
  }
}
