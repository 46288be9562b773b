package jtlanalyze.input.metrics;

import static jtlanalyze.input.metrics.MetricFixtures.mapValuesByName;
import static jtlanalyze.input.metrics.MetricFixtures.readText;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.model.TimeRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrometheusMetricsTest {
  @Test
  void namesSeriesByTheLabelsThatDiffer() {
    String json =
        """
        {"status": "success", "data": {"resultType": "matrix", "result": [
          {"metric": {"__name__": "up", "job": "shop", "pod": "a"}, "values": [[1730260800, "1"]]},
          {"values": [[1730260800, "2"]], "metric": {"__name__": "up", "job": "shop", "pod": "b"}},
          {"metric": {"__name__": "load", "job": "db"}, "values": [[1730260800, "3e2"]]},
          {"metric": {"job": "db"}, "values": [[1730260800, "0.125"]]}]}}
        """;
    assertThat(mapValuesByName(readText(json)))
        .isEqualTo(
            Map.of(
                "up{pod=\"a\"}",
                List.of(1.0),
                "up{pod=\"b\"}",
                List.of(2.0),
                "load",
                List.of(300.0),
                "cpu",
                List.of(0.125)));
  }

  @Test
  void skipsNonFiniteValuesAndKeepsMilliseconds() {
    String json =
        """
        [{"metric": {}, "values": [[1730260800, "NaN"], [1730260801.781, "5"], [1730260802, "+Inf"]]}]
        """;
    assertThat(readText(json).get(0).getTimeRange())
        .isEqualTo(new TimeRange(1_730_260_801_781L, 1_730_260_801_781L));
  }

  @Test
  void masksSecretLabels() {
    String json =
        """
        [{"metric": {"api_key": "made-up-1"}, "values": [[1730260800, "1"]]},
         {"metric": {"url": "https://me:made-up-2@db1/"}, "values": [[1730260800, "2"]]}]
        """;
    assertThat(mapValuesByName(readText(json)).keySet())
        .hasSize(2)
        .noneMatch(name -> name.contains("made-up"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"status":"error","errorType":"bad_data","error":"parse error"}     | the query failed with "parse error"
          {"data":{"result":[{"metric":{},"value":[1730260800,"1"]}]}}        | query_range
          {"data":{"result":[]}}                                              | has no valid readings
          {"data":{"result":[{"values":[[1730260800,"1"],~[17302              | line 2
          {"data":{"result":[{"values":[[1730260800,"1"]]}                    | truncated
          {"data":{"result":[{"values":[[1730260800,"high"]]}]}}              | "high" is not a number
          {"data":{"resultType":"scalar","result":[1730260800,"1"]}}          | expected a series
          """)
  void rejectsOtherResponses(String json, String expectedMessage) {
    assertThatThrownBy(() -> readText(json))
        .isInstanceOf(UserException.class)
        .hasMessageContaining(expectedMessage);
  }
}
