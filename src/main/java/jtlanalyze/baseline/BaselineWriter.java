package jtlanalyze.baseline;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.filter.FilterTerm;
import jtlanalyze.model.LabelKind;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.quality.DataQualityIssue;

/**
 * Writes the "baseline" key of summary.json, which {@link BaselineReader} reads. The value is
 * self-contained and independent of the options that affect the rest of the summary. Every release
 * must be able to read the files of all earlier releases.
 */
public final class BaselineWriter {
  /**
   * Incremented only when a reader of the previous version would misread the data. Adding a key
   * does not require an increment.
   */
  static final int FORMAT_VERSION = 1;

  /** The version of summary.json as a whole. */
  public static final int SCHEMA_VERSION = 1;

  static final List<LabelKind> LABEL_KINDS =
      List.of(LabelKind.REQUEST, LabelKind.TRANSACTION, LabelKind.SUB_RESULT);

  private BaselineWriter() {}

  /** Renders {@code snapshot} as the smallest summary that {@link BaselineReader} accepts. */
  public static TextContent renderMinimalSummary(RunSnapshot snapshot) {
    return JsonOutput.renderLine(
        json -> {
          json.writeNumberField("schema", SCHEMA_VERSION);
          writeBaseline(
              json,
              snapshot,
              kind ->
                  snapshot.labels().entrySet().stream()
                      .filter(entry -> entry.getKey().kind() == kind)
                      .map(entry -> Map.entry(entry.getKey().name(), entry.getValue())));
        });
  }

  public static void writeBaseline(JsonGenerator json, Analysis analysis) throws IOException {
    if (analysis.timeBlocks() != null) {
      writeBaseline(
          json,
          RunSnapshot.createWithoutLabels("", analysis),
          kind -> RunSnapshot.streamLabelSnapshots(analysis, kind));
    }
  }

  private static void writeBaseline(
      JsonGenerator json,
      RunSnapshot snapshot,
      Function<LabelKind, Stream<Map.Entry<String, LabelSnapshot>>> labelsByKind)
      throws IOException {
    RunSnapshot.RunMetadata metadata = snapshot.metadata();
    json.writeObjectFieldStart("baseline");
    json.writeNumberField("version", FORMAT_VERSION);
    JsonOutput.writeNumber(
        json, "startMs", metadata.startMs() > 0 ? (double) metadata.startMs() : Double.NaN);
    json.writeNumberField("activeMs", metadata.activeMs());
    JsonOutput.writeNumber(
        json,
        "peakThreads",
        metadata.peakThreadCount() > 0 ? metadata.peakThreadCount() : Double.NaN);
    json.writeBooleanField("outcomesKnown", metadata.hasOutcomes());
    if (!metadata.hasPercentiles()) {
      json.writeBooleanField("percentilesKnown", false);
    }
    json.writeNumberField("runs", metadata.runCount());
    json.writeNumberField("rows", metadata.rowCount());
    json.writeNumberField("skippedRows", metadata.skippedRowCount());
    List<DataQualityIssue> dataIssues =
        metadata.dataQuality().issues().stream()
            .filter(issue -> !(issue instanceof DataQualityIssue.MultipleRuns))
            .toList();
    json.writeBooleanField("damaged", !dataIssues.isEmpty());
    if (!dataIssues.isEmpty()) {
      json.writeNumberField("lostRows", metadata.dataQuality().lostRowCount());
      json.writeBooleanField(
          "unreadInput", !dataIssues.stream().allMatch(DataQualityIssue::isMalformedRowIssue));
    }
    JsonOutput.writeStringArray(
        json, "filters", snapshot.filters().stream().map(FilterTerm::toString).toList());
    json.writeStringField("netTotal", LabelSnapshotCodec.encodeSnapshot(snapshot.netTotal()));
    for (LabelKind kind : LABEL_KINDS) {
      json.writeObjectFieldStart(kind.getKey());
      Iterator<Map.Entry<String, LabelSnapshot>> labels = labelsByKind.apply(kind).iterator();
      while (labels.hasNext()) {
        Map.Entry<String, LabelSnapshot> label = labels.next();
        json.writeStringField(label.getKey(), LabelSnapshotCodec.encodeSnapshot(label.getValue()));
      }
      json.writeEndObject();
    }
    json.writeEndObject();
  }
}
