package jtlanalyze.input.jmeter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jtlanalyze.input.jmeter.XmlFixtures.DOCUMENT_END;
import static jtlanalyze.input.jmeter.XmlFixtures.DOCUMENT_START;
import static jtlanalyze.input.jmeter.XmlFixtures.createResponseDataElement;
import static jtlanalyze.input.jmeter.XmlFixtures.createSampleElement;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import jtlanalyze.model.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlFormatTest {
  private static final String NESTED_SAMPLES_XML =
      createSampleElement(
              "Home",
              createSampleElement("logo", createResponseDataElement("png")),
              createResponseDataElement("page"))
          + createSampleElement("Cart");

  @ParameterizedTest
  @CsvSource({"'(?m)^ +', ''", "'\\n *', ''", "'\\n', '\r\n'", "'\\n', '\r'", "'  ', '\t'"})
  void readsSameSamplesRegardlessOfWhitespace(String regex, String replacement) {
    String text = DOCUMENT_START + NESTED_SAMPLES_XML.repeat(3) + DOCUMENT_END;

    CollectedReadResult result = CollectedReadResult.readInput(text.replaceAll(regex, replacement));

    assertThat(result.samples()).hasSize(9);
    assertThat(result).isEqualTo(CollectedReadResult.readInput(text));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readsAppendedRunAfterTruncationAtAnyOffset(boolean isIndented) {
    String interruptedRunXml = DOCUMENT_START + createSampleElement("Start") + NESTED_SAMPLES_XML;
    String appendedRunXml = DOCUMENT_START + NESTED_SAMPLES_XML + DOCUMENT_END;
    List<Sample> expected = CollectedReadResult.readInput(appendedRunXml).samples();

    for (int length = DOCUMENT_START.length(); length < interruptedRunXml.length(); length++) {
      String text = interruptedRunXml.substring(0, length) + appendedRunXml;
      CollectedReadResult result =
          CollectedReadResult.readInput(isIndented ? text : text.replaceAll("(?m)^ +", ""));

      assertThat(result.samples()).as(text).endsWith(expected.toArray(Sample[]::new));
      assertThat(result.getOnlyReadSummary().skippedRowCount())
          .as(text)
          .isLessThanOrEqualTo(isIndented ? 1 : 2);
    }
  }

  @Test
  void reportsMalformedSampleAtItsStartLine() {
    String unclosedSample =
        createSampleElement("a", createResponseDataElement("two\nlines"))
            .replace("</httpSample>", "");
    String nonNumericElapsedSample =
        createSampleElement("b", createResponseDataElement("ok"))
            .replace("t=\"100\"", "t=\"slow\"");

    CollectedReadResult result =
        CollectedReadResult.readInput(
            DOCUMENT_START
                + unclosedSample
                + nonNumericElapsedSample
                + "stray\n<other/>\n"
                + createSampleElement("c")
                + "<httpSa");

    assertThat(result.getLabels()).containsExactly("c");
    assertThat(result.getMalformedLineNumbers()).containsExactly(3L, 7L, 10L, 11L, 13L);
    assertThat(result.getOnlyReadSummary().lastRowTruncated()).isTrue();
  }

  @Test
  void ignoresSampleElementsInCommentsAndCdata() {
    String embeddedSample = "\n" + createSampleElement("quoted");

    CollectedReadResult result =
        CollectedReadResult.readInput(
            DOCUMENT_START
                + "<!--"
                + embeddedSample
                + "-->\n"
                + createSampleElement(
                    "a", createResponseDataElement("<![CDATA[" + embeddedSample + "]]>"))
                + createSampleElement("b")
                + DOCUMENT_END);

    assertThat(result.getLabels()).containsExactly("a", "b");
    assertThat(result.getOnlyReadSummary().skippedRowCount()).isZero();
  }

  @Test
  void skipsLongBodiesAndTruncatesLongMessages() {
    String text = "&lt;p&gt;é&#x0;&#xffff;\u0001\n".repeat(200_000);
    String assertionElement =
        "<assertionResult><failureMessage>" + text + "</failureMessage></assertionResult>\n";

    CollectedReadResult result =
        CollectedReadResult.readInput(
            DOCUMENT_START
                + createSampleElement("a", assertionElement, createResponseDataElement(text))
                    .replace("true", "false")
                + createSampleElement("b"));

    assertThat(result.getLabels()).containsExactly("a", "b");
    assertThat(result.samples().get(0).error().text()).startsWith("<p>é").hasSizeLessThan(2001);
  }

  @Test
  void readsLegacyAttributeNamesAndUrlEncodedValues() {
    CollectedReadResult result =
        CollectedReadResult.readInput(
            "<testResults>\n<sampleResult timeStamp='1000' time='25' label='Log+in%21' success='false'"
                + " responseCode='500' responseMessage='Oops'/>\n</testResults>");

    assertThat(result.samples())
        .singleElement()
        .returns("Log in!", Sample::label)
        .returns(1025L, Sample::endMs)
        .returns("500/Oops", sample -> sample.error().text());
  }

  @Test
  void rejectsNestingDeeperThan100Levels() {
    String startTag = createSampleElement("deep").replace("/>", ">");

    assertThat(
            CollectedReadResult.readInput(
                    DOCUMENT_START + startTag.repeat(100) + "</httpSample>".repeat(100))
                .samples())
        .hasSize(100);
    assertThatThrownBy(() -> CollectedReadResult.readInput(DOCUMENT_START + startTag.repeat(101)))
        .hasMessageContainingAll("line 103", "100 levels deep");
  }

  @Test
  void rejectsUndecodableBytesOnlyInParsedFields() {
    byte[] invalidBodyBytes =
        (DOCUMENT_START + createSampleElement("a", createResponseDataElement("é")))
            .getBytes(ISO_8859_1);
    byte[] invalidLabelBytes = (DOCUMENT_START + createSampleElement("é")).getBytes(ISO_8859_1);

    assertThat(
            CollectedReadResult.readInput(invalidBodyBytes, CollectedReadResult.DEFAULT_OPTIONS)
                .getLabels())
        .containsExactly("a");
    assertThatThrownBy(
            () ->
                CollectedReadResult.readInput(
                    invalidLabelBytes, CollectedReadResult.DEFAULT_OPTIONS))
        .hasMessageContainingAll("line 3", "--encoding");
  }
}
