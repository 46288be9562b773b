package jtlanalyze.input.jmeter;

import static jtlanalyze.input.jmeter.CollectedReadResult.readInput;
import static jtlanalyze.input.jmeter.XmlFixtures.DOCUMENT_END;
import static jtlanalyze.input.jmeter.XmlFixtures.DOCUMENT_START;
import static jtlanalyze.input.jmeter.XmlFixtures.createResponseDataElement;
import static jtlanalyze.input.jmeter.XmlFixtures.createSampleElement;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jtlanalyze.model.DataLoss;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.SampleRole;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Verifies that samples lost from an XML file are reported. */
class XmlDataLossTest {
  private static final String SAMPLE = createSampleElement("Home");
  private static final String DOCUMENT = DOCUMENT_START + SAMPLE.repeat(2) + DOCUMENT_END;

  @Test
  void reportsTruncationAtEveryOffset() {
    for (int length = DOCUMENT_START.length(); length < DOCUMENT.strip().length(); length++) {
      String truncatedXml = DOCUMENT.substring(0, length);
      for (String xml : List.of(truncatedXml, truncatedXml + DOCUMENT, DOCUMENT + truncatedXml)) {
        assertThat(readInput(xml).getOnlyReadSummary().dataLosses())
            .as(xml)
            .extracting(DataLoss::type)
            .containsExactly(DataLoss.Type.TRUNCATED);
      }
    }
  }

  @Test
  void acceptsCompleteDocuments() {
    ReadSummary summary =
        readInput(DOCUMENT + "<testResults version=\"1.2\"/>\n" + DOCUMENT).getOnlyReadSummary();

    assertThat(summary.dataLosses()).isEmpty();
    assertThat(summary)
        .returns(4L, ReadSummary::rowCount)
        .returns(0L, ReadSummary::skippedRowCount);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 60_000})
  void readsSamplesAfterUnclosedSampleAsRequests(int sampleCount) {
    CollectedReadResult result =
        readInput(
            DOCUMENT_START + SAMPLE.replace("/>", ">") + SAMPLE.repeat(sampleCount) + DOCUMENT_END);

    assertThat(result.samples())
        .hasSize(sampleCount)
        .allMatch(sample -> sample.role() == SampleRole.REQUEST);
    assertThat(result.getMalformedLineNumbers()).containsExactly(3L);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 30, 150})
  void countsSamplesOverwrittenByNuls(int offsetInSample) {
    String sample = createSampleElement("Home", createResponseDataElement("x".repeat(100)));
    StringBuilder samples = new StringBuilder(sample.repeat(100));
    int offset = 40 * sample.length() + offsetInSample;
    samples.replace(offset, offset + 10 * sample.length(), "\0".repeat(10 * sample.length()));

    CollectedReadResult result = readInput(DOCUMENT_START + samples + DOCUMENT_END);

    assertThat(result.getSkippedRowCount()).isEqualTo(10);
  }

  @Test
  void rejectsSampleWhoseOutcomeIsOverwritten() {
    CollectedReadResult result =
        readInput(
            DOCUMENT_START + SAMPLE.replace(" s=\"true\"", " \0\0\0") + SAMPLE + DOCUMENT_END);

    assertThat(result.samples()).hasSize(1);
    assertThat(result.getMalformedLineNumbers()).containsExactly(3L);
  }

  @Test
  void countsNestedSamplesLostWithTheirParent() {
    String parent = createSampleElement("Checkout", SAMPLE.repeat(5)).replace("Checkout", "a&b");

    assertThat(readInput(DOCUMENT_START + parent + SAMPLE + DOCUMENT_END).getSkippedRowCount())
        .isEqualTo(6);
  }
}
