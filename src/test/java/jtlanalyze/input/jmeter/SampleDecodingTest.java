package jtlanalyze.input.jmeter;

import static jtlanalyze.input.jmeter.CollectedReadResult.readInput;
import static jtlanalyze.input.jmeter.CollectedReadResult.readWithEachBlockSize;
import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static jtlanalyze.input.jmeter.CsvFixtures.START_MS;
import static jtlanalyze.input.jmeter.CsvFixtures.createRow;
import static jtlanalyze.input.jmeter.XmlFixtures.DOCUMENT_END;
import static jtlanalyze.input.jmeter.XmlFixtures.DOCUMENT_START;
import static jtlanalyze.input.jmeter.XmlFixtures.createPluginElement;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.function.IntFunction;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleError;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.SampleRole;
import jtlanalyze.model.ThreadIds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Verifies the samples decoded from the values that plugins and other tools write. */
class SampleDecodingTest {
  private static final String COUNT_HEADER =
      "elapsed,label,responseCode,success,SampleCount,ErrorCount\n";

  @Test
  void splitsStatisticalBatchAndRemovesElapsedColumn() {
    CollectedReadResult result = readWithEachBlockSize(COUNT_HEADER + "1000,a,,false,10,2\n");

    assertThat(result.samples())
        .extracting(Sample::sampleCount, Sample::elapsedMs, sample -> sample.error() != null)
        .containsExactly(tuple(2, 100, true), tuple(8, 100, false));
    assertThat(result.getOnlyReadSummary().columns()).doesNotContain(SampleField.ELAPSED);
  }

  @Test
  void readsJmsRowAsOneSample() {
    CollectedReadResult result = readInput(COUNT_HEADER + "30,Publish,503,false,5,1\n");

    assertThat(result.samples())
        .extracting(Sample::sampleCount, Sample::elapsedMs, sample -> sample.error() != null)
        .containsExactly(tuple(1, 30, true));
    assertThat(result.getOnlyReadSummary().columns()).contains(SampleField.ELAPSED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "elapsed,label,ErrorCount\n1,a,0\n1,b,1\n",
        "<testResults><sample t='1' lb='a' ec='0'/><sample t='1' lb='b' ec='1'/></testResults>"
      })
  void derivesOutcomeFromErrorCount(String text) {
    CollectedReadResult result = readInput(text);

    assertThat(result.samples())
        .extracting(sample -> sample.error() != null)
        .containsExactly(false, true);
    assertThat(result.getOnlyReadSummary().columns()).contains(SampleField.SUCCESS);
  }

  @ParameterizedTest
  @CsvSource({
    "20.0963919, 20",
    "20.5, 21",
    "'20,49', 20",
    "0.999, 1",
    "1234.567, 1235",
    "9.6e-05, 0",
    "1.25E+1, 13"
  })
  void roundsFractionalDurations(String text, int expectedMs) {
    String csv = "elapsed;Latency;Connect\n" + String.join(";", text, text, text) + "\n";

    assertThat(readInput(csv).samples())
        .extracting(Sample::elapsedMs, Sample::latencyMs, Sample::connectMs)
        .containsExactly(tuple(expectedMs, expectedMs, expectedMs));
  }

  @Test
  void resolvesAmbiguousDecimalFromOtherRows() {
    assertThat(readWithEachBlockSize("elapsed;label\n1.634;a\n 2.234 ;a\n12.5;b\n").samples())
        .extracting(Sample::elapsedMs)
        .containsExactly(2, 2, 13);
    assertThatThrownBy(() -> readInput("elapsed;label\n1.634;a\n12,5;b\n"))
        .hasMessageContaining("line 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"timed out, retried, gave up", "expected 200, 404", "a,,b"})
  void joinsUnquotedCommasInFailureMessage(String message) {
    String row = createRow(0, 1, "a, b", message);

    assertThat(readWithEachBlockSize(HEADER + row.replace('"' + message + '"', message)))
        .isEqualTo(readInput(HEADER + row));
  }

  @Test
  void rejectsExtraFieldsThatHaveAnotherInterpretation() {
    String failedRow = createRow(0, 1, "a", "declined");
    String csv =
        HEADER
            + failedRow.substring(0, failedRow.indexOf("ined"))
            + createRow(0, 1, "b")
            + failedRow.replace("example/", "example/a,b")
            + createRow(0, 1, "c").replace("true,", "true,a,b")
            + "elapsed,success,failureMessage,tenant\n1,false,a,b,c\n";

    assertThat(readInput(csv).getMalformedLineNumbers()).containsExactly(2L, 3L, 4L, 6L);
  }

  @Test
  void readsPluginSamplesWithSubResultsAndAssertions() {
    String className = "org.example.BrowserSampleResult";
    String xml =
        DOCUMENT_START
            + createPluginElement(
                className,
                "Page",
                250,
                false,
                "<responseCode>200</responseCode><responseMessage>OK</responseMessage>\n",
                "<threadName>Users 2-7</threadName>\n",
                "<assertionResults><assertionResult><failureMessage>no title</failureMessage>",
                "</assertionResult></assertionResults>\n",
                "<subResults>\n"
                    + createPluginElement(className, "Frame", 40, true)
                    + "</subResults>\n")
            + DOCUMENT_END;

    CollectedReadResult result = readInput(xml);

    assertThat(result.samples())
        .extracting(Sample::label, Sample::role, Sample::endMs, Sample::threadId, Sample::error)
        .containsExactly(
            tuple("Frame", SampleRole.SUB_RESULT, START_MS + 40, ThreadIds.of(2, 7), null),
            tuple(
                "Page",
                SampleRole.REQUEST,
                START_MS + 250,
                ThreadIds.of(2, 7),
                SampleError.ofAssertion("no title")));
    assertThat(result.getSkippedRowCount()).isZero();
  }

  @Test
  void decodesMoreDistinctTextThanDictionariesRetain() {
    IntFunction<String> createName = i -> i % 3 == 0 ? "usual" : i + "x".repeat(300);
    String rows =
        CsvFixtures.createRows(
            45_000,
            i -> i + "," + createName.apply(i) + "," + createName.apply(i) + " 1-" + i + "\n");

    List<Sample> samples = readInput("elapsed,label,threadName\n" + rows).samples();

    assertThat(samples)
        .hasSize(45_000)
        .allMatch(
            sample ->
                sample.label().equals(createName.apply(sample.elapsedMs()))
                    && sample.threadGroup().equals(sample.label())
                    && sample.threadId() == ThreadIds.of(1, sample.elapsedMs()));
  }
}
