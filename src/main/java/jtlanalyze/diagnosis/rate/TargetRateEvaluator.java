package jtlanalyze.diagnosis.rate;

import com.carrotsearch.hppc.LongHashSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.gate.Gate;
import jtlanalyze.gate.GateResult;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.LabelKey;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.StoredColumn;
import org.jspecify.annotations.Nullable;

/** Compares achieved rates with their targets. */
public record TargetRateEvaluator(FilteredSamples samples, Analysis analysis) {
  /** Each of {@code targets} is a rule on throughput, whose threshold is the target rate. */
  public List<TargetRateResult> evaluateTargets(List<Gate> targets) {
    List<GateResult> results =
        targets.stream()
            .flatMap(target -> target.evaluateRows(analysis.labelTable()).stream())
            .toList();
    Map<LabelKey, Integer> threadCounts =
        countThreads(
            results.stream()
                .map(GateResult::label)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet()));
    List<TargetRateResult> targetResults = new ArrayList<>();
    for (GateResult result : results) {
      LabelKey label = result.label();
      SampleStatistics statistics = analysis.labelTable().getStatistics(label);
      int threadCount =
          label == null
              ? analysis.peakThreadCount()
              : threadCounts.getOrDefault(label, analysis.peakThreadCount());
      double targetPerSecond = result.gate().getThreshold();
      // Each thread must send its share of the target.
      long intervalMs = Math.max(1, Math.round(1000.0 * threadCount / targetPerSecond));
      targetResults.add(
          new TargetRateResult(
              label,
              targetPerSecond,
              result.actualValue(),
              statistics,
              threadCount > 0 && statistics.hasDistribution()
                  ? new CorrectedHistogram(statistics.elapsedTimes(), intervalMs)
                  : null));
    }
    return targetResults;
  }

  /** Counts the threads that sent each of {@code labels}, up to the peak. Omits unnamed threads. */
  private Map<LabelKey, Integer> countThreads(Set<LabelKey> labels) {
    if (labels.isEmpty()) {
      return Map.of();
    }
    @Nullable LongHashSet[] threadsByLabel =
        samples.labels().stream()
            .map(label -> labels.contains(label) ? new LongHashSet() : null)
            .toArray(LongHashSet[]::new);
    samples
        .table()
        .forEachChunk(
            chunk -> {
              long[] labelIndexes = chunk.get(StoredColumn.LABEL);
              long[] originIds = chunk.get(StoredColumn.ORIGIN);
              long[] threadKeys = chunk.get(StoredColumn.THREAD_KEY);
              for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
                LongHashSet threads = threadsByLabel[(int) labelIndexes[i]];
                if (threads != null
                    && threadKeys[i] != 0
                    && threads.size() < analysis.peakThreadCount()) {
                  threads.add(originIds[i] << Integer.SIZE | threadKeys[i]);
                }
              }
            });
    Map<LabelKey, Integer> threadCounts = new HashMap<>();
    for (int i = 0; i < threadsByLabel.length; i++) {
      LongHashSet threads = threadsByLabel[i];
      if (threads != null && !threads.isEmpty()) {
        threadCounts.put(samples.labels().get(i), threads.size());
      }
    }
    return threadCounts;
  }
}
