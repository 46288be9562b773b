package jtlanalyze.analysis;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import jtlanalyze.input.jmeter.CsvFixtures;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBuilder;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.Percentile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the aggregations with direct computations. */
class AnalyzerTest {
  private static final int DURATION_MS = 200_000;

  /** Enough labels for buffered times and several shards, and a few that exceed their buffer. */
  @ParameterizedTest
  @ValueSource(ints = {1, 8})
  void computesTimesOfEachOfManyLabels(int threadCount) {
    List<Sample> samples = createSamples(6000, 30_000);
    Map<String, List<Sample>> samplesByLabel = samples.stream().collect(groupingBy(Sample::label));

    List<LabelStatistics> rows = analyzeSamples(samples, threadCount).labelTable().rows();

    assertThat(rows).hasSize(samplesByLabel.size()).hasSizeGreaterThan(4000);
    for (LabelStatistics row : rows) {
      List<Sample> labelSamples = samplesByLabel.get(row.name());
      assertThat(listValues(row.statistics().successTimes()))
          .isEqualTo(listTimes(labelSamples, true));
      assertThat(listValues(row.statistics().failureTimes()))
          .isEqualTo(listTimes(labelSamples, false));
    }
  }

  @Test
  void countsLateRowsInHistogramOfTheirBucket() {
    // The second part has rows for buckets that are already compacted.
    List<Sample> samples = new ArrayList<>(createSamples(5, 30_000));
    samples.sort(Comparator.comparingLong(Sample::endMs));
    samples.addAll(createSamples(5, 5000));
    Map<Long, List<Sample>> samplesBySecond =
        samples.stream().collect(groupingBy(sample -> sample.endMs() / 1000));

    ChartAggregates charts = analyzeSamples(samples, 2).chartAggregates();

    assertThat(charts.timeBuckets().getWidthMs()).isEqualTo(1000);
    for (int i = 0; i < charts.timeBuckets().size(); i++) {
      List<Sample> bucketSamples =
          samplesBySecond.getOrDefault(charts.timeBuckets().getStartMs(i) / 1000, List.of());
      assertThat(listValues(charts.bucketHistograms().successes().get(i)))
          .isEqualTo(listTimes(bucketSamples, true));
    }
  }

  @Test
  void partitionsLabelsByTimeUnlessTheyOccurInBursts() {
    List<Sample> samples = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      samples.add(createSample("bursts", i < 30 ? 0 : 60_000, 1 + i, true));
      samples.add(createSample("steady", i * 1000, 100, i >= 2));
      if (i % 10 == 0) {
        samples.add(createSample("rare", i * 1000, 1 + i, true));
      }
    }

    List<BlockStatistics> blocks = analyzeSamples(samples, 2).timeBlocks().labelBlocks();

    BlockStatistics bursts = blocks.get(0);
    assertThat(bursts.isPartitionedByTime()).isFalse();
    assertThat(bursts.getSampleCounts()).hasSize(20).containsOnly(3);
    assertThat(bursts.getExceedanceCounts(Percentile.P90)).endsWith(0, 3, 3);
    BlockStatistics rare = blocks.get(1);
    assertThat(rare.getSampleCounts()).containsExactly(3, 3);
    assertThat(rare.getExceedanceCounts(Percentile.P50)).containsExactly(0, 3);
    assertThat(rare.getLogSums()[0]).isCloseTo(Math.log(2 * 12 * 22), within(0.01));
    BlockStatistics steady = blocks.get(2);
    assertThat(steady.isPartitionedByTime()).isTrue();
    assertThat(steady.getSampleCounts()).hasSize(20).containsOnly(3);
    assertThat(steady.getFailureCounts()).startsWith(2, 0);
  }

  private static List<Sample> createSamples(int labelCount, int sampleCount) {
    Random random = new Random(1);
    return IntStream.range(0, sampleCount)
        .mapToObj(
            i ->
                createSample(
                    "label " + random.nextInt(i % 4 == 0 ? 3 : labelCount),
                    random.nextInt(DURATION_MS),
                    random.nextInt(3000),
                    random.nextInt(10) > 0))
        .toList();
  }

  private static Sample createSample(String label, int offsetMs, int elapsedMs, boolean isSuccess) {
    return new SampleBuilder(CsvFixtures.START_MS + offsetMs + elapsedMs, elapsedMs)
        .setLabel(label)
        .setSuccess(isSuccess)
        .build();
  }

  private static Analysis analyzeSamples(List<Sample> samples, int threadCount) {
    return InMemoryAnalysis.analyzeSamples(
        samples, threadCount, EnumSet.allOf(OptionalAggregation.class));
  }

  private static int[] listTimes(List<Sample> samples, boolean isSuccess) {
    return samples.stream()
        .filter(sample -> (sample.error() == null) == isSuccess)
        .mapToInt(Sample::elapsedMs)
        .sorted()
        .toArray();
  }

  private static int[] listValues(Histogram histogram) {
    return IntStream.rangeClosed(1, histogram.getCount()).map(histogram::getValueAtRank).toArray();
  }
}
