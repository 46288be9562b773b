package jtlanalyze.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.Metric;
import jtlanalyze.metric.MetricRegistry;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.model.LabelKey;
import jtlanalyze.output.CsvOutput;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.report.StatisticsJsonWriter;
import jtlanalyze.text.TimeFormatter;

/** Renders an {@link IntervalSeries}. */
public final class SeriesRenderer {
  /**
   * Matches a character that is invalid in a tag value, the start of a CI command, and a percent
   * sign that would make two labels equal after encoding.
   */
  private static final Pattern PERCENT_ENCODED_PATTERN =
      Pattern.compile("[\\\\\\p{Cc}]|#(?=#)|%(?=2[35]|5C|7F|C2%[89]|[01][0-9A-F])");

  private static final Pattern TAG_DELIMITER_PATTERN = Pattern.compile("[,= ]");

  private final IntervalSeries series;
  private final AnalysisSettings settings;
  private final List<Metric> metrics;

  public SeriesRenderer(IntervalSeries series, AnalysisSettings settings) {
    this.series = series;
    this.settings = settings;
    MetricRegistry registry = new MetricRegistry(settings);
    metrics =
        Stream.of(
                registry.listScalarMetrics(),
                Metric.createPercentileMetrics(settings),
                registry.listTrailingMetrics())
            .flatMap(List::stream)
            .toList();
  }

  public TextContent renderSeries(SeriesFormat format) {
    return switch (format) {
      case CSV ->
          CsvOutput.renderCsv(
              Stream.concat(Stream.of("time", "label", "kind"), metrics.stream().map(Metric::key))
                  .toList(),
              this::writeCsvRows);
      case JSON -> JsonOutput.renderIndented(this::writeJsonFields);
      case INFLUX -> this::writeInfluxLines;
    };
  }

  private void writeCsvRows(CsvOutput csv) {
    Map<String, String> cellsByLabelName = new HashMap<>();
    for (IntervalSeries.Point point : series) {
      List<String> cells = new ArrayList<>();
      cells.add(TimeFormatter.formatIsoInstant(point.startMs()));
      cells.add(cellsByLabelName.computeIfAbsent(point.label().name(), CsvOutput::escapeText));
      cells.add(point.label().kind().getKey());
      metrics.forEach(metric -> cells.add(formatValue(metric, point)));
      csv.writeRow(cells.toArray(String[]::new));
    }
  }

  private void writeJsonFields(JsonGenerator json) throws IOException {
    StatisticsJsonWriter statisticsWriter = new StatisticsJsonWriter(settings);
    json.writeNumberField("intervalMs", series.getIntervalMs());
    JsonOutput.writeObjectArray(
        json,
        "points",
        series,
        point -> {
          json.writeStringField("time", TimeFormatter.formatIsoInstant(point.startMs()));
          json.writeStringField("label", point.label().name());
          json.writeStringField("kind", point.label().kind().getKey());
          statisticsWriter.writeFields(json, point.statistics());
        });
  }

  private void writeInfluxLines(Writer out) throws IOException {
    Map<LabelKey, String> prefixesByLabel = new HashMap<>();
    StringBuilder line = new StringBuilder();
    for (IntervalSeries.Point point : series) {
      line.setLength(0);
      line.append(
          prefixesByLabel.computeIfAbsent(point.label(), SeriesRenderer::formatInfluxPrefix));
      char separator = ' ';
      for (Metric metric : metrics) {
        String value = formatValue(metric, point);
        if (!value.isEmpty()) {
          line.append(separator).append(metric.key()).append('=').append(value);
          line.append(metric.unit() == MetricUnit.COUNT ? "i" : "");
          separator = ',';
        }
      }
      out.append(line.append(' ').append(point.startMs()).append("000000\n"));
    }
  }

  private static String formatInfluxPrefix(LabelKey label) {
    // The protocol has no empty tag values.
    return "jtl,kind="
        + label.kind().getKey()
        + (label.name().isEmpty() ? "" : ",label=" + escapeTagValue(label.name()));
  }

  static String escapeTagValue(String value) {
    String encodedValue =
        PERCENT_ENCODED_PATTERN
            .matcher(value)
            .replaceAll(match -> URLEncoder.encode(match.group(), UTF_8));
    return TAG_DELIMITER_PATTERN.matcher(encodedValue).replaceAll("\\\\$0");
  }

  /** Returns an empty string if {@code metric} is undefined. */
  private static String formatValue(Metric metric, IntervalSeries.Point point) {
    return CsvOutput.formatNumber(metric.computeValue(point.label().name(), point.statistics()));
  }
}
