package jtlanalyze.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.LabelKey;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.RowChunk;
import jtlanalyze.store.StoredColumn;

/**
 * The {@link BlockStatistics} of the net total and of each label.
 *
 * @param labelBlocks in the order of {@link LabelTable#rows}
 */
public record TimeBlocks(BlockStatistics netTotalBlocks, List<BlockStatistics> labelBlocks) {
  private static final int NET_TOTAL_GROUP = 0;

  static TimeBlocks of(FilteredSamples samples, LabelTable table) {
    List<SampleStatistics> groupStatistics = new ArrayList<>(List.of(table.netTotal()));
    // Truncated transactions have no row, and therefore no group.
    int[] groupsByLabel = new int[samples.labels().size()];
    Arrays.fill(groupsByLabel, -1);
    int labelIndex = 0;
    for (LabelStatistics row : table.rows()) {
      LabelKey label = new LabelKey(row.name(), row.kind());
      while (samples.labels().get(labelIndex).compareTo(label) != 0) {
        labelIndex++;
      }
      groupsByLabel[labelIndex] = groupStatistics.size();
      groupStatistics.add(row.statistics());
    }
    BlockAccumulator accumulator = new BlockAccumulator(groupStatistics, samples.runs());
    ColumnExpression activeStartExpression =
        (chunk, activeOffsetsMs) ->
            samples
                .runs()
                .computeActiveOffsets(
                    chunk.get(ColumnExpression.START_MS), chunk.getRowCount(), activeOffsetsMs);
    do {
      samples
          .table()
          .forEachChunk(
              chunk ->
                  accumulateChunk(
                      chunk,
                      samples,
                      chunk.get(activeStartExpression),
                      groupsByLabel,
                      accumulator));
    } while (accumulator.resetIfSparse());
    return new TimeBlocks(
        accumulator.buildStatistics(NET_TOTAL_GROUP),
        IntStream.range(1, groupStatistics.size()).mapToObj(accumulator::buildStatistics).toList());
  }

  private static void accumulateChunk(
      RowChunk chunk,
      FilteredSamples samples,
      long[] activeOffsetsMs,
      int[] groupsByLabel,
      BlockAccumulator accumulator) {
    long[] elapsedMs = chunk.get(StoredColumn.ELAPSED_MS);
    long[] labelIndexes = chunk.get(StoredColumn.LABEL);
    long[] errorIds = chunk.get(StoredColumn.ERROR);
    long[] sampleCounts = chunk.get(StoredColumn.COUNT);
    long[] netSampleCounts = chunk.get(samples.countInNetTotal());
    for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
      int group = groupsByLabel[(int) labelIndexes[i]];
      int logElapsed = BlockAccumulator.computeScaledLog((int) elapsedMs[i]);
      if (group >= 0) {
        accumulator.add(
            group,
            activeOffsetsMs[i],
            (int) elapsedMs[i],
            logElapsed,
            (int) sampleCounts[i],
            errorIds[i] == 0);
      }
      accumulator.add(
          NET_TOTAL_GROUP,
          activeOffsetsMs[i],
          (int) elapsedMs[i],
          logElapsed,
          (int) netSampleCounts[i],
          errorIds[i] == 0);
    }
  }
}
