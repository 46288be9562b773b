package jtlanalyze.input.metrics;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static jtlanalyze.input.metrics.MetricFixtures.mapValuesByName;
import static jtlanalyze.input.metrics.MetricFixtures.readBytes;
import static jtlanalyze.input.metrics.MetricFixtures.readText;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.model.ServerMetric;
import jtlanalyze.model.TimeRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvMetricsTest {
  /** 2024-10-30T04:00:00Z. */
  private static final long START_MS = 1_730_260_800_000L;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Time,cpu~1730260800,1.5~1730260801,2",
        "\uFEFFsep=;\r~\"Time\";\"cpu\"\r~\"2024-10-30T04:00:00.000Z\";1,5\r~2024-10-30T04:00:01Z;2\r~",
        "cpu\ttimestamp\r1.5\t1730260800000\r2\t1730260801000\r",
        "Exported,2024-11-01 10:00:00~~when, cpu~2024-10-30 11:00:00, 1.5 %~,~2024-10-30 11:00:01, 2 %~Total,3.5",
        "Time,cpu~s,%~1730260800,1.5~1730260801,2",
        "Date,Time,cpu~30/10/2024,11:00:00,1.5~30/10/2024,11:00:01,2",
        ",time,cpu,host,note~0,1730260801000000000,2,db1,deploy~1,1730260800000000000,1.5,db1,",
        "Time,cpu~1730260800,1.5~Time,cpu~# restarted~1730260801,2~1730260802,null~1730260803,",
        "Series;Time;Value~cpu;2024-10-30T06:00:00+02:00;1.5~cpu;2024-10-30T06:00:01+02:00;2"
      })
  void readsTheSameSeriesFromEachLayout(String text) {
    List<ServerMetric> metrics = readText(text);
    assertThat(mapValuesByName(metrics)).isEqualTo(Map.of("cpu", List.of(1.5, 2.0)));
    assertThat(metrics.get(0).getTimeRange()).isEqualTo(new TimeRange(START_MS, START_MS + 1000));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          45.2%          | 45.2
          1.5 GiB        | 1610612736
          1.5 kB/s       | 1500
          2 Mb/s         | 2000000
          1.1 s          | 1100
          250 µs         | 0.25
          2 mins         | 120000
          1.2 K          | 1200
          3.5 Mil        | 3500000
          1.2K req/s     | 1200
          7 ops/s        | 7
          -3.5e2         | -350
          1,234.5        | 1234.5
          1.234,5        | 1234.5
          1 234,5        | 1234.5
          1,234,567      | 1234567
          0,125          | 0.125
          1.234          | 1.234
          """)
  void convertsDisplayedValuesToBaseUnits(String cell, double expectedValue) {
    assertThat(readText("Time;x~1730260800;" + cell).get(0).getValue(0)).isEqualTo(expectedValue);
  }

  @Test
  void resolvesAmbiguousValuesFromLaterRows() {
    List<ServerMetric> metrics =
        readText("Time;bytes;load~11/10/2024 07:00;1.234;1,250~13/10/2024 07:00;7;0,5");
    assertThat(mapValuesByName(metrics))
        .isEqualTo(Map.of("bytes", List.of(1234.0, 7.0), "load", List.of(1.25, 0.5)));
    assertThat(metrics.get(0).getTimeRange().getDurationMs()).isEqualTo(2 * 86_400_000);
  }

  @Test
  void splitsSeriesByTextColumns() {
    assertThat(
            mapValuesByName(
                readText(
                    "time,host,cpu~1730260800,a,1~1730260801,b,2~1730260802,a,3~1730260803,b,4")))
        .isEqualTo(Map.of("a cpu", List.of(1.0, 3.0), "b cpu", List.of(2.0, 4.0)));
    assertThat(
            mapValuesByName(readText("Series;Time;Value~2xx;1730260800;1 ms~5xx;1730260800;2 B")))
        .isEqualTo(Map.of("2xx", List.of(1.0), "5xx", List.of(2.0)));
  }

  @Test
  void distinguishesColumnsWithEqualHeadings() {
    assertThat(mapValuesByName(readText("Time,cpu,cpu~1730260800,1,2")))
        .isEqualTo(Map.of("cpu", List.of(1.0), "cpu (column 3)", List.of(2.0)));
  }

  @Test
  void readsWindowsPerformanceMonitorDatesMonthFirst() {
    String text =
        "\uFEFF\"(PDH-CSV 4.0) (SE Asia Standard Time)(-420)\",\"\\\\db1\\Memory\\Pages/sec\"\r\n"
            + "\"11/01/2024 10:59:59.000\",\" \"\r\n\"11/01/2024 11:00:00.000\",\"12.500000\"\r\n";
    List<ServerMetric> metrics = readBytes("typeperf.csv", text.getBytes(UTF_16LE));
    assertThat(mapValuesByName(metrics))
        .isEqualTo(Map.of("\\\\db1\\Memory\\Pages/sec", List.of(12.5)));
    assertThat(metrics.get(0).getEpochMs(0)).isEqualTo(START_MS + 2 * 86_400_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Time,cpu~01/02/2024 10:00:00,1                  | line 2: "01/02/2024 10:00:00" could be 2024-02-01 or 2024-01-02
          Time;cpu~1730260800;1,234                       | line 2: "cpu" is "1,234"
          Time;cpu~1730260800;987~1730260801;1.234        | line 3: "cpu" is "1.234"
          Time,cpu~1730260800,1~~1730260801,high          | line 4: "cpu" is "high"
          Time,cpu~1730260800,1 ms~1730260801,1 MB        | line 3: "cpu" is "1 MB"
          Time,cpu~1730260800,1~17302608,2                | line 3: "17302608" is not a time
          Time,cpu~45595.25,1                             | line 2: "45595.25" is not a time
          Time,cpu,load~1730260800,1,2~1730260801,1       | line 3: expected 3 fields
          Time,cpu~1730260800,1,5~1730260801,2,5          | line 2: expected 2 fields
          Time,core,cpu~1730260800,0,5~1730260800,1,90    | line 3: the time "1730260800" is repeated
          Time,cpu~1730260800,null                        | has no valid readings
          name,cpu~db1,5                                  | has no valid readings
          """)
  void rejectsAmbiguousOrMalformedRows(String text, String expectedMessage) {
    assertThatThrownBy(() -> readText(text))
        .isInstanceOf(UserException.class)
        .hasMessageContaining(expectedMessage);
  }

  @Test
  void rejectsTextInAnotherEncoding() {
    assertThatThrownBy(() -> readBytes("a.csv", "Time,Mémoire\n1730260800,1".getBytes(ISO_8859_1)))
        .hasMessageContainingAll("line 1", "--encoding");
  }
}
