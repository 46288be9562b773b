package jtlanalyze.metric;

import static jtlanalyze.model.LabelKind.REQUEST;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.model.SampleField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricTest {
  private static final AnalysisSettings SETTINGS = AnalysisSettings.createDefault(ZoneOffset.UTC);

  /** Three successes and one failure within two seconds. */
  private final LabelTableBuilder samples =
      new LabelTableBuilder()
          .addSample("Home", REQUEST, 0, 100, true)
          .addSample("Home", REQUEST, 0, 200, false)
          .addSample("Home", REQUEST, 0, 700, true)
          .addSample("Home", REQUEST, 0, 2000, true);

  @Test
  void excludesSamplesWithoutTimestampFromRates() {
    SampleStatistics total =
        samples
            .addRequestWithoutTimestamp("Home", 5, true)
            .addRequestWithoutTimestamp("Login", 5, true)
            .build()
            .netTotal();
    assertThat(Metric.THROUGHPUT.computeValue(total)).isEqualTo(2);
    assertThat(Metric.SUCCESS_THROUGHPUT.computeValue(total)).isEqualTo(1.5);
    assertThat(Metric.SUCCESS_THROUGHPUT.computeValue(total.withActiveDurationMs(6000)))
        .isEqualTo(0.5);
  }

  @Test
  void hasNoSuccessThroughputWithoutSuccessColumn() {
    assertThat(
            Metric.SUCCESS_THROUGHPUT.computeValue(
                samples.removeColumn(SampleField.SUCCESS).build().netTotal()))
        .isNaN();
  }

  @Test
  void definesOnlyCountsMeanAndRatesForStatisticalBatches() {
    SampleStatistics total = samples.removeColumn(SampleField.ELAPSED).build().netTotal();
    MetricRegistry registry = new MetricRegistry(SETTINGS);
    assertThat(
            Stream.of(
                    registry.listScalarMetrics(),
                    registry.listTrailingMetrics(),
                    Metric.createPercentileMetrics(SETTINGS),
                    List.of(Metric.MEAN.restrictToSuccesses(), Metric.COUNT.restrictToSuccesses()))
                .flatMap(List::stream))
        .filteredOn(metric -> !Double.isNaN(metric.computeValue(total)))
        .extracting(Metric::key)
        .containsExactly(
            "count",
            "failures",
            "errorPercent",
            "meanMs",
            "throughput",
            "receivedKiBPerSecond",
            "sentKiBPerSecond",
            "successThroughput",
            "ok.count");
    assertThat(registry.listTableColumns(total))
        .extracting(column -> column.metric().heading())
        .containsExactly("Count", "Errors", "Req/s", "Mean");
  }

  @ParameterizedTest
  @CsvSource({
    "500, 1500, 0.375",
    "100, 700, 0.375",
    "99, 2000, 0.375",
    "700, 2000, 0.625",
    "700, 100, 0.5"
  })
  void computesApdex(long satisfiedMs, long toleratedMs, double expectedScore) {
    assertThat(
            new ApdexThresholds(satisfiedMs, toleratedMs).computeScore(samples.build().netTotal()))
        .isEqualTo(expectedScore);
  }
}
