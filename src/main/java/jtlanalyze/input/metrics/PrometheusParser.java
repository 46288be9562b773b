package jtlanalyze.input.metrics;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Reader;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.jmeter.decoding.TimeColumnParser;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.model.ServerMetricCollector;
import jtlanalyze.text.TextSanitizer;

/** Parses the response to a Prometheus range query, or only its {@code data} or {@code result}. */
final class PrometheusParser {
  private static final String NAME_LABEL = "__name__";

  private final String fileName;
  private final JsonParser json;
  private final TimeColumnParser timeParser = new TimeColumnParser(ZoneOffset.UTC, false);
  private final List<Map<String, String>> labelSets = new ArrayList<>();

  /** Stores each series under its index in {@code labelSets} until all labels are known. */
  private final ServerMetricCollector indexedSeries = new ServerMetricCollector();

  private PrometheusParser(String fileName, JsonParser json) {
    this.fileName = fileName;
    this.json = json;
    indexedSeries.startSource(fileName);
  }

  static void parseReadings(String fileName, Reader reader, ServerMetricCollector collector)
      throws IOException {
    try (JsonParser json = new JsonFactory().createParser(reader)) {
      json.disable(JsonParser.Feature.AUTO_CLOSE_SOURCE);
      PrometheusParser parser = new PrometheusParser(fileName, json);
      try {
        while (json.nextToken() != null) {
          parser.parseContainer();
        }
      } catch (JsonProcessingException e) {
        // Jackson's message quotes the input, which may contain a secret.
        throw parser.createException("the JSON is malformed or truncated. Run the query again.");
      }
      parser.emitReadings(collector);
    }
  }

  private void parseContainer() throws IOException {
    if (json.isExpectedStartArrayToken()) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        parseSeries();
      }
    } else if (json.isExpectedStartObjectToken()) {
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        json.nextToken();
        if (key.equals("data") || key.equals("result")) {
          parseContainer();
        } else if (key.equals("error") && !json.getValueAsString("").isEmpty()) {
          throw createException(
              "the query failed with "
                  + TextSanitizer.quoteValue(json.getText())
                  + ". Correct it and run it again.");
        } else {
          json.skipChildren();
        }
      }
    }
  }

  private void parseSeries() throws IOException {
    expectToken(JsonToken.START_OBJECT, "a series");
    Map<String, String> labels = new TreeMap<>();
    int initialReadingCount = indexedSeries.getReadingCount();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      switch (key) {
        case "metric" -> parseLabels(labels);
        case "values" -> parseValues(Integer.toString(labelSets.size()));
        case "value" -> throw createException("this is an instant query. Use /api/v1/query_range.");
        default -> json.skipChildren();
      }
    }
    if (indexedSeries.getReadingCount() > initialReadingCount) {
      labelSets.add(labels);
    }
  }

  private void parseLabels(Map<String, String> labels) throws IOException {
    expectToken(JsonToken.START_OBJECT, "labels");
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      json.nextToken();
      expectToken(JsonToken.VALUE_STRING, "the value of a label");
      labels.put(name, json.getText());
    }
  }

  private void parseValues(String seriesIndex) throws IOException {
    expectToken(JsonToken.START_ARRAY, "a list of values");
    while (json.nextToken() != JsonToken.END_ARRAY) {
      expectToken(JsonToken.START_ARRAY, "a pair of a time and a value");
      json.nextToken();
      long epochMs = parseTime(json.getText());
      json.nextToken();
      indexedSeries.addReading(seriesIndex, epochMs, parseValue(json.getText()));
      json.nextToken();
      expectToken(JsonToken.END_ARRAY, "the end of a pair");
    }
  }

  private long parseTime(String text) {
    try {
      return timeParser.parseEpochMs(text);
    } catch (DateTimeException e) {
      throw createException(TextSanitizer.quoteValue(text) + " " + e.getMessage());
    }
  }

  private double parseValue(String text) {
    try {
      return Quantity.isMissing(text) ? Double.NaN : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw createException(TextSanitizer.quoteValue(text) + " is not a number.");
    }
  }

  private void emitReadings(ServerMetricCollector collector) {
    Map<String, List<Map<String, String>>> labelSetsByName =
        labelSets.stream().collect(groupingBy(this::getMetricName));
    Map<String, Set<String>> varyingLabelsByName = new HashMap<>();
    labelSetsByName.forEach(
        (name, group) -> varyingLabelsByName.put(name, findVaryingLabels(group)));
    for (ServerMetric series : indexedSeries.buildMetrics()) {
      Map<String, String> labels = labelSets.get(Integer.parseInt(series.getName()));
      String metricName = getMetricName(labels);
      Set<String> varyingLabels = varyingLabelsByName.getOrDefault(metricName, Set.of());
      String selector =
          labels.entrySet().stream()
              .filter(label -> varyingLabels.contains(label.getKey()))
              .map(label -> label.getKey() + "=\"" + label.getValue() + '"')
              .collect(joining(","));
      String name = selector.isEmpty() ? metricName : metricName + "{" + selector + "}";
      for (int i = 0; i < series.getReadingCount(); i++) {
        collector.addReading(name, series.getEpochMs(i), series.getValue(i));
      }
    }
  }

  /** Functions such as rate() drop the name, so the file's base name replaces it. */
  private String getMetricName(Map<String, String> labels) {
    String name = labels.get(NAME_LABEL);
    return name != null
        ? name
        : fileName.replaceFirst("(?s).*[/\\\\!]", "").replaceFirst("(?i)\\.json(\\.\\w+)?$", "");
  }

  private static Set<String> findVaryingLabels(List<Map<String, String>> group) {
    Set<Map.Entry<String, String>> commonLabels = new HashSet<>(group.get(0).entrySet());
    group.forEach(labels -> commonLabels.retainAll(labels.entrySet()));
    Set<String> varyingLabels = new HashSet<>();
    group.forEach(labels -> varyingLabels.addAll(labels.keySet()));
    commonLabels.forEach(label -> varyingLabels.remove(label.getKey()));
    return varyingLabels;
  }

  private void expectToken(JsonToken expectedToken, String description) throws IOException {
    if (json.currentToken() != expectedToken) {
      throw createException(
          "expected "
              + description
              + " of a Prometheus range query, found "
              + TextSanitizer.quoteValue(json.getText())
              + ".");
    }
  }

  private UserException createException(String message) {
    return new UserException(
        fileName + ", line " + json.currentLocation().getLineNr() + ": " + message);
  }
}
