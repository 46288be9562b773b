package jtlanalyze.input.jmeter.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneOffset;
import java.util.zip.GZIPInputStream;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.csv.ByteBlock;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which blocks take the fast path. {@code XmlBlockPropertyTest} checks its results. */
class RegularBlockParserTest {
  private static final String SAMPLE_START = "<sample t=\"1\" ts=\"1700000000000\" lb=\"a\"";

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void acceptsJmeterRecordingWithBodies(String lineSeparator) throws IOException {
    String text;
    try (InputStream in =
        new GZIPInputStream(getClass().getResourceAsStream("/recorded/forms-xml-bodies.jtl.gz"))) {
      text = new String(in.readAllBytes(), UTF_8).replace("\n", lineSeparator);
    }
    String samples = text.substring(text.indexOf("<httpSample"), text.indexOf("</testResults>"));

    RegularBlock block = requireNonNull(parseBlock(samples));

    assertThat(block.rows.getRowCount()).isEqualTo(samples.split("<(httpS|s)ample ").length - 1);
    assertThat(block.lineCount).isEqualTo(samples.lines().count());
    assertThat(block.charCount).isEqualTo(samples.length());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " lb=\"b\"/>",
        " rc=\"200\" rs=\"404\"/>",
        " rm=\"<\"/>",
        " rm=\"&nbsp;\"/>",
        " s=\"maybe\"/>",
        "><a>]]></a></sample>",
        "><a></b></sample>",
        "><!-- --></sample>",
        ">\n" + SAMPLE_START + "/>\n</sample>",
        "/>text",
        ">"
      })
  void rejectsIrregularSample(String suffix) {
    assertThat(parseBlock(SAMPLE_START + "/>\n")).isNotNull();
    assertThat(parseBlock(SAMPLE_START + suffix + "\n")).isNull();
  }

  private static @Nullable RegularBlock parseBlock(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    ByteBlock block = new ByteBlock();
    block.append(bytes, 0, bytes.length);
    return new RegularBlockParser(
            new XmlProlog("", true, false), ReadOptions.createDefault(ZoneOffset.UTC))
        .parseBlock(block);
  }
}
