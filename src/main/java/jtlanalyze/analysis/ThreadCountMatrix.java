package jtlanalyze.analysis;

import jtlanalyze.model.TimeBuckets;
import jtlanalyze.store.ActivityIndex;
import jtlanalyze.store.ChunkAggregator;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.StoredColumn;

/**
 * Elapsed time per label and active thread count, summed over all load generators.
 *
 * @param bucketWidth the thread counts per bucket: 1, unless the matrix would exceed the cell limit
 */
public record ThreadCountMatrix(int bucketWidth, SeriesBucketMatrix matrix) {
  static ChunkAggregator<ThreadCountMatrix> createAggregator(
      FilteredSamples samples, LabelNameIndex labelNames, ThreadCounts threadCounts) {
    int maxBucketCount =
        Math.max(2, TimeBuckets.MAX_CELL_COUNT / Math.max(1, labelNames.names().size()));
    int bucketWidth = threadCounts.peakCount() / maxBucketCount + 1;
    SeriesBucketMatrix matrix =
        new SeriesBucketMatrix(
            labelNames.names(),
            threadCounts.peakCount() / bucketWidth + 1,
            SeriesBucketMatrix.Measure.ELAPSED_MS);
    ColumnExpression threadCountExpression =
        threadCounts.generatorCount() > 1
            ? createTotalThreadCountExpression(samples.activityIndex(), threadCounts)
            : StoredColumn.ALL_THREADS;
    int elapsedOffset = matrix.getMeasureOffset(SeriesBucketMatrix.Measure.ELAPSED_MS);
    return new ChunkAggregator<>(
        chunk -> {
          long[] rowThreadCounts = chunk.get(threadCountExpression);
          long[] nameIndexes = chunk.get(labelNames.nameIndexExpression());
          long[] elapsedMs = chunk.get(StoredColumn.ELAPSED_MS);
          long[] sampleCounts = chunk.get(StoredColumn.COUNT);
          for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
            if (nameIndexes[i] < 0) {
              continue;
            }
            int cellOffset =
                matrix.addSamples(
                    (int) nameIndexes[i],
                    (int) rowThreadCounts[i] / bucketWidth,
                    true,
                    sampleCounts[i]);
            matrix.add(cellOffset + elapsedOffset, elapsedMs[i] * sampleCounts[i]);
          }
        },
        () -> new ThreadCountMatrix(bucketWidth, matrix));
  }

  private static ColumnExpression createTotalThreadCountExpression(
      ActivityIndex activity, ThreadCounts threadCounts) {
    return (chunk, rowThreadCounts) -> {
      long[] endSecondIndexes = chunk.get(activity.endSecondIndex);
      long[] generatorThreadCounts = chunk.get(StoredColumn.ALL_THREADS);
      for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
        rowThreadCounts[i] =
            endSecondIndexes[i] < 0
                ? generatorThreadCounts[i]
                : threadCounts.countsBySecond()[(int) endSecondIndexes[i]];
      }
    };
  }
}
