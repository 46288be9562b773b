package jtlanalyze.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import jtlanalyze.bench.runner.BenchmarkResult.Success;
import jtlanalyze.output.document.TextStyle;
import org.junit.jupiter.api.Test;

class BenchmarkTextRendererTest {
  @Test
  void computesStudentTIntervalOverGroups() {
    // The groups' standard error is 1000 / sqrt(3), and t(0.975, 2) is 4.3027.
    Success result = createResult("A", "a", 9_000, 10_000, 11_000);
    assertThat(result.computeMeanNanos()).isEqualTo(1000);
    assertThat(result.computeMarginNanos()).isCloseTo(248.41, within(0.01));
    assertThat(createResult("A", "a", 9_000).computeMarginNanos()).isNaN();
  }

  @Test
  void selectsUnitAndRatioBaselinePerClass() {
    List<BenchmarkResult> results =
        List.of(
            createResult("A", "slow", 6e7, 6e7),
            createResult("A", "fast", 2e7, 2e7),
            createResult("B", "tiny", 400));

    assertThat(BenchmarkTextRenderer.renderText(results, TextStyle.UNTRUNCATED))
        .endsWith(
            """
            A (ms per call)
              Benchmark  Mean  ±  TP50  TP90  TP99   Ratio
              slow          6  0     6     6     6*  3.00×
              fast          2  0     2     2     2*  1.00×
              * too few samples for this percentile to differ from the maximum
              • slow, 2 groups of 10 calls: 60 60 ms
              • fast, 2 groups of 10 calls: 20 20 ms

            B (ns per call)
              Benchmark  Mean  ±  TP50  TP90  TP99   Ratio
              tiny        ~40  -    40    40    40*  1.00×
              * too few samples for this percentile to differ from the maximum
              ~ too close to the clock's resolution (25 ns): do more work in each call, or use JMH
              • tiny, 1 group of 10 calls: 400 ns
            """);
  }

  private static Success createResult(String className, String methodName, double... groupNanos) {
    double callNanos = groupNanos[0] / 10;
    BenchmarkParameters parameters =
        new BenchmarkParameters(className, className, methodName, 10, groupNanos.length, null);
    return new Success(parameters, groupNanos, new double[] {callNanos, callNanos, callNanos}, 25);
  }
}
