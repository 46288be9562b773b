package jtlanalyze.output.html;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.HeatMapColorRange;
import jtlanalyze.chart.OutlierClipping;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.chart.TimeAxis;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/** Writes a chart in the JSON format of chart-model.js, where all series share one x array. */
public final class ChartJsonWriter {

  private final JsonGenerator json;
  private final double[] xValues;

  private ChartJsonWriter(JsonGenerator json, Plot plot) {
    this.json = json;
    xValues = collectXValues(plot);
  }

  /** Writes {@code chart} without the links of its points. */
  public static void writeChart(JsonGenerator json, Chart chart) throws IOException {
    writeChart(json, chart, link -> null);
  }

  static void writeChart(
      JsonGenerator json, Chart chart, Function<@Nullable String, @Nullable String> linkResolver)
      throws IOException {
    Plot plot = chart.plot();
    ChartJsonWriter writer = new ChartJsonWriter(json, plot);
    json.writeStringField("name", chart.name());
    json.writeStringField("style", plot.style().name());
    writer.writeText("title", chart.title());
    writer.writeText("note", String.join(" ", plot.notes()));
    writer.writeText("xTitle", plot.xAxis().title());
    AxisJsonWriter.writeAxis(json, plot.xAxis(), writer.xValues);
    writer.writeYAxis(plot);
    JsonOutput.writeObjectArray(
        json, "series", plot.renderedSeries(), series -> writer.writeSeries(series, linkResolver));
    JsonOutput.writeObjectArray(
        json,
        "markers",
        plot.markers(),
        marker -> {
          JsonOutput.writeNumber(
              json,
              "position",
              plot.xAxis() instanceof TimeAxis
                  ? marker.x()
                  : plot.xAxis().computePosition(marker.x()));
          writer.writeText("text", marker.text());
          writer.writeColor(marker.color());
        });
  }

  /** Writes only the y values, for a plot that is otherwise identical to one already written. */
  public static void writeYValues(JsonGenerator json, Plot plot) throws IOException {
    ChartJsonWriter writer = new ChartJsonWriter(json, plot);
    json.writeStartArray();
    for (Series series : plot.renderedSeries()) {
      writer.writeValues(series, series.y());
    }
    json.writeEndArray();
  }

  private static double[] collectXValues(Plot plot) {
    if (plot.xAxis() instanceof TimeAxis timeAxis) {
      return timeAxis.getBucketStartsMs();
    }
    List<Series> allSeries = plot.renderedSeries();
    // Most series have identical x values, which need no sort.
    if (!allSeries.isEmpty()
        && allSeries.stream().allMatch(series -> Arrays.equals(series.x(), allSeries.get(0).x()))) {
      return allSeries.get(0).x();
    }
    return allSeries.stream()
        .flatMapToDouble(series -> Arrays.stream(series.x()))
        .sorted()
        .distinct()
        .toArray();
  }

  private void writeYAxis(Plot plot) throws IOException {
    writeText("yTitle", plot.yAxis().title());
    writeText("yUnit", plot.yAxis().formatUnit());
    json.writeBooleanField(
        "hasIntegerY", plot.yAxis() instanceof Axis.NumericAxis axis && axis.integersOnly());
    JsonOutput.writeNumber(
        json,
        "yLimit",
        OutlierClipping.findClipping(plot).map(OutlierClipping::limit).orElse(Double.NaN));
    if (plot.yAxis() instanceof Axis.CategoryAxis bandAxis && plot.style() == Plot.Style.HEAT_MAP) {
      JsonOutput.writeStringArray(json, "bands", bandAxis.names());
      JsonOutput.writeObjectArray(
          json,
          "colorRanges",
          HeatMapColorRange.computeRanges(plot),
          colorRange -> {
            json.writeNumberField("maxCountExclusive", colorRange.maxCountExclusive());
            writeText("name", colorRange.formatLegend());
            writeColor(colorRange.color());
          });
    }
  }

  private void writeSeries(Series series, Function<@Nullable String, @Nullable String> linkResolver)
      throws IOException {
    json.writeStringField("id", TextSanitizer.sanitizeDocumentText(series.name()));
    writeText("name", series.legend());
    writeColor(series.color());
    json.writeNumberField("dashStyle", series.dashStyle());
    json.writeFieldName("y");
    writeValues(series, series.y());
    if (series.lowerBounds().length > 0) {
      json.writeFieldName("lowerBounds");
      writeValues(series, series.lowerBounds());
      json.writeFieldName("upperBounds");
      writeValues(series, series.upperBounds());
    }
    List<Series.PointLabel> labels = series.pointLabels();
    if (!labels.isEmpty()) {
      json.writeFieldName("pointNames");
      writePointTexts(series, i -> TextSanitizer.sanitizeDocumentLine(labels.get(i).name()));
      json.writeFieldName("pointLinks");
      writePointTexts(series, i -> linkResolver.apply(labels.get(i).link()));
    }
  }

  /**
   * Writes null for NaN, which is a gap in the line, and false for an x value that {@code series}
   * lacks, across which its line continues. Performance-critical.
   */
  private void writeValues(Series series, double[] values) throws IOException {
    StringBuilder array = new StringBuilder(8 * xValues.length).append('[');
    for (int pointIndex : findPointIndexes(series)) {
      if (array.length() > 1) {
        array.append(',');
      }
      if (pointIndex < 0) {
        array.append("false");
      } else {
        appendValue(array, values[pointIndex]);
      }
    }
    json.writeRawValue(array.append(']').toString());
  }

  private static void appendValue(StringBuilder array, double value) {
    if (Double.isFinite(value)) {
      double magnitude = Math.abs(value);
      NumberFormatter.appendPlain(array, value, magnitude >= 1 ? 2 : magnitude >= 0.01 ? 4 : 6);
    } else {
      array.append("null");
    }
  }

  private void writePointTexts(Series series, IntFunction<@Nullable String> textFunction)
      throws IOException {
    json.writeStartArray();
    for (int pointIndex : findPointIndexes(series)) {
      if (pointIndex < 0) {
        json.writeBoolean(false);
      } else {
        json.writeString(textFunction.apply(pointIndex));
      }
    }
    json.writeEndArray();
  }

  /**
   * Returns the index in {@code series} of each of {@code xValues}, or -1 if it lacks that value.
   */
  private int[] findPointIndexes(Series series) {
    double[] x = series.x();
    int[] pointIndexes = new int[xValues.length];
    for (int i = 0, pointIndex = 0; i < xValues.length; i++) {
      pointIndexes[i] = pointIndex < x.length && x[pointIndex] == xValues[i] ? pointIndex++ : -1;
    }
    return pointIndexes;
  }

  private void writeText(String fieldName, String text) throws IOException {
    json.writeStringField(fieldName, TextSanitizer.sanitizeDocumentLine(text));
  }

  private void writeColor(int rgb) throws IOException {
    json.writeStringField("color", formatHexColor(rgb));
    json.writeStringField("darkColor", formatHexColor(Palette.getDarkModeColor(rgb)));
  }

  private static String formatHexColor(int rgb) {
    return "#" + HexFormat.of().toHexDigits(rgb).substring(2);
  }
}
