package jtlanalyze.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricRegistry;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.output.JsonOutput;
import org.jspecify.annotations.Nullable;

/** Writes the fields of a statistics row for all JSON outputs. */
public final class StatisticsJsonWriter {
  private final List<Metric> nonPercentileMetrics;
  private final List<Metric> percentiles;
  private final List<Metric> successPercentiles;

  public StatisticsJsonWriter(AnalysisSettings settings) {
    MetricRegistry registry = new MetricRegistry(settings);
    nonPercentileMetrics =
        Stream.concat(
                registry.listScalarMetrics().stream(), registry.listTrailingMetrics().stream())
            .toList();
    percentiles = Metric.createPercentileMetrics(settings);
    successPercentiles = percentiles.stream().map(Metric::restrictToSuccesses).toList();
  }

  /** Writes the fields of {@code statistics} into the current JSON object. */
  public void writeFields(JsonGenerator json, SampleStatistics statistics) throws IOException {
    writeRowFields(json, null, statistics);
  }

  private void writeRowFields(
      JsonGenerator json, @Nullable String labelName, SampleStatistics statistics)
      throws IOException {
    for (Metric metric : nonPercentileMetrics) {
      JsonOutput.writeNumber(json, metric.key(), metric.computeValue(labelName, statistics));
    }
    writePercentiles(json, "percentilesMs", percentiles, statistics);
    writePercentiles(json, "successPercentilesMs", successPercentiles, statistics);
  }

  public void writeLabelFields(JsonGenerator json, LabelStatistics statistics) throws IOException {
    json.writeStringField("label", statistics.name());
    json.writeStringField("kind", statistics.kind().getKey());
    writeRowFields(json, statistics.name(), statistics.statistics());
  }

  /** Writes {@code statistics} as a nested object named {@code fieldName}. */
  public void writeObject(JsonGenerator json, String fieldName, SampleStatistics statistics)
      throws IOException {
    JsonOutput.writeObject(json, fieldName, unused -> writeFields(json, statistics));
  }

  private void writePercentiles(
      JsonGenerator json, String fieldName, List<Metric> metrics, SampleStatistics statistics)
      throws IOException {
    json.writeObjectFieldStart(fieldName);
    for (int i = 0; i < metrics.size(); i++) {
      JsonOutput.writeNumber(
          json, percentiles.get(i).key(), metrics.get(i).computeValue(statistics));
    }
    json.writeEndObject();
  }
}
