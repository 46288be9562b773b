package jtlanalyze.diagnosis.timing;

import java.util.HashMap;
import java.util.Map;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.store.ChunkAggregator;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.StoredColumn;

/**
 * The mean duration of each phase of a label's successful requests. Their sum is the mean response
 * time.
 *
 * @param connectMs Connect
 * @param serverMs Latency - Connect
 * @param downloadMs elapsed - Latency
 */
public record PhaseTimes(double connectMs, double serverMs, double downloadMs) {
  public double computeTotalMs() {
    return connectMs + serverMs + downloadMs;
  }

  /**
   * Returns an aggregator of the phases by label. It omits transactions, and labels whose sampler
   * does not measure Latency and therefore always reports 0.
   */
  public static ChunkAggregator<Map<LabelKey, PhaseTimes>> createAggregator(
      FilteredSamples samples) {
    int labelCount = samples.labels().size();
    long[] successCounts = new long[labelCount];
    long[] connectSumsMs = new long[labelCount];
    long[] latencySumsMs = new long[labelCount];
    long[] elapsedSumsMs = new long[labelCount];
    return new ChunkAggregator<>(
        chunk -> {
          long[] labelIndexes = chunk.get(StoredColumn.LABEL);
          long[] errorIds = chunk.get(StoredColumn.ERROR);
          long[] sampleCounts = chunk.get(StoredColumn.COUNT);
          long[] connectMs = chunk.get(StoredColumn.CONNECT_MS);
          long[] latencyMs = chunk.get(StoredColumn.LATENCY_MS);
          long[] elapsedMs = chunk.get(StoredColumn.ELAPSED_MS);
          for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
            int labelIndex = (int) labelIndexes[i];
            long successCount = errorIds[i] == 0 ? sampleCounts[i] : 0;
            successCounts[labelIndex] += successCount;
            connectSumsMs[labelIndex] += connectMs[i] * successCount;
            latencySumsMs[labelIndex] += latencyMs[i] * successCount;
            elapsedSumsMs[labelIndex] += elapsedMs[i] * successCount;
          }
        },
        () -> {
          Map<LabelKey, PhaseTimes> phasesByLabel = new HashMap<>();
          for (int i = 0; i < labelCount; i++) {
            LabelKey label = samples.labels().get(i);
            if (latencySumsMs[i] > 0
                && (label.kind() == LabelKind.REQUEST || label.kind() == LabelKind.SUB_RESULT)) {
              double count = (double) successCounts[i];
              phasesByLabel.put(
                  label,
                  new PhaseTimes(
                      (double) connectSumsMs[i] / count,
                      (double) (latencySumsMs[i] - connectSumsMs[i]) / count,
                      (double) (elapsedSumsMs[i] - latencySumsMs[i]) / count));
            }
          }
          return phasesByLabel;
        });
  }
}
