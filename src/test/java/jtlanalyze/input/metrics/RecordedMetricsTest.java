package jtlanalyze.input.metrics;

import static jtlanalyze.input.metrics.MetricFixtures.mapValuesByName;
import static jtlanalyze.input.metrics.MetricFixtures.readRecordedFile;
import static jtlanalyze.input.metrics.MetricFixtures.readText;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.model.TimeRange;
import org.junit.jupiter.api.Test;

/** The files were written by PerfMon 2.1 in JMeter 5.6.3, Prometheus 2.42 and sysstat 12.6. */
class RecordedMetricsTest {
  @Test
  void readsPerfMonCsv() {
    assertThat(mapValuesByName(readRecordedFile("perfmon.jtl")))
        .isEqualTo(
            Map.of(
                "localhost Memory process", List.of(46_157_824.0, 46_968_832.0, 47_423_488.0),
                "localhost CPU process", List.of(0.0, 0.0, 3.0),
                "localhost TCP estab", List.of(4.0, 14.0, 24.0)));
  }

  @Test
  void readsPerfMonXml() {
    List<ServerMetric> metrics = readRecordedFile("perfmon.xml");
    assertThat(mapValuesByName(metrics))
        .isEqualTo(
            Map.of(
                "localhost Memory process", List.of(46_149_632.0),
                "localhost CPU process", List.of(0.0),
                "localhost TCP estab", List.of(10.0)));
    assertThat(metrics.get(0).getEpochMs(0)).isEqualTo(1_799_411_775_051L);
  }

  @Test
  void readsPrometheusRangeQuery() {
    List<ServerMetric> metrics = readRecordedFile("prometheus.json");
    assertThat(metrics)
        .extracting(ServerMetric::getName)
        .containsExactly("pool_busy_workers", "pool_queue_depth");
    assertThat(metrics).extracting(ServerMetric::computeMax).containsExactly(4.0, 14.0);
    assertThat(metrics.get(1).getTimeRange())
        .isEqualTo(new TimeRange(1_799_411_408_000L, 1_799_411_426_000L));
  }

  @Test
  void readsSadfActivitiesAcrossARestart() {
    List<ServerMetric> metrics = readRecordedFile("sadf.csv");
    assertThat(mapValuesByName(metrics))
        .hasSize(3 * 6 + 11 + 8)
        .containsEntry("shop1 CPU all %user", List.of(11.44, 0.0, 0.0, 0.0, 0.0))
        .containsEntry("shop1 CPU 1 %idle", List.of(85.0, 100.0, 100.0, 100.0, 100.0))
        .containsEntry("shop1 %memused", List.of(0.60, 0.60, 0.57, 0.54, 0.52))
        .containsKey("shop1 vda %util");
    assertThat(metrics.get(0).getEpochMs(0))
        .isEqualTo(Instant.parse("2027-01-08T12:29:56Z").toEpochMilli());
  }

  @Test
  void readsSadfWithDecimalCommasAndLocalTimes() {
    List<ServerMetric> metrics =
        readText(
            "# hostname;interval;timestamp;IFACE;rxkB/s~db1;1;2024-10-30 11:00:00;eth0;1,250~db1;-1;2024-10-30 11:00:01;COM note");
    assertThat(mapValuesByName(metrics)).isEqualTo(Map.of("db1 eth0 rxkB/s", List.of(1.25)));
    assertThat(metrics.get(0).getEpochMs(0)).isEqualTo(1_730_260_800_000L);
  }

  @Test
  void rejectsMalformedPerfMonRows() {
    String text =
        "timeStamp,elapsed,label,responseCode,threadName,success~1730260800000,5000,db1 CPU,,,true~"
            + "1730260801000,high,db1 CPU,,,true~1730260802000,5000,db1 CPU,,,true~";
    assertThatThrownBy(() -> readText(text)).hasMessageContaining("line 3");
  }
}
