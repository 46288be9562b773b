package jtlanalyze.finding.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jtlanalyze.diagnosis.attribution.ExcessTime;
import jtlanalyze.diagnosis.attribution.Factor;
import jtlanalyze.diagnosis.attribution.HighRateGroup;
import jtlanalyze.diagnosis.attribution.Means;
import jtlanalyze.diagnosis.attribution.PhaseIncrease;
import jtlanalyze.diagnosis.attribution.RequestGroup;
import jtlanalyze.diagnosis.attribution.RequestPhase;
import jtlanalyze.diagnosis.attribution.SlowGroup;
import jtlanalyze.model.TimeRange;
import jtlanalyze.report.chart.ChartKind;
import org.junit.jupiter.api.Test;

class FindingTest {
  private static final TimeRange TEST_RANGE = new TimeRange(0, 300_000);
  private static final TimeRange TIME_RANGE = new TimeRange(60_000, 75_000);
  private static final LoadLevel LOW_LOAD = new LoadLevel(5, 50, 20, 0);
  private static final LoadLevel HIGH_LOAD = new LoadLevel(60, 400, 30, 25);
  private static final SustainedThroughput THROUGHPUT =
      new SustainedThroughput(TIME_RANGE, 83, true);
  private static final PhaseIncrease SLOW_CONNECT =
      new PhaseIncrease(RequestPhase.CONNECT, new Means(92, 2));
  private static final RequestGroup TENANT_GROUP =
      new RequestGroup(Factor.Kind.VARIABLE, "tenant id", List.of(), 1, 4, 25, false);
  private static final RequestGroup GENERATOR_GROUP =
      new RequestGroup(Factor.Kind.GENERATOR, "generator", List.of("host2"), 1, 2, 50, true);

  private static final List<Map.Entry<Finding, String>> EXPECTED_MESSAGES =
      List.of(
          Map.entry(
              new Saturation(TIME_RANGE, 19, 34, LOW_LOAD, HIGH_LOAD, true, true),
              "Saturated at about 19 threads: throughput stopped rising at 34 successful req/s. From below that load to 60 threads, the mean response time rose from 50 ms to 400 ms and the error rate rose from 0.00% to 25.00%."),
          Map.entry(
              new LoadSlowdown(TIME_RANGE, LOW_LOAD, HIGH_LOAD),
              "Response time rose with the load: from a mean of 50 ms at 5 threads (20 successful req/s) to a mean of 400 ms at 60 threads (30 successful req/s)."),
          Map.entry(
              new ErrorOnset(TIME_RANGE, true, false, 8, 50, 1, "Cart", null),
              "Errors rose at 00:01:00 (1m in) with 8 threads, first on \"Cart\": 50.00% of requests failed for 15s, against 1.00% otherwise."),
          Map.entry(
              new HighErrorRate(2, new TopFailingLabel("Pay", 15, 20)),
              "2.00% of requests failed, most often \"Pay\" (15 of 20 failures)."),
          Map.entry(
              new FailingLabels(List.of(new FailingLabels.FailingLabel("Pay", 9, 17))),
              "\"Pay\" failed in 9 of 17 requests."),
          Map.entry(
              new Stall(TIME_RANGE, 1, 83),
              "A stall: almost no request completed for 15s from 00:01:00 (1m in), against a median of 83 req/s."),
          Map.entry(
              new ResponseTimeDrift(TIME_RANGE, 20, 119, 191),
              "Response time drifted up at a constant 20 threads: the mean rose from 119 ms to 191 ms in 15s."),
          Map.entry(
              new Degradation(TIME_RANGE, 150, 50),
              "A degradation: for 15s from 00:01:00 (1m in) the mean response time was 150 ms, against a median of 50 ms at the same load."),
          Map.entry(
              new TailLatency(List.of("Search"), 200, 75, 10, null),
              "Tail latency is dominated by \"Search\": 75% of the requests over TP99 (200 ms), from 10% of all requests."),
          Map.entry(
              new TailLatency(
                  List.of("Export"),
                  200,
                  75,
                  10,
                  new TailLatency.PhaseShare(RequestPhase.DOWNLOAD, 62)),
              "Tail latency is dominated by \"Export\": 75% of the requests over TP99 (200 ms), from 10% of all requests. On average, 62% of its time is in the download phase."),
          Map.entry(
              new GroupSlowdown(new SlowGroup(TENANT_GROUP, new Means(200, 100), SLOW_CONNECT)),
              "Response time differs by tenant id: requests with 1 of its 4 values (25% of all) had a mean of 200 ms against 100 ms for others of the same labels at the same time, mostly in the connect phase (92 ms against 2 ms). See --by 'tenant id'."),
          Map.entry(
              new GroupErrors(new HighRateGroup(GENERATOR_GROUP, new Means(0.2, 0.01), 95), null),
              "The error rate differs by generator: 20.00% of the requests from \"host2\" failed, against 1.00% of others of the same labels at the same time. That is 95% of the failures, from 50% of the requests (estimated from a subsample). See --by generator."),
          Map.entry(
              new SlowdownSource(
                  TIME_RANGE,
                  new ExcessTime(
                      new Means(200, 100),
                      SLOW_CONNECT,
                      new ExcessTime.Labels(List.of("Pay"), new Means(900, 100), 80, 10),
                      false)),
              "Of the 100 ms that the slowdown from 00:01:00 (1m in) added to the mean, 80% is in \"Pay\" (900 ms against 100 ms, in 10% of requests) and 90% is in the connect phase (92 ms against 2 ms)."),
          Map.entry(
              new TailPhase(150, new Means(200, 100), SLOW_CONNECT, false),
              "Of the 100 ms by which requests over TP99 (150 ms) exceed others of the same labels, 90% is in the connect phase (92 ms against 2 ms)."),
          Map.entry(
              new HealthyRun(true, true, 0, null),
              "A steady, healthy run: no drift, stall or rise in errors."),
          Map.entry(
              THROUGHPUT,
              "The test sustained 83 successful req/s or more in 95% of seconds at full load."));

  @Test
  void formatsMessageFromComponents() {
    ValueFormatter formatter = new ValueFormatter(TEST_RANGE, ZoneOffset.UTC, true, false);

    assertThat(EXPECTED_MESSAGES)
        .allSatisfy(
            entry ->
                assertThat(entry.getKey().formatMessage(formatter)).isEqualTo(entry.getValue()));
  }

  @Test
  void omitsSuccessAndErrorsWithoutOutcomes() {
    ValueFormatter formatter = new ValueFormatter(TEST_RANGE, ZoneOffset.UTC, false, false);

    assertThat(new HealthyRun(true, true, Double.NaN, THROUGHPUT).formatMessage(formatter))
        .isEqualTo(
            "No anomaly detected: no saturation or stall; 83 req/s or more in 95% of seconds at full load.");
  }

  @Test
  void namesExistingCharts() {
    assertThat(EXPECTED_MESSAGES)
        .extracting(entry -> entry.getKey().getChartName())
        .isSubsetOf(Stream.of(ChartKind.values()).map(ChartKind::toString).toList());
  }
}
