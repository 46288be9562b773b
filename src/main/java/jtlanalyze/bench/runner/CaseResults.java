package jtlanalyze.bench.runner;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jtlanalyze.bench.runner.BenchmarkResult.Success;
import jtlanalyze.text.NumberFormatter;

/** The successful benchmarks of one class, which are compared with each other. */
record CaseResults(String className, List<Success> benchmarks) {
  /** A time unit for displaying durations. */
  record DisplayUnit(String symbol, double nanosPerUnit) {
    private static final List<DisplayUnit> UNITS_DESCENDING =
        List.of(new DisplayUnit("s", 1e9), new DisplayUnit("ms", 1e6), new DisplayUnit("µs", 1e3));

    /** Returns the largest unit in which {@code durationNanos} is at least 1. */
    static DisplayUnit selectForDuration(double durationNanos) {
      return UNITS_DESCENDING.stream()
          .filter(unit -> durationNanos >= unit.nanosPerUnit)
          .findFirst()
          .orElse(new DisplayUnit("ns", 1));
    }

    String formatDuration(double durationNanos) {
      return NumberFormatter.formatSignificant(durationNanos / nanosPerUnit);
    }
  }

  static List<CaseResults> groupByClass(List<BenchmarkResult> results) {
    Map<String, List<Success>> resultsByClass = new LinkedHashMap<>();
    for (BenchmarkResult result : results) {
      if (result instanceof Success benchmark) {
        resultsByClass
            .computeIfAbsent(benchmark.parameters().caseClassName(), className -> new ArrayList<>())
            .add(benchmark);
      }
    }
    return resultsByClass.entrySet().stream()
        .map(entry -> new CaseResults(entry.getKey(), entry.getValue()))
        .toList();
  }

  double computeRatioToFastest(Success benchmark) {
    return benchmark.computeMeanNanos() / computeMinMeanNanos();
  }

  /** Returns one unit for all call durations of the class, so that they are comparable. */
  DisplayUnit selectCallUnit() {
    return DisplayUnit.selectForDuration(computeMinMeanNanos());
  }

  private double computeMinMeanNanos() {
    return benchmarks.stream().mapToDouble(Success::computeMeanNanos).min().orElseThrow();
  }
}
