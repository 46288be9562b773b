package jtlanalyze.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.concurrent.Shard;
import jtlanalyze.metric.Breakdown;
import jtlanalyze.metric.Phase;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.metric.StatisticsAccumulator;
import jtlanalyze.model.SampleField;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.RowChunk;
import jtlanalyze.store.StoredColumn;
import org.jspecify.annotations.Nullable;

/**
 * Computes statistics for each group of a {@link Dimension}.
 *
 * @param columns the columns present in the input
 * @param timeColumn the durations that the statistics describe
 */
public record GroupByAggregator(
    ExecutionContext context,
    FilteredSamples samples,
    Set<SampleField> columns,
    StoredColumn timeColumn) {
  /** Above this group count, the accumulators exceed a core's cache, so times are buffered. */
  private static final int MAX_UNBUFFERED_GROUP_COUNT = 2000;

  /** Beyond about this many rows, a histogram is smaller than a buffer. */
  private static final int MAX_BUFFERED_ROW_COUNT = 1000;

  /** Creates an aggregator of response times. */
  public GroupByAggregator(
      ExecutionContext context, FilteredSamples samples, Set<SampleField> columns) {
    this(context, samples, columns, StoredColumn.ELAPSED_MS);
  }

  /**
   * Applies {@code builder} to an aggregator of each of {@code phases} whose column is present.
   * Only the counts and times of that aggregator's statistics are meaningful.
   */
  public <T> Map<Phase, T> buildForPhases(
      Set<Phase> phases, Function<GroupByAggregator, T> builder) {
    Map<Phase, T> results = new EnumMap<>(Phase.class);
    for (Phase phase : phases) {
      if (columns.contains(phase.getColumn())) {
        results.put(
            phase,
            builder.apply(
                new GroupByAggregator(
                    context,
                    samples,
                    columns,
                    switch (phase) {
                      case CONNECT -> StoredColumn.CONNECT_MS;
                      case LATENCY -> StoredColumn.LATENCY_MS;
                    })));
      }
    }
    return results;
  }

  public <K> Breakdown<K> groupBy(Dimension<K> dimension) {
    int groupCount = dimension.keys().size();
    int[] bufferOffsets = computeBufferOffsets(dimension);
    int[] timeBuffer = new int[bufferOffsets[groupCount]];
    List<Breakdown.@Nullable Group<K>> groups =
        new ArrayList<>(Collections.nCopies(groupCount, null));
    Shard.forEachShard(
        context,
        groupCount,
        shard -> {
          @Nullable StatisticsAccumulator[] accumulators = new StatisticsAccumulator[groupCount];
          shard.forEachIndex(
              groupCount,
              index ->
                  accumulators[index] =
                      new StatisticsAccumulator(
                          timeBuffer, bufferOffsets[index], bufferOffsets[index + 1]));
          accumulateGroups(accumulators, dimension.groupIndexExpression());
          shard.forEachIndex(
              groupCount,
              index -> {
                SampleStatistics statistics =
                    requireNonNull(accumulators[index])
                        .buildStatistics(columns, samples.runs()::computeActiveDurationMs);
                groups.set(index, new Breakdown.Group<>(dimension.keys().get(index), statistics));
                // Released early, because there can be 250,000 groups.
                accumulators[index] = null;
              });
        });
    return new Breakdown<>(groups.stream().map(group -> requireNonNull(group)).toList());
  }

  /** Returns the start of each group's range in a buffer of times, and then the buffer's length. */
  private int[] computeBufferOffsets(Dimension<?> dimension) {
    int[] offsets = new int[dimension.keys().size() + 1];
    if (dimension.keys().size() > MAX_UNBUFFERED_GROUP_COUNT) {
      // Counts each group's rows in the element after its own, and the skipped rows in the first.
      samples
          .table()
          .forEachChunk(
              chunk -> {
                long[] groupIndexes = chunk.get(dimension.groupIndexExpression());
                for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
                  offsets[(int) groupIndexes[i] + 1]++;
                }
              });
      offsets[0] = 0;
      for (int i = 1; i < offsets.length; i++) {
        offsets[i] = offsets[i - 1] + Math.min(MAX_BUFFERED_ROW_COUNT, offsets[i]);
      }
    }
    return offsets;
  }

  /** Skips the groups whose accumulator is null. */
  private void accumulateGroups(
      @Nullable StatisticsAccumulator[] accumulators, ColumnExpression groupIndexExpression) {
    samples
        .table()
        .forEachChunk(
            chunk -> {
              long[] groupIndexes = chunk.get(groupIndexExpression);
              accumulateChunk(
                  chunk,
                  timeColumn,
                  i -> groupIndexes[i] < 0 ? null : accumulators[(int) groupIndexes[i]]);
            });
  }

  /** Adds row {@code i} to {@code accumulatorLookup.apply(i)}, unless that is null. */
  public static void accumulateChunk(
      RowChunk chunk, IntFunction<@Nullable StatisticsAccumulator> accumulatorLookup) {
    accumulateChunk(chunk, StoredColumn.ELAPSED_MS, accumulatorLookup);
  }

  private static void accumulateChunk(
      RowChunk chunk,
      StoredColumn timeColumn,
      IntFunction<@Nullable StatisticsAccumulator> accumulatorLookup) {
    long[] endMs = chunk.get(StoredColumn.END_MS);
    long[] elapsedMs = chunk.get(timeColumn);
    long[] sampleCounts = chunk.get(StoredColumn.COUNT);
    long[] errorIds = chunk.get(StoredColumn.ERROR);
    long[] receivedBytes = chunk.get(StoredColumn.RECEIVED_BYTES);
    long[] sentBytes = chunk.get(StoredColumn.SENT_BYTES);
    for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
      StatisticsAccumulator accumulator = accumulatorLookup.apply(i);
      if (accumulator != null) {
        accumulator.addSample(
            endMs[i],
            (int) elapsedMs[i],
            (int) sampleCounts[i],
            errorIds[i] == 0,
            receivedBytes[i],
            sentBytes[i]);
      }
    }
  }
}
