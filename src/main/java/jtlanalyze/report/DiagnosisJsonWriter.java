package jtlanalyze.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import jtlanalyze.analysis.ErrorStatistics;
import jtlanalyze.diagnosis.Diagnosis;
import jtlanalyze.diagnosis.load.Capacity;
import jtlanalyze.diagnosis.load.LoadPeriod;
import jtlanalyze.diagnosis.load.LoadStep;
import jtlanalyze.diagnosis.rate.TargetRateResult;
import jtlanalyze.diagnosis.sample.ErrorOccurrences;
import jtlanalyze.diagnosis.sample.SampleRecord;
import jtlanalyze.diagnosis.timing.PhaseTimes;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.Breakdown;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.Sample;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.model.TimeRange;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.stats.Percentile;
import jtlanalyze.text.TimeFormatter;
import org.jspecify.annotations.Nullable;

/** Writes the keys that a {@link Diagnosis} adds to summary.json. */
record DiagnosisJsonWriter(
    JsonGenerator json,
    Diagnosis diagnosis,
    AnalysisSettings settings,
    StatisticsJsonWriter statisticsWriter) {
  void writeTopLevelFields() throws IOException {
    writeCapacity(diagnosis.capacity());
    JsonOutput.writeObjectArray(json, "loadSteps", diagnosis.loadSteps(), this::writeLoadStep);
    json.writeObjectFieldStart("breakdowns");
    for (Map.Entry<String, Breakdown<String>> entry : diagnosis.breakdowns().entrySet()) {
      JsonOutput.writeObjectArray(
          json,
          entry.getKey(),
          entry.getValue().groups(),
          group -> {
            json.writeStringField("value", group.key());
            statisticsWriter.writeFields(json, group.statistics());
          });
    }
    json.writeEndObject();
    JsonOutput.writeObjectArray(
        json, "slowestSamples", diagnosis.slowestSamples(), this::writeSample);
    JsonOutput.writeObjectArray(
        json, "serverMetrics", diagnosis.serverMetrics(), this::writeServerMetric);
    JsonOutput.writeObjectArray(
        json, "targetRates", diagnosis.targetRates(), this::writeTargetRate);
  }

  /** Writes "phasesMs" and "children" into the object of {@code row}, if it has them. */
  void writeLabelFields(LabelStatistics row) throws IOException {
    LabelKey label = new LabelKey(row.name(), row.kind());
    PhaseTimes phases = diagnosis.phaseTimes().get(label);
    if (phases != null) {
      json.writeObjectFieldStart("phasesMs");
      JsonOutput.writeNumber(json, "connect", phases.connectMs());
      JsonOutput.writeNumber(json, "server", phases.serverMs());
      JsonOutput.writeNumber(json, "download", phases.downloadMs());
      json.writeEndObject();
    }
    if (row.kind() == LabelKind.TRANSACTION) {
      JsonOutput.writeObjectArray(
          json,
          "children",
          diagnosis.transactionChildren().getOrDefault(label, List.of()),
          child -> {
            json.writeStringField("label", child.label().name());
            json.writeStringField("kind", child.label().kind().getKey());
            JsonOutput.writeNumber(json, "countPerTransaction", child.countPerTransaction());
            JsonOutput.writeNumber(json, "sharePercent", child.sharePercent());
            json.writeNumberField("failures", child.failureCount());
          });
    }
  }

  /** Writes when {@code error} occurred, and the position of an example, into its object. */
  void writeErrorFields(ErrorStatistics error) throws IOException {
    ErrorOccurrences occurrences = diagnosis.errorOccurrences().get(error.message());
    if (occurrences != null) {
      TimeRange timeRange = occurrences.timeRange();
      writeTime("firstSeen", timeRange == null ? Sample.NO_TIMESTAMP : timeRange.startMs());
      writeTime("lastSeen", timeRange == null ? Sample.NO_TIMESTAMP : timeRange.endMs());
      writePosition(occurrences.example());
    }
  }

  private void writeCapacity(@Nullable Capacity capacity) throws IOException {
    if (capacity == null) {
      json.writeNullField("capacity");
      return;
    }
    json.writeObjectFieldStart("capacity");
    writeLoad(capacity.step().period());
    JsonOutput.writeNumber(json, "successThroughput", capacity.step().computeSuccessThroughput());
    json.writeBooleanField("limitReached", capacity.isLimitReached());
    json.writeStringField(
        "limitedBy",
        switch (capacity.limit()) {
          case NONE -> null;
          case SLO -> "slo";
          case ERROR_RATE -> "errors";
          case SATURATION -> "saturation";
        });
    json.writeEndObject();
  }

  private void writeLoadStep(LoadStep step) throws IOException {
    writeLoad(step.period());
    writeTime("start", step.period().startMs());
    writeTime("end", step.period().endMs());
    if (step.sloResults().isEmpty()) {
      json.writeNullField("sloPassed");
    } else {
      json.writeBooleanField("sloPassed", step.meetsSlo());
    }
    statisticsWriter.writeFields(json, step.statistics());
    JsonOutput.writeObjectArray(
        json,
        "serverMetrics",
        diagnosis.serverMetrics(),
        metric -> writeServerMetric(metric.sliceByTime(step.period().toTimeRange())));
  }

  private void writeLoad(LoadPeriod period) throws IOException {
    JsonOutput.writeNumber(
        json, "threads", period.threadCount() > 0 ? period.threadCount() : Double.NaN);
    JsonOutput.writeNumber(
        json, "arrivalRate", period.isRateDriven() ? period.arrivalRate() : Double.NaN);
  }

  private void writeSample(SampleRecord sample) throws IOException {
    writeTime("time", sample.startMs());
    json.writeNumberField("elapsedMs", sample.elapsedMs());
    json.writeStringField("label", sample.label().name());
    json.writeStringField("thread", sample.threadName());
    json.writeStringField("responseCode", sample.responseCode());
    json.writeBooleanField("success", sample.isSuccess());
    writePosition(sample);
    if (!sample.valuesByColumn().isEmpty()) {
      json.writeObjectFieldStart("columns");
      for (Map.Entry<String, String> entry : sample.valuesByColumn().entrySet()) {
        json.writeStringField(entry.getKey(), entry.getValue());
      }
      json.writeEndObject();
    }
  }

  private void writeServerMetric(ServerMetric metric) throws IOException {
    json.writeStringField("name", metric.getName());
    JsonOutput.writeNumber(json, "mean", metric.computeMean());
    JsonOutput.writeNumber(json, "max", metric.computeMax());
  }

  private void writeTargetRate(TargetRateResult result) throws IOException {
    LabelKey label = result.label();
    json.writeStringField("label", label == null ? null : label.name());
    JsonOutput.writeNumber(json, "target", result.targetPerSecond());
    JsonOutput.writeNumber(json, "achieved", result.achievedPerSecond());
    JsonOutput.writeNumber(json, "shortfallPercent", result.computeShortfallPercent());
    json.writeObjectFieldStart("correctedPercentilesMs");
    for (Percentile percentile : settings.percentiles()) {
      JsonOutput.writeNumber(
          json, percentile.getKey(), result.computeCorrectedPercentile(percentile));
    }
    json.writeEndObject();
  }

  private void writePosition(SampleRecord sample) throws IOException {
    json.writeStringField("file", sample.fileName());
    json.writeNumberField("line", sample.lineNumber());
  }

  private void writeTime(String key, long epochMs) throws IOException {
    json.writeStringField(
        key, epochMs == Sample.NO_TIMESTAMP ? null : TimeFormatter.formatIsoInstant(epochMs));
  }
}
