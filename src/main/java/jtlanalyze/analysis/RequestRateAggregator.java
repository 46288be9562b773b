package jtlanalyze.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtlanalyze.stats.Histogram;
import jtlanalyze.store.ChunkAggregator;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.StoredColumn;

/** Groups samples by the {@link RequestRateLevel} of the second in which they ended. */
final class RequestRateAggregator {
  private final FilteredSamples samples;
  private final int[] requestRates;
  private final ColumnExpression levelIndexExpression;

  RequestRateAggregator(FilteredSamples samples, PerSecondStatistics perSecondStatistics) {
    this.samples = samples;
    requestRates = Arrays.stream(perSecondStatistics.requestCounts()).sorted().distinct().toArray();
    int[] levelIndexBySecond =
        Arrays.stream(perSecondStatistics.requestCounts())
            .map(requestCount -> Arrays.binarySearch(requestRates, requestCount))
            .toArray();
    levelIndexExpression =
        samples.activityIndex().endSecondIndex.mapThroughTable(levelIndexBySecond);
  }

  /** Returns the levels of each of {@code columns} over Total, in ascending order of rate. */
  List<List<RequestRateLevel>> aggregateColumns(List<StoredColumn> columns) {
    List<ChunkAggregator<List<RequestRateLevel>>> aggregators =
        columns.stream().map(this::createAggregator).toList();
    samples.table().runAggregators(List.copyOf(aggregators));
    return aggregators.stream().map(ChunkAggregator::computeResult).toList();
  }

  private ChunkAggregator<List<RequestRateLevel>> createAggregator(StoredColumn column) {
    HistogramAggregator histograms =
        new HistogramAggregator(
            samples.countInTotal(), column, requestRates.length, levelIndexExpression);
    return new ChunkAggregator<>(histograms::addChunk, () -> buildLevels(histograms));
  }

  private List<RequestRateLevel> buildLevels(HistogramAggregator histograms) {
    List<RequestRateLevel> levels = new ArrayList<>();
    for (int i = 0; i < requestRates.length; i++) {
      if (requestRates[i] > 0) {
        Histogram successes = histograms.buildSuccessHistogram(i);
        Histogram failures = histograms.buildFailureHistogram(i);
        int secondCount = (successes.getCount() + failures.getCount()) / requestRates[i];
        levels.add(new RequestRateLevel(requestRates[i], secondCount, successes, failures));
      }
    }
    return levels;
  }
}
