package jtlanalyze.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.stats.Percentile;
import org.junit.jupiter.api.Test;

class ServerMetricTest {
  private final ServerMetricCollector collector = new ServerMetricCollector();

  private void addSeries(String sourceName, String metricName, long... timesMs) {
    collector.startSource(sourceName);
    for (long timeMs : timesMs) {
      collector.addReading(metricName, timeMs, timeMs / 10.0);
    }
  }

  @Test
  void computesStatisticsOfAnInclusiveSlice() {
    addSeries("a.csv", "cpu", 500, 100, 400, 200, 300, 600);
    ServerMetric slice = collector.buildMetrics().get(0).sliceByTime(new TimeRange(200, 500));
    assertThat(slice.getTimeRange()).isEqualTo(new TimeRange(200, 500));
    assertThat(slice.computeMean()).isEqualTo(35);
    assertThat(slice.computeMin()).isEqualTo(20);
    assertThat(slice.computeMax()).isEqualTo(50);
    assertThat(slice.computePercentile(Percentile.P50)).isEqualTo(30);
    assertThat(slice.sliceByTime(new TimeRange(Long.MIN_VALUE, Long.MAX_VALUE)).getReadingCount())
        .isEqualTo(4);
  }

  @Test
  void returnsNanForAnEmptySlice() {
    addSeries("a.csv", "cpu", 100, 200);
    ServerMetric slice = collector.buildMetrics().get(0).sliceByTime(new TimeRange(101, 199));
    assertThat(slice.isEmpty()).isTrue();
    assertThat(
            List.of(
                slice.computeMean(), slice.computeMax(), slice.computePercentile(Percentile.P95)))
        .containsOnly(Double.NaN);
  }

  @Test
  void ignoresNonFiniteReadings() {
    collector.addReading("cpu", 1, Double.NaN);
    collector.addReading("cpu", 2, Double.POSITIVE_INFINITY);
    assertThat(collector.buildMetrics()).isEmpty();
  }

  @Test
  void concatenatesConsecutiveFilesAndSeparatesConcurrentOnes() {
    addSeries("late.csv", "memory", 300, 400);
    addSeries("early.csv", "memory", 100, 200);
    addSeries("web.csv", "cpu", 100, 300);
    addSeries("db.csv", "cpu", 200, 400);
    List<ServerMetric> metrics = collector.buildMetrics();
    assertThat(metrics)
        .extracting(ServerMetric::getName)
        .containsExactly("memory", "web.csv cpu", "db.csv cpu");
    assertThat(metrics.get(0).getTimeRange()).isEqualTo(new TimeRange(100, 400));
  }

  @Test
  void masksSecretsWithoutMergingSeries() {
    addSeries("a.csv", "/in?token=first-value", 100);
    addSeries("a.csv", "/in?token=second-value", 100);
    assertThat(collector.buildMetrics())
        .extracting(ServerMetric::getName)
        .containsExactly("/in?token=***", "/in?token=*** #2");
  }

  @Test
  void rejectsTheFirstSeriesBeyondTheLimit() {
    for (int i = 0; i < ServerMetricCollector.MAX_SERIES_COUNT; i++) {
      addSeries("a.csv", "series " + i, 100);
    }
    assertThatThrownBy(() -> addSeries("b.csv", "cpu", 100))
        .isInstanceOf(UserException.class)
        .hasMessageContainingAll("b.csv", "1,000 series");
  }
}
