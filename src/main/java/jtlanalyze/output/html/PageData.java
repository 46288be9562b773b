package jtlanalyze.output.html;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.TimeAxis;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.TextContent;
import org.jspecify.annotations.Nullable;

/** The data of a page's script, excluding its charts. */
public final class PageData {
  private final List<JsonOutput.FieldWriter> fieldWriters = new ArrayList<>();
  private final Map<String, JsonOutput.FieldWriter> partsByName = new LinkedHashMap<>();
  private final Map<String, Long> detailWidthsMsByChartName = new HashMap<>();
  private @Nullable Chart threadChart;

  /** Adds {@code fields} to the global {@code reportData}. */
  public void addFields(JsonOutput.FieldWriter fields) {
    fieldWriters.add(fields);
  }

  /** Adds an object that the script reads on demand with {@code loadDataPart(name)}. */
  public void addPart(String name, JsonOutput.FieldWriter fields) {
    partsByName.put(name, fields);
  }

  /** Sets the time chart whose only series every other time chart can overlay. */
  public void setThreadChart(Chart chart) {
    threadChart = chart;
  }

  /** Sets the time charts with finer buckets that replace those of the same name when zoomed. */
  public void setDetailCharts(List<Chart> detailCharts) {
    for (Chart chart : detailCharts) {
      detailWidthsMsByChartName.put(
          chart.name(), ((TimeAxis) chart.plot().xAxis()).getBuckets().getWidthMs());
    }
    if (!detailCharts.isEmpty()) {
      addPart(
          "details",
          json ->
              JsonOutput.writeObjectArray(
                  json, "charts", detailCharts, chart -> ChartJsonWriter.writeChart(json, chart)));
    }
  }

  Map<String, JsonOutput.FieldWriter> getPartsByName() {
    return partsByName;
  }

  /** Returns the script that defines {@code reportData}. */
  TextContent renderScript(Page page) {
    TextContent jsonObject =
        JsonOutput.renderScriptSafeLine(
            json -> {
              JsonOutput.ItemFieldWriter<Chart> chartWriter =
                  chart -> {
                    ChartJsonWriter.writeChart(json, chart, page::resolveLink);
                    Long detailWidthMs = detailWidthsMsByChartName.get(chart.name());
                    if (detailWidthMs != null) {
                      json.writeNumberField("detailWidthMs", detailWidthMs);
                    }
                  };
              JsonOutput.writeObjectArray(json, "charts", page.charts(), chartWriter);
              Chart overlayChart = threadChart;
              if (overlayChart != null) {
                JsonOutput.writeObject(json, "threads", unused -> chartWriter.write(overlayChart));
              }
              for (JsonOutput.FieldWriter fields : fieldWriters) {
                fields.writeTo(json);
              }
            });
    return out -> {
      out.write("window.reportData = ");
      jsonObject.writeTo(out);
    };
  }
}
