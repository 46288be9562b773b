package jtlanalyze.input.jmeter;

import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static jtlanalyze.input.jmeter.CsvFixtures.START_MS;
import static jtlanalyze.input.jmeter.CsvFixtures.createRows;
import static jtlanalyze.input.jmeter.XmlFixtures.DOCUMENT_END;
import static jtlanalyze.input.jmeter.XmlFixtures.DOCUMENT_START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import jtlanalyze.input.UnsupportedFormatException;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.Sample;
import jtlanalyze.model.ServerReading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerReadingInputTest {
  private static final String ZERO_FIELDS = ",,0,0,0,0,null,0,0,0\n";
  private static final String READING_ROWS =
      createReadingRow("8000000000500,db1 Memory,,,,,true")
          + createReadingRow("-1000,db1 CPU,,Connection refused,,,false")
          + createReadingRow(Long.MAX_VALUE + ",db1 Swap,,,,,true")
          + createReadingRow("0,heap used,,1.5E9,,,true")
          + createReadingRow("0,heap used,,NaN,,,true");
  private static final List<ServerReading> EXPECTED_READINGS =
      List.of(
          new ServerReading("db1 Memory", START_MS, 8_000_000_000.5),
          new ServerReading("heap used", START_MS, 1.5e9));

  private final RecordingSink sink = new RecordingSink();

  @ParameterizedTest
  @ValueSource(ints = {1, 100, 100_000})
  void separatesReadingsFromRequests(int blockBytes) {
    ReadSummary summary =
        sink.readText(
            HEADER + READING_ROWS + createRows(3),
            CollectedReadResult.DEFAULT_OPTIONS.withParallelism(2, blockBytes));

    assertThat(sink.readings).isEqualTo(EXPECTED_READINGS);
    assertThat(sink.samples).hasSize(3);
    assertThat(summary)
        .returns(3L, ReadSummary::rowCount)
        .returns(0L, ReadSummary::skippedRowCount);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "17302605"})
  void emitsReadingsBeforeRejectingMonitoringFile(String truncatedRow) {
    assertThatThrownBy(() -> sink.readText(HEADER + READING_ROWS + truncatedRow))
        .isInstanceOfSatisfying(
            UnsupportedFormatException.class, e -> assertThat(e.isSimilarFormat()).isTrue());
    assertThat(sink.readings).isEqualTo(EXPECTED_READINGS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "30,Buy Memory,,,Users 1-1,,false",
        "30,Buy Memory,500,,,,false",
        "30,Buy Memory,,,,text,false",
        "30,Buy Memory,,OK,,,true",
        "30,GET Memory,,,,,false",
        "30,Login,,,,,false",
        "30,Login,,12,,,true",
        "0,Login,,503,,,false"
      })
  void retainsRequestWithReadingLikeFields(String fields) {
    sink.readText(HEADER + createReadingRow(fields));

    assertThat(sink.samples).hasSize(1);
    assertThat(sink.readings).isEmpty();
  }

  @Test
  void keepsRequestsWithMetricLabelIfIdentifyingColumnsAreMissing() {
    sink.readText("elapsed,label,success\n30,Buy Memory,false\n20,Home,true\n");

    assertThat(sink.samples).extracting(Sample::label).containsExactly("Buy Memory", "Home");
  }

  @Test
  void readsReadingsAmongXmlSamples() {
    String perfMonClass = "kg.apc.jmeter.perfmon.PerfMonSampleResult";
    ReadSummary summary =
        sink.readText(
            DOCUMENT_START
                + XmlFixtures.createPluginElement(
                    perfMonClass, "db1 Memory", 8_000_000_000_500L, true)
                + XmlFixtures.createPluginElement(perfMonClass, "db1 CPU", -1000, false)
                + XmlFixtures.createSampleElement("Home")
                + XmlFixtures.createPluginElement(
                    "kg.apc.jmeter.jmxmon.JMXMonSampleResult",
                    "heap used",
                    0,
                    true,
                    "<responseMessage>1.5E9</responseMessage>\n")
                + DOCUMENT_END);

    assertThat(sink.readings).isEqualTo(EXPECTED_READINGS);
    assertThat(summary)
        .returns(1L, ReadSummary::rowCount)
        .returns(0L, ReadSummary::skippedRowCount);
  }

  private static String createReadingRow(String fieldsUpToSuccess) {
    return START_MS + "," + fieldsUpToSuccess + ZERO_FIELDS;
  }
}
