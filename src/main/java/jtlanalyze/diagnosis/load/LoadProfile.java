package jtlanalyze.diagnosis.load;

import jtlanalyze.analysis.PerSecondStatistics;
import jtlanalyze.model.TimeRange;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.RowChunk;
import jtlanalyze.store.StoredColumn;

/**
 * The load of one run as a time series of equal buckets.
 *
 * @param startMs the start of the first bucket
 * @param threadCounts the highest active thread count of each bucket; 0 if unknown
 * @param arrivalCounts the requests that started in each bucket
 * @param elapsedSumsMs the total response time of those requests
 */
record LoadProfile(
    long startMs,
    long bucketMs,
    double[] threadCounts,
    double[] arrivalCounts,
    double[] elapsedSumsMs) {
  /** Buckets are one second wide, unless there would be more than this. */
  private static final int MAX_BUCKET_COUNT = 20_000;

  /** Scans {@code samples}. Omits the buckets that {@code run} covers only partly. */
  static LoadProfile of(
      FilteredSamples samples, PerSecondStatistics perSecondStatistics, TimeRange run) {
    long bucketMs = 1000 * (1 + run.getDurationMs() / 1000 / MAX_BUCKET_COUNT);
    long startMs = -Math.floorDiv(-run.startMs(), 1000) * 1000;
    int bucketCount = (int) Math.max(0, (run.endMs() - startMs) / bucketMs);
    LoadProfile profile =
        new LoadProfile(
            startMs,
            bucketMs,
            new double[bucketCount],
            new double[bucketCount],
            new double[bucketCount]);
    samples.table().forEachChunk(chunk -> profile.addArrivals(chunk, samples.countInNetTotal()));
    profile.fillThreadCounts(perSecondStatistics);
    return profile;
  }

  int size() {
    return threadCounts.length;
  }

  /** Returns the number of buckets that cover {@code durationMs}. */
  int countBuckets(long durationMs) {
    return (int) Math.min(Integer.MAX_VALUE, (durationMs + bucketMs - 1) / bucketMs);
  }

  private void addArrivals(RowChunk chunk, ColumnExpression countExpression) {
    long[] sampleStartMs = chunk.get(ColumnExpression.START_MS);
    long[] elapsedMs = chunk.get(StoredColumn.ELAPSED_MS);
    long[] sampleCounts = chunk.get(countExpression);
    double bucketsPerMs = 1.0 / (double) bucketMs;
    for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
      double position = ((double) (sampleStartMs[i] - startMs) + 0.5) * bucketsPerMs;
      if (position >= 0 && position < arrivalCounts.length) {
        arrivalCounts[(int) position] += (double) sampleCounts[i];
        elapsedSumsMs[(int) position] += (double) (sampleCounts[i] * elapsedMs[i]);
      }
    }
  }

  /** A bucket in which no sample ended keeps the thread count of the bucket before it. */
  private void fillThreadCounts(PerSecondStatistics perSecondStatistics) {
    for (int i = 0; i < perSecondStatistics.size(); i++) {
      long bucketIndex =
          Math.floorDiv(perSecondStatistics.epochSeconds()[i] * 1000 - startMs, bucketMs);
      if (bucketIndex >= 0 && bucketIndex < size()) {
        threadCounts[(int) bucketIndex] =
            Math.max(threadCounts[(int) bucketIndex], perSecondStatistics.threadCounts()[i]);
      }
    }
    for (int i = 1; i < size(); i++) {
      threadCounts[i] = threadCounts[i] == 0 ? threadCounts[i - 1] : threadCounts[i];
    }
  }
}
