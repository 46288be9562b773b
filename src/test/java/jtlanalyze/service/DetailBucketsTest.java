package jtlanalyze.service;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import jtlanalyze.analysis.ChartAggregates;
import jtlanalyze.analysis.SeriesBucketMatrix;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.model.TimeBuckets;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares the merged and the narrow buckets of two appended runs with a direct aggregation. */
class DetailBucketsTest {
  private static final int SAMPLE_COUNT = 7000;

  @ParameterizedTest
  @CsvSource({"0, 15000, 3000", "60000, 60000, 2000"})
  void aggregatesBothBucketWidthsExactly(
      long granularityMs, long expectedWidthMs, long expectedDetailWidthMs, @TempDir Path directory)
      throws IOException {
    Random random = new Random(1);
    Map<Long, Integer> elapsedMsByEndMs = new TreeMap<>();
    StringBuilder csv = new StringBuilder("timeStamp,elapsed,label,success\n");
    for (int i = 0; i < SAMPLE_COUNT; i++) {
      long startMs = 1_700_000_000_123L + i * 1000L + (i < SAMPLE_COUNT / 2 ? 0 : 86_400_000);
      int elapsedMs = random.nextInt(1000);
      elapsedMsByEndMs.put(startMs + elapsedMs, elapsedMs);
      csv.append(startMs + "," + elapsedMs + ",a,true\n");
    }

    ChartAggregates aggregates =
        AnalysisFixtures.analyzeFile(
                Files.writeString(directory.resolve("a.jtl"), csv),
                AnalysisSettings.createDefault(ZoneOffset.UTC).withGranularityMs(granularityMs))
            .chartAggregates();

    assertAggregates(aggregates, expectedWidthMs, elapsedMsByEndMs);
    assertAggregates(requireNonNull(aggregates.detail()), expectedDetailWidthMs, elapsedMsByEndMs);
  }

  private static void assertAggregates(
      ChartAggregates aggregates, long widthMs, Map<Long, Integer> elapsedMsByEndMs) {
    Map<Long, LongSummaryStatistics> statisticsByStartMs = new TreeMap<>();
    elapsedMsByEndMs.forEach(
        (endMs, elapsedMs) ->
            statisticsByStartMs
                .computeIfAbsent(endMs - endMs % widthMs, unused -> new LongSummaryStatistics())
                .accept(elapsedMs));
    TimeBuckets buckets = aggregates.timeBuckets();
    assertThat(buckets.getWidthMs()).isEqualTo(widthMs);
    for (int i = 0; i < buckets.size(); i++) {
      LongSummaryStatistics expected =
          statisticsByStartMs.getOrDefault(buckets.getStartMs(i), new LongSummaryStatistics());
      assertThat(aggregates.bucketHistograms().successes().get(i).getSum())
          .isEqualTo(expected.getSum());
      assertThat(aggregates.byLabel().matrix().getSum(SeriesBucketMatrix.Measure.ELAPSED_MS, 0, i))
          .isEqualTo(expected.getSum());
      assertThat(aggregates.total().matrix().getSampleCount(0, i)).isEqualTo(expected.getCount());
    }
  }
}
