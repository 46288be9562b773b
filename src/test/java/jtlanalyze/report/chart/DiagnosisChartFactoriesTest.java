package jtlanalyze.report.chart;

import static jtlanalyze.model.ServerMetricFixtures.createMetric;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.model.TestRuns;
import jtlanalyze.model.TimeBuckets;
import jtlanalyze.model.TimeRange;
import org.junit.jupiter.api.Test;

class DiagnosisChartFactoriesTest {
  @Test
  void derivesSafeDistinctFileNamesFromColumnNames() {
    Set<String> usedNames = new HashSet<>();
    assertThat(
            Stream.of("tenant", "Tenant", "tenant-2", "../../etc/x", "顧客", "地域", "a".repeat(300))
                .map(name -> BreakdownChartFactory.createUniqueName(name, usedNames)))
        .containsExactly(
            "breakdown-tenant",
            "breakdown-tenant-2",
            "breakdown-tenant-2-2",
            "breakdown-etc-x",
            "breakdown-column",
            "breakdown-column-2",
            "breakdown-" + "a".repeat(40));
  }

  @Test
  void sharesChartsOnlyBetweenMetricsOfSimilarScale() {
    assertThat(groupMetricsByPeakValue(90, 80)).containsExactly(List.of(90.0), List.of(80.0));
    assertThat(groupMetricsByPeakValue(90, 4e9, 20, 0.5, 2e9, 0, 10))
        .containsExactly(List.of(90.0, 20.0, 0.0), List.of(4e9, 2e9), List.of(0.5), List.of(10.0));
  }

  @Test
  void boundsNumberOfServerMetricCharts() {
    assertThat(
            groupMetricsByPeakValue(
                IntStream.range(0, 12).mapToDouble(i -> Math.pow(10, i)).toArray()))
        .hasSize(ServerMetricChartFactory.MAX_CHART_COUNT);
  }

  @Test
  void interpolatesBetweenRegularReadingsButNotAcrossOutage() {
    double missingValue = Double.NaN;
    double[] values =
        ServerMetricChartFactory.computeBucketValues(
            createMetric("CPU", 0, 2000, 10, 20, 40, missingValue, missingValue, missingValue, 70),
            TimeBuckets.of(new TestRuns(List.of(new TimeRange(0, 13_000))), 1000));
    assertThat(values)
        .containsExactly(
            10,
            15,
            20,
            30,
            40,
            missingValue,
            missingValue,
            missingValue,
            missingValue,
            missingValue,
            missingValue,
            missingValue,
            70,
            missingValue);
  }

  private static List<List<Double>> groupMetricsByPeakValue(double... peaks) {
    return ServerMetricChartFactory.groupByScale(
            Arrays.stream(peaks).mapToObj(peak -> createMetric("metric", 0, 1000, peak)).toList())
        .stream()
        .map(group -> group.stream().map(ServerMetric::computeMax).toList())
        .toList();
  }
}
