package jtlanalyze.chart;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AxisTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Response time (ms), in bins of 20 ms | ms",
        "Response time (ms, log scale)        | ms",
        "Failed requests (%)                  | %",
        "Successful requests per second       | req/s",
        "Bytes per second                     | bytes/s",
        "Threads                              | threads"
      })
  void derivesUnitFromTitle(String title, String expectedUnit) {
    assertThat(Axis.createDecimalAxis(title).formatUnit()).isEqualTo(expectedUnit);
  }
}
