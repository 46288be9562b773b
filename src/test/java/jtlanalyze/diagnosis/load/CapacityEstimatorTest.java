package jtlanalyze.diagnosis.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.gate.GateParser;
import jtlanalyze.gate.GateResult;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.metric.StatisticsAccumulator;
import jtlanalyze.model.SampleField;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapacityEstimatorTest {
  private static final long STEP_MS = 60_000;
  private static final GateParser PARSER =
      new GateParser(AnalysisSettings.createDefault(ZoneOffset.UTC));

  /** Each step is "THREADS SUCCESSES_PER_SECOND ELAPSED_MS FAILURES". */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          linear            | 10 10 50 0, 20 20 50 0, 30 30 55 0                  | 30 | NONE
          queueing          | 10 10 50 0, 20 20 60 0, 30 21 450 0, 40 21 900 0    | 20 | SATURATION
          limited by timer  | 10 10 50 0, 20 20 50 0, 30 20 50 0                  | 30 | NONE
          transient dip     | 10 10 50 0, 20 11 900 0, 30 30 70 0                 | 30 | NONE
          rejecting         | 10 10 50 6, 20 20 50 12, 30 29 50 200               | 20 | ERROR_RATE
          background errors | 10 10 50 4, 20 20 50 16, 30 30 50 25                | 30 | NONE
          ramp-down         | 10 10 50 0, 20 20 50 0, 10 2 4000 300               | 20 | NONE
          """)
  void selectsHighestStepBeforeSaturationOrErrors(
      String scenario, String steps, int expectedThreadCount, Capacity.Limit expectedLimit) {
    Capacity capacity =
        new CapacityEstimator(
                Stream.of(steps.split(", ", -1))
                    .map(step -> createStep(step, "errors<100%"))
                    .toList())
            .estimateWithoutSlo();

    assertThat(capacity.step().period().threadCount()).isEqualTo(expectedThreadCount);
    assertThat(capacity.limit()).isEqualTo(expectedLimit);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          limit between steps | p95<100ms      | 10 10 50 0, 20 20 90 0, 30 30 110 0    | 20
          noise in a low step | errors<1%      | 10 10 50 8, 20 20 50 5, 30 30 50 5     | 30
          clear violation     | errors<1%      | 10 10 50 0, 20 20 50 200, 30 30 50 0   | 10
          rule on throughput  | throughput>15  | 10 10 50 0, 20 20 50 0                 | 20
          never met           | p95<5ms        | 10 10 50 0, 20 20 50 0                 |
          one step            | p95<100ms      | 10 10 50 0                             |
          """)
  void selectsHighestStepThatMeetsSlo(
      String scenario, String rule, String steps, Integer expectedThreadCount) {
    Capacity capacity =
        new CapacityEstimator(
                Stream.of(steps.split(", ", -1)).map(step -> createStep(step, rule)).toList())
            .estimateWithSlo(step -> step.sloResults().get(0).isClearViolation());

    assertThat(capacity == null ? null : capacity.step().period().threadCount())
        .isEqualTo(expectedThreadCount);
  }

  private static LoadStep createStep(String description, String rule) {
    int[] values = Stream.of(description.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
    StatisticsAccumulator accumulator = new StatisticsAccumulator();
    accumulator.addSample(STEP_MS, values[2], values[1] * 60, true, 0, 0);
    if (values[3] > 0) {
      accumulator.addSample(STEP_MS, values[2], values[3], false, 0, 0);
    }
    SampleStatistics statistics =
        accumulator.buildStatistics(EnumSet.allOf(SampleField.class), range -> STEP_MS);
    GateResult result =
        PARSER
            .parse(rule)
            .evaluateRows(new LabelTable(List.of(), statistics, statistics, 0))
            .get(0);
    return new LoadStep(
        new LoadPeriod(0, STEP_MS, values[0], values[1], false),
        statistics,
        List.of(SloResult.of(result, statistics)));
  }
}
