package jtlanalyze.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.HistogramBuilder;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.RowChunk;
import jtlanalyze.store.StoredColumn;

/** Builds histograms of one column per group and outcome. */
final class HistogramAggregator {
  private final ColumnExpression countExpression;
  private final StoredColumn valueColumn;
  private final ColumnExpression groupIndexExpression;
  private final HistogramBuilder[] histogramBuilders;

  /** The samples that {@link #compactGroupsBefore} removed from the builder at the same index. */
  private final List<Histogram> compactedHistograms = new ArrayList<>();

  /** Rows for which {@code groupIndexExpression} is -1 are skipped. */
  HistogramAggregator(
      ColumnExpression countExpression,
      StoredColumn valueColumn,
      int groupCount,
      ColumnExpression groupIndexExpression) {
    this.countExpression = countExpression;
    this.valueColumn = valueColumn;
    this.groupIndexExpression = groupIndexExpression;
    histogramBuilders = new HistogramBuilder[groupCount * 2];
    Arrays.setAll(histogramBuilders, unused -> new HistogramBuilder());
  }

  Histogram buildSuccessHistogram(int groupIndex) {
    return buildHistogram(groupIndex * 2);
  }

  Histogram buildFailureHistogram(int groupIndex) {
    return buildHistogram(groupIndex * 2 + 1);
  }

  /** Releases the memory of groups that will probably get no more samples, once per group. */
  void compactGroupsBefore(long groupIndex) {
    for (int i = compactedHistograms.size(); i < groupIndex * 2; i++) {
      compactedHistograms.add(histogramBuilders[i].build());
      histogramBuilders[i] = new HistogramBuilder();
    }
  }

  private Histogram buildHistogram(int index) {
    Histogram histogram = histogramBuilders[index].build();
    return index < compactedHistograms.size()
        ? compactedHistograms.get(index).mergeWith(histogram)
        : histogram;
  }

  void addChunk(RowChunk chunk) {
    long[] groupIndexes = chunk.get(groupIndexExpression);
    long[] values = chunk.get(valueColumn);
    long[] errorIds = chunk.get(StoredColumn.ERROR);
    long[] sampleCounts = chunk.get(countExpression);
    for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
      if (groupIndexes[i] >= 0 && sampleCounts[i] > 0) {
        histogramBuilders[(int) groupIndexes[i] * 2 + Long.signum(errorIds[i])].add(
            (int) values[i], (int) sampleCounts[i]);
      }
    }
  }
}
