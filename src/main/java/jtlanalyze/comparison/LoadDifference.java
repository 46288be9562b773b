package jtlanalyze.comparison;

import static java.util.stream.Collectors.joining;

import java.util.List;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TimeFormatter;

/** A measure of the load that differs between two runs. */
public record LoadDifference(Measure measure, double baseline, double candidate) {
  /** The unit of the two values is threads, requests per second or milliseconds. */
  public enum Measure {
    THREADS,
    THROUGHPUT,
    DURATION,
    /** The longest time range in which no request started. */
    IDLE_GAP
  }

  static String formatDifferences(List<LoadDifference> differences) {
    return differences.stream().map(LoadDifference::formatValues).collect(joining("; "));
  }

  private String formatValues() {
    return switch (measure) {
      case THREADS ->
          "threads "
              + NumberFormatter.formatInteger((long) baseline)
              + " → "
              + NumberFormatter.formatInteger((long) candidate);
      case THROUGHPUT ->
          "throughput "
              + MetricUnit.PER_SECOND.formatWithSuffix(baseline)
              + " → "
              + MetricUnit.PER_SECOND.formatWithSuffix(candidate);
      case DURATION ->
          "duration "
              + TimeFormatter.formatDuration((long) baseline)
              + " → "
              + TimeFormatter.formatDuration((long) candidate);
      case IDLE_GAP -> "no request started for " + TimeFormatter.formatDuration((long) candidate);
    };
  }
}
