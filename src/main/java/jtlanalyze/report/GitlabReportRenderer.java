package jtlanalyze.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.Phase;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.stats.Percentile;

/**
 * Renders the net total as GitLab's load performance report, which has the keys of a k6 summary.
 */
final class GitlabReportRenderer {
  private GitlabReportRenderer() {}

  static TextContent renderReport(Analysis analysis) {
    SampleStatistics netTotal = analysis.getNetTotal();
    LabelTable latencies = analysis.labelTable().phaseTables().get(Phase.LATENCY);
    return JsonOutput.renderIndented(
        json -> {
          json.writeObjectFieldStart("metrics");
          writeMetric(json, "http_reqs", Map.of("rate", Metric.THROUGHPUT.computeValue(netTotal)));
          double failureCount = Metric.FAILURES.computeValue(netTotal);
          writeMetric(
              json,
              "checks",
              Map.of("passes", netTotal.getSampleCount() - failureCount, "fails", failureCount));
          if (latencies != null) {
            ToDoubleFunction<Percentile> percentileMs =
                percentile ->
                    Metric.createPercentileMetric(
                            percentile, analysis.settings().percentileMethod())
                        .computeValue(latencies.netTotal());
            writeMetric(
                json,
                "http_req_waiting",
                Map.of(
                    "p(90)",
                    percentileMs.applyAsDouble(Percentile.P90),
                    "p(95)",
                    percentileMs.applyAsDouble(Percentile.P95)));
          }
          json.writeEndObject();
        });
  }

  /** Omits a metric that the input does not define, which GitLab would show as NaN. */
  private static void writeMetric(JsonGenerator json, String name, Map<String, Double> valuesByKey)
      throws IOException {
    if (valuesByKey.values().stream().allMatch(Double::isFinite)) {
      json.writeObjectFieldStart(name);
      for (Map.Entry<String, Double> entry : new TreeMap<>(valuesByKey).entrySet()) {
        JsonOutput.writeNumber(json, entry.getKey(), entry.getValue());
      }
      json.writeEndObject();
    }
  }
}
