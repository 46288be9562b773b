package jtlanalyze.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import jtlanalyze.chart.Series;
import jtlanalyze.output.JunitReportRenderer.TestCase;
import jtlanalyze.output.JunitReportRenderer.TestStatus;
import jtlanalyze.output.JunitReportRenderer.TestSuite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataOutputTest {
  @Test
  void preservesCiCommandsAsJsonValues() throws IOException {
    // The repetitions make a command span a boundary of the generator's buffer.
    String value = "##vso[a.b] #\u200b#[c] ###".repeat(5000);

    String text =
        renderText(JsonOutput.renderLine(json -> json.writeStringField("##[key]", value)));

    assertThat(text).doesNotContain("##", "#\u200b#");
    assertThat(new ObjectMapper().readTree(text).get("##[key]").asText()).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({"10000, 9", "10001, 5"})
  void omitsIndentationOfVeryManyObjects(int objectCount, int expectedLineCount)
      throws IOException {
    String text =
        renderText(
            JsonOutput.renderIndented(
                json -> {
                  json.writeObjectFieldStart("a");
                  JsonOutput.writeRepeatedFields(
                      json,
                      objectCount,
                      unused -> {
                        json.writeNumberField("b", 1);
                        JsonOutput.writeObject(json, "c", nested -> json.writeNumberField("d", 2));
                      });
                  json.writeEndObject();
                  json.writeNumberField("e", 3);
                }));

    assertThat(text).hasLineCount(expectedLineCount).endsWith("\n  },\n  \"e\": 3\n}\n");
    assertThat(new ObjectMapper().readTree(text))
        .hasToString("{\"a\":{\"b\":1,\"c\":{\"d\":2}},\"e\":3}");
  }

  @Test
  void quotesOrEscapesCiCommandsInCsv() throws IOException {
    List<String> labels =
        List.of("a::b", "::error::\"x\"", " ::error::x", "a\n::error::x", "a ##vso[b.c]");

    String text =
        renderText(
            CsvOutput.renderCsv(
                List.of("label", "count"),
                csv -> labels.forEach(label -> csv.writeRow(CsvOutput.escapeText(label), "1"))));

    assertThat(text.lines())
        .containsExactly(
            "label,count",
            "a::b,1",
            "\"::error::\"\"x\"\"\",1",
            "\" ::error::x\",1",
            "\"a",
            "\\::error::x\",1",
            "a ##vso\\[b.c],1");
  }

  @Test
  void writesSeriesRowsWithQuotedNamesAndWithoutMissingPoints() {
    double[] x = {1_700_000_000_123.0, 2, 3.5};
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ChartFileWriter.writeSeriesCsv(
        "chart",
        List.of(
            Series.of("a,\"b\"", 0, x, new double[] {-0.0500004, Double.NaN, 9.9999999}),
            Series.of("::c", 0, x, new double[] {Double.NaN, -1e-9, Double.POSITIVE_INFINITY}),
            Series.of("", 0, new double[] {1}, new double[] {1e15})),
        (path, content) -> assertThatNoException().isThrownBy(() -> content.writeTo(bytes)));

    assertThat(bytes.toString(UTF_8).lines())
        .containsExactly(
            "series,x,y",
            "\"a,\"\"b\"\"\",1700000000123,-0.05",
            "\"a,\"\"b\"\"\",3.5,10",
            "\"::c\",2,0",
            "\"::c\",3.5,",
            ",1,1000000000000000");
  }

  @Test
  void writesUniqueJunitNamesWithoutPackageSeparator() throws IOException {
    List<TestCase> testCases = List.of(new TestCase("rule", TestStatus.PASSED, ""));

    String xml =
        renderText(
            JunitReportRenderer.renderReport(
                List.of(new TestSuite("a.b.jtl", testCases), new TestSuite("a_b.jtl", testCases))));

    assertThat(xml)
        .containsSubsequence(
            "<testsuite name=\"a.b.jtl\"",
            "name=\"rule\" classname=\"a_b_jtl\"",
            "name=\"rule #2\" classname=\"a_b_jtl\"");
  }

  private static String renderText(TextContent content) throws IOException {
    StringWriter out = new StringWriter();
    content.writeTo(out);
    return out.toString();
  }
}
