package jtlanalyze.diagnosis.rate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import jtlanalyze.stats.Histogram;
import jtlanalyze.stats.Percentile;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CorrectedHistogramTest {
  @Property(seed = "1", tries = 100)
  void matchesHdrHistogram(@ForAll long seed) {
    Random random = new Random(seed);
    int intervalMs = 1 + random.nextInt(500);
    int[] valuesMs =
        IntStream.range(0, 1 + random.nextInt(300))
            .map(i -> random.nextInt(i % 20 == 0 ? 20_000 : 300))
            .toArray();
    // Five significant digits make every value below 200,000 exact.
    org.HdrHistogram.Histogram referenceHistogram = new org.HdrHistogram.Histogram(100_000, 5);
    Arrays.stream(valuesMs)
        .forEach(
            valueMs -> referenceHistogram.recordValueWithExpectedInterval(valueMs, intervalMs));

    CorrectedHistogram histogram = new CorrectedHistogram(Histogram.of(valuesMs), intervalMs);

    for (String percent : List.of("50", "90", "99", "100")) {
      assertThat(histogram.computePercentile(Percentile.of(percent)))
          .isEqualTo(referenceHistogram.getValueAtPercentile(Double.parseDouble(percent)));
    }
  }
}
