package jtlanalyze.store;

import java.util.function.Consumer;
import java.util.function.Supplier;

/** An aggregation that consumes each chunk and supplies its result after the last chunk. */
public record ChunkAggregator<T>(Consumer<RowChunk> chunkConsumer, Supplier<T> resultSupplier) {
  /** Call once, after {@link SampleTable#runAggregators}. */
  public T computeResult() {
    return resultSupplier.get();
  }
}
