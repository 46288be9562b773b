package jtlanalyze.output.html;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.time.Instant;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.TimeAxis;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.text.TextSanitizer;

/** Writes the x-axis of a chart in the JSON format of chart-model.js. */
final class AxisJsonWriter {
  private static final int MAX_TICK_COUNT = 40;

  private AxisJsonWriter() {}

  /** Writes the fields that define {@code xValues}, which are not empty, and their labels. */
  static void writeAxis(JsonGenerator json, Axis axis, double[] xValues) throws IOException {
    if (axis instanceof TimeAxis timeAxis) {
      JsonOutput.writeObject(json, "time", unused -> writeTimeAxis(json, timeAxis));
      return;
    }
    writeNumbers(json, "x", xValues);
    if (axis instanceof Axis.NumericAxis numericAxis) {
      json.writeStringField("xUnit", axis.formatUnit());
      json.writeBooleanField("hasIntegerX", numericAxis.integersOnly());
      return;
    }
    double[] positions = Arrays.stream(xValues).map(axis::computePosition).toArray();
    writeNumbers(json, "positions", positions);
    JsonOutput.writeStringArray(
        json,
        "xTexts",
        Arrays.stream(xValues)
            .mapToObj(x -> TextSanitizer.sanitizeDocumentLine(axis.formatValue(x)))
            .toList());
    JsonOutput.writeObjectArray(
        json,
        "ticks",
        axis.computeTicks(0, Arrays.stream(positions).max().orElse(0) + 0.01, MAX_TICK_COUNT),
        tick -> {
          JsonOutput.writeNumber(json, "position", tick.position());
          json.writeStringField("text", TextSanitizer.sanitizeDocumentLine(tick.text()));
        });
  }

  /** Writes each sequence of adjacent buckets as its start time and bucket count. */
  private static void writeTimeAxis(JsonGenerator json, TimeAxis axis) throws IOException {
    double[] startsMs = axis.getBucketStartsMs();
    json.writeNumberField("widthMs", axis.getBuckets().getWidthMs());
    json.writeArrayFieldStart("runs");
    for (int firstIndex = 0, i = 1; i <= startsMs.length; i++) {
      if (i == startsMs.length || axis.hasGapBetween(startsMs[i - 1], startsMs[i])) {
        json.writeArray(new long[] {(long) startsMs[firstIndex], i - firstIndex}, 0, 2);
        firstIndex = i;
      }
    }
    json.writeEndArray();
    json.writeArrayFieldStart("zoneOffsets");
    if (startsMs.length > 0) {
      writeZoneOffsets(
          json,
          axis.getZone().getRules(),
          (long) startsMs[0],
          (long) startsMs[startsMs.length - 1]);
    }
    json.writeEndArray();
  }

  /** Writes the UTC offset in ms at {@code startMs} and at each transition up to {@code endMs}. */
  private static void writeZoneOffsets(
      JsonGenerator json, ZoneRules rules, long startMs, long endMs) throws IOException {
    for (long epochMs = startMs; epochMs <= endMs; ) {
      Instant instant = Instant.ofEpochMilli(epochMs);
      json.writeArray(
          new long[] {epochMs, rules.getOffset(instant).getTotalSeconds() * 1000L}, 0, 2);
      ZoneOffsetTransition transition = rules.nextTransition(instant);
      epochMs = transition == null ? Long.MAX_VALUE : transition.getInstant().toEpochMilli();
    }
  }

  private static void writeNumbers(JsonGenerator json, String fieldName, double[] values)
      throws IOException {
    json.writeArrayFieldStart(fieldName);
    for (double value : values) {
      JsonOutput.writeNumber(json, value);
    }
    json.writeEndArray();
  }
}
