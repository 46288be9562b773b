package jtlanalyze.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.input.jmeter.CsvFixtures;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleBuilder;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SampleStoreTest {
  private static final List<StoredColumn> CHECKED_COLUMNS =
      List.of(
          StoredColumn.END_MS,
          StoredColumn.ELAPSED_MS,
          StoredColumn.RECEIVED_BYTES,
          StoredColumn.LATENCY_MS);

  @Property(seed = "1", tries = 8)
  void roundTripsSamplesThroughMemoryAndDisk(@ForAll long seed) {
    Random random = new Random(seed);
    int bitWidth = random.nextInt(20, 60);
    List<Sample> samples =
        IntStream.range(0, random.nextInt(60_000, 90_000))
            .mapToObj(i -> createRandomSample(random, bitWidth))
            .toList();
    long[] expectedValues =
        samples.stream()
            .flatMapToLong(
                sample ->
                    LongStream.of(
                        sample.endMs(),
                        sample.elapsedMs(),
                        sample.receivedBytes(),
                        sample.latencyMs()))
            .toArray();

    for (long memoryLimitBytes : new long[] {0, 1 << 18, 64 << 20}) {
      try (SampleStore store =
          new SampleStore(SampleFilter.ALL, List.of(), List.of(), false, memoryLimitBytes)) {
        store.accept(new SampleBatch("test", 0, samples));

        assertThat(Arrays.mismatch(readColumnValues(store.buildTable()), expectedValues))
            .as("the first difference with %d bytes of memory", memoryLimitBytes)
            .isEqualTo(-1);
      }
    }
  }

  private static long[] readColumnValues(SampleTable table) {
    LongStream.Builder values = LongStream.builder();
    table.forEachChunk(
        chunk -> {
          List<long[]> columns = CHECKED_COLUMNS.stream().map(chunk::get).toList();
          for (int i = 0; i < chunk.getRowCount(); i++) {
            for (long[] column : columns) {
              values.add(column[i]);
            }
          }
        });
    return values.build().toArray();
  }

  private static Sample createRandomSample(Random random, int bitWidth) {
    long endMs =
        random.nextInt(9000) == 0
            ? Sample.NO_TIMESTAMP
            : CsvFixtures.START_MS + random.nextInt(60_000);
    int elapsedMs = random.nextInt(Integer.MAX_VALUE);
    long receivedBytes = random.nextLong(1L << bitWidth);
    return new SampleBuilder(endMs, elapsedMs)
        .setReceivedBytes(receivedBytes)
        .setLatencyMs(random.nextInt(200))
        .build();
  }
}
