package jtlanalyze.analysis;

import java.util.Arrays;
import jtlanalyze.metric.Population;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.TimeBuckets;
import jtlanalyze.store.ActivityIndex;
import jtlanalyze.store.ChunkAggregator;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.RowChunk;
import jtlanalyze.store.StoredColumn;
import org.jspecify.annotations.Nullable;

/**
 * Parallel arrays with one element per epoch second in which at least one sample ended.
 *
 * @param requestCounts the samples in Total; the {@code net} arrays cover the net total
 * @param threadCounts summed over all load generators; 0 if unknown
 * @param firstFailedLabels the label of the first failed request; null if none failed
 */
public record PerSecondStatistics(
    long[] epochSeconds,
    int[] requestCounts,
    int[] netRequestCounts,
    int[] netFailureCounts,
    long[] netElapsedSumsMs,
    long[] netSuccessElapsedSumsMs,
    int[] threadCounts,
    @Nullable LabelKey[] firstFailedLabels) {

  /**
   * {@code threadCounts} is set later by {@link #withThreadCounts}, so that both aggregators can
   * run in one pass.
   */
  static ChunkAggregator<PerSecondStatistics> createAggregator(FilteredSamples samples) {
    ActivityIndex activity = samples.activityIndex();
    int secondCount = activity.getSecondCount();
    PerSecondStatistics statistics =
        new PerSecondStatistics(
            activity.getEpochSeconds(),
            new int[secondCount],
            new int[secondCount],
            new int[secondCount],
            new long[secondCount],
            new long[secondCount],
            new int[secondCount],
            new LabelKey[secondCount]);
    return new ChunkAggregator<>(chunk -> statistics.addChunk(chunk, samples), () -> statistics);
  }

  PerSecondStatistics withThreadCounts(int[] countsBySecond) {
    return new PerSecondStatistics(
        epochSeconds,
        requestCounts,
        netRequestCounts,
        netFailureCounts,
        netElapsedSumsMs,
        netSuccessElapsedSumsMs,
        countsBySecond,
        firstFailedLabels);
  }

  public int size() {
    return epochSeconds.length;
  }

  /** Returns the requests per second of {@code population} in {@code buckets} of whole seconds. */
  public double[] computeRequestRates(TimeBuckets buckets, Population population) {
    int[] counts = population == Population.NET ? netRequestCounts : requestCounts;
    double[] rates = new double[buckets.size()];
    for (int i = 0; i < size(); i++) {
      rates[buckets.findBucketIndexForSecond(epochSeconds[i])] += counts[i];
    }
    Arrays.setAll(
        rates, bucketIndex -> buckets.computeRatePerSecond(rates[bucketIndex], bucketIndex));
    return rates;
  }

  private void addChunk(RowChunk chunk, FilteredSamples samples) {
    long[] endSecondIndexes = chunk.get(samples.activityIndex().endSecondIndex);
    long[] elapsedMs = chunk.get(StoredColumn.ELAPSED_MS);
    long[] labelIndexes = chunk.get(StoredColumn.LABEL);
    long[] errorIds = chunk.get(StoredColumn.ERROR);
    long[] sampleCounts = chunk.get(samples.countInTotal());
    long[] netSampleCounts = chunk.get(samples.countInNetTotal());
    for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
      int secondIndex = (int) endSecondIndexes[i];
      if (secondIndex < 0) {
        continue;
      }
      requestCounts[secondIndex] += (int) sampleCounts[i];
      netRequestCounts[secondIndex] += (int) netSampleCounts[i];
      netElapsedSumsMs[secondIndex] += elapsedMs[i] * netSampleCounts[i];
      if (errorIds[i] == 0) {
        netSuccessElapsedSumsMs[secondIndex] += elapsedMs[i] * netSampleCounts[i];
      } else if (netSampleCounts[i] > 0) {
        if (netFailureCounts[secondIndex] == 0) {
          firstFailedLabels[secondIndex] = samples.labels().get((int) labelIndexes[i]);
        }
        netFailureCounts[secondIndex] += (int) netSampleCounts[i];
      }
    }
  }
}
