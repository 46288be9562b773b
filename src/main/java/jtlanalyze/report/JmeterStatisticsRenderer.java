package jtlanalyze.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.stats.Percentile;
import jtlanalyze.stats.PercentileMethod;

/**
 * Renders statistics.json in the format of JMeter's dashboard, for scripts that parse that format.
 */
final class JmeterStatisticsRenderer {
  private static final String TOTAL_KEY = "Total";

  private JmeterStatisticsRenderer() {}

  static TextContent renderStatistics(AnalysisReport report) {
    Analysis analysis = report.analysis();
    PercentileMethod percentileMethod = analysis.settings().percentileMethod();
    Map<String, Metric> metricsByKey = new LinkedHashMap<>();
    metricsByKey.put("sampleCount", Metric.COUNT);
    metricsByKey.put("errorCount", Metric.FAILURES);
    metricsByKey.put("errorPct", Metric.ERROR_PERCENT);
    metricsByKey.put("meanResTime", Metric.MEAN);
    metricsByKey.put(
        "medianResTime", Metric.createPercentileMetric(Percentile.P50, percentileMethod));
    metricsByKey.put("minResTime", Metric.MIN);
    metricsByKey.put("maxResTime", Metric.MAX);
    for (int i = 0; i < report.jmeterPercentiles().size(); i++) {
      metricsByKey.put(
          "pct" + (i + 1) + "ResTime",
          Metric.createPercentileMetric(report.jmeterPercentiles().get(i), percentileMethod));
    }
    metricsByKey.put("throughput", Metric.THROUGHPUT);
    metricsByKey.put("receivedKBytesPerSec", Metric.RECEIVED);
    metricsByKey.put("sentKBytesPerSec", Metric.SENT);

    return JsonOutput.renderIndented(
        json -> {
          int rowCount = analysis.labelTable().rows().size();
          JsonOutput.writeObject(
              json,
              TOTAL_KEY,
              unused -> writeFields(json, TOTAL_KEY, analysis.getTotal(), metricsByKey));
          Set<String> usedKeys = new HashSet<>(Set.of(TOTAL_KEY));
          for (LabelStatistics row : analysis.labelTable().rows()) {
            // Label names are JSON keys, so a duplicate name gets a suffix to make it unique.
            String key = row.name();
            while (!usedKeys.add(key)) {
              key += " (" + row.kind().getKey() + ")";
            }
            String uniqueKey = key;
            json.writeObjectFieldStart(uniqueKey);
            JsonOutput.writeRepeatedFields(
                json,
                rowCount,
                unused -> writeFields(json, uniqueKey, row.statistics(), metricsByKey));
            json.writeEndObject();
          }
        });
  }

  private static void writeFields(
      JsonGenerator json,
      String name,
      SampleStatistics statistics,
      Map<String, Metric> metricsByKey)
      throws IOException {

    json.writeStringField("transaction", name);
    for (Map.Entry<String, Metric> metricEntry : metricsByKey.entrySet()) {
      double value = metricEntry.getValue().computeValue(statistics);
      if (metricEntry.getValue().unit() == MetricUnit.COUNT || Double.isNaN(value)) {
        JsonOutput.writeNumber(json, metricEntry.getKey(), value);
      } else {
        json.writeNumberField(metricEntry.getKey(), value);
      }
    }
  }
}
