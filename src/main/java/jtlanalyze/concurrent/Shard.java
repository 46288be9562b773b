package jtlanalyze.concurrent;

import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * One thread's partition of an array of accumulators. Thousands of accumulators exceed a core's
 * cache, so a scan is bound by memory latency, which multiple threads can overlap.
 */
public record Shard(int index, int shardCount) {
  private static final int MIN_ACCUMULATORS_PER_SHARD = 2000;
  private static final int MAX_SHARD_COUNT = 8;

  /** Partitions {@code accumulatorCount} indexes and runs {@code action} per shard in parallel. */
  public static void forEachShard(
      ExecutionContext context, int accumulatorCount, Consumer<Shard> action) {
    // Each shard unpacks every row, and other aggregations need threads at the same time.
    int maxShardCount = Math.min(MAX_SHARD_COUNT, context.getThreadCount() / 2);
    int shardCount =
        Math.max(1, Math.min(maxShardCount, accumulatorCount / MIN_ACCUMULATORS_PER_SHARD));
    context.mapInParallel(
        IntStream.range(0, shardCount).mapToObj(i -> new Shard(i, shardCount)).toList(),
        shard -> {
          action.accept(shard);
          return shard;
        });
  }

  /** Calls {@code action} for each index of this shard below {@code accumulatorCount}. */
  public void forEachIndex(int accumulatorCount, IntConsumer action) {
    for (int i = index; i < accumulatorCount; i += shardCount) {
      action.accept(i);
    }
  }
}
