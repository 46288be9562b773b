package jtlanalyze.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import jtlanalyze.model.TimeBuckets;
import jtlanalyze.stats.Histogram;
import jtlanalyze.store.ChunkAggregator;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.StoredColumn;

/** Histograms of the elapsed times of the population, one per time bucket. */
public record BucketHistograms(List<Histogram> successes, List<Histogram> failures) {
  /** Rows are approximately in order of end time. A row in a compacted bucket requires a merge. */
  private static final int COMPACTION_LAG_BUCKET_COUNT = 30;

  static ChunkAggregator<BucketHistograms> createAggregator(
      ColumnExpression countExpression, TimeBuckets timeBuckets) {
    ColumnExpression bucketIndexExpression = BucketIndexExpression.ofEndTime(timeBuckets);
    HistogramAggregator histograms =
        new HistogramAggregator(
            countExpression, StoredColumn.ELAPSED_MS, timeBuckets.size(), bucketIndexExpression);
    return new ChunkAggregator<>(
        chunk -> {
          histograms.addChunk(chunk);
          histograms.compactGroupsBefore(
              chunk.get(bucketIndexExpression)[0] - COMPACTION_LAG_BUCKET_COUNT);
        },
        () ->
            new BucketHistograms(
                IntStream.range(0, timeBuckets.size())
                    .mapToObj(histograms::buildSuccessHistogram)
                    .toList(),
                IntStream.range(0, timeBuckets.size())
                    .mapToObj(histograms::buildFailureHistogram)
                    .toList()));
  }

  /** Merges these histograms, one per element of {@code buckets}, by {@code widerBuckets}. */
  BucketHistograms mergeBuckets(TimeBuckets buckets, TimeBuckets widerBuckets) {
    return new BucketHistograms(
        mergeHistograms(successes, buckets, widerBuckets),
        mergeHistograms(failures, buckets, widerBuckets));
  }

  private static List<Histogram> mergeHistograms(
      List<Histogram> histograms, TimeBuckets buckets, TimeBuckets widerBuckets) {
    List<Histogram> merged = new ArrayList<>();
    for (int firstIndex = 0, i = 1; i <= buckets.size(); i++) {
      if (i == buckets.size()
          || widerBuckets.findEnclosingBucketIndex(buckets, i) > merged.size()) {
        merged.add(Histogram.merge(histograms.subList(firstIndex, i)));
        firstIndex = i;
      }
    }
    return merged;
  }
}
