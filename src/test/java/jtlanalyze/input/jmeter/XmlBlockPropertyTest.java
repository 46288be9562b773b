package jtlanalyze.input.jmeter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.model.ProjectedValues;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.Sample;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compares reading XML in blocks, most of which take the fast path, with reading it as one block,
 * which Woodstox parses.
 */
class XmlBlockPropertyTest {
  private static final List<String> VALUES =
      List.of(
          "",
          " ",
          "plain",
          "商品 Đăng 😀",
          "\u2003",
          "&lt;a b=&quot;c&quot;&gt; &amp; &apos;",
          "a&#xd;&#xa;b&#10;",
          "&#x0;x&#xFFFF;&#233;&#x1F600;",
          "a > b ]] '",
          "null");
  private static final List<String> TEXTS =
      List.of("two\n  lines\n  ", "a&#xd;\nb", "\t\"quoted\"", "a&#xd;\n".repeat(1500));
  private static final List<String> MESSAGES =
      List.of(
          "OK", "OK", "", "Number of samples in transaction : 2, number of failing samples : 0");
  private static final List<String> INSERTIONS =
      List.of(
          "\"",
          "<",
          ">",
          "&",
          "\n",
          "\r",
          "\t",
          " ",
          "\0",
          "\0".repeat(600),
          "x",
          "/",
          "\1",
          "]]>",
          "<!--",
          "-->",
          "<![CDATA[",
          "<?p ",
          "?>",
          "&#x110000;",
          "&#;",
          "&nbsp;",
          " t=\"1\"",
          " rs=\"404\"",
          "<a>",
          "</a>",
          "<a/>",
          "<a.b/>",
          "<httpSamples/>",
          "</httpSample>\n",
          "\uFEFF",
          "\uFFFF",
          "\n<sample ",
          "</testResults>\n",
          XmlFixtures.DOCUMENT_START);

  @Property(seed = "1", tries = 100)
  void readsValidFileLikeWoodstox(@ForAll long seed) {
    Random random = new Random(seed);
    assertSameResultAsSingleBlock(createDocument(random), random);
  }

  @Property(seed = "2", tries = 400)
  void readsCorruptFileLikeWoodstox(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] bytes = createDocument(random);
    for (int i = random.nextInt(5); i >= 0; i--) {
      bytes = corruptBytes(bytes, random);
    }
    assertSameResultAsSingleBlock(bytes, random);
  }

  @Test
  void readsSampleThatExceedsMaximumBlockLength() {
    String body = XmlFixtures.createResponseDataElement("商".repeat(3_000_000));
    String text =
        XmlFixtures.DOCUMENT_START
            + XmlFixtures.createSampleElement("first")
            + XmlFixtures.createSampleElement("large", body)
            + XmlFixtures.createSampleElement("last")
            + XmlFixtures.DOCUMENT_END;

    assertThat(CollectedReadResult.readInput(text).getLabels())
        .containsExactly("first", "large", "last");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void reportsReadErrorWhileWoodstoxContinuesIntoNextBlock(int threadCount) {
    String text =
        XmlFixtures.DOCUMENT_START + "<!--\n" + XmlFixtures.createSampleElement("a").repeat(2000);
    InputStream in =
        new SequenceInputStream(
            new ByteArrayInputStream(text.getBytes(UTF_8)),
            new BrokenInputStream(() -> new IOException("device error")));
    ReadOptions options = CollectedReadResult.DEFAULT_OPTIONS.withParallelism(threadCount, 1000);

    assertThatThrownBy(() -> CollectedReadResult.readInput(in, options))
        .isInstanceOf(UserException.class)
        .hasRootCauseMessage("device error");
  }

  private static void assertSameResultAsSingleBlock(byte[] bytes, Random random) {
    List<String> columns = List.of("URL", "failureMessage", "threadName", "user");
    ReadOptions options =
        selectElement(
            List.of(
                CollectedReadResult.DEFAULT_OPTIONS,
                CollectedReadResult.DEFAULT_OPTIONS.withProjectedColumns(columns),
                CollectedReadResult.DEFAULT_OPTIONS.withVerbatimColumns(columns)),
            random);
    int blockBytes = 1 + random.nextInt(random.nextBoolean() ? 200 : 3000);

    assertThat(readEvents(bytes, options.withParallelism(1 + random.nextInt(3), blockBytes)))
        .isEqualTo(readEvents(bytes, options.withParallelism(1, bytes.length + 1)));
  }

  /** Returns everything that the reader emits, or its error message. */
  private static List<Object> readEvents(byte[] bytes, ReadOptions options) {
    RecordingSink sink = new RecordingSink();
    try {
      ReadSummary summary = sink.readBytes(bytes, options);
      return List.of(
          summary,
          sink.lineNumbers,
          sink.readings,
          sink.samples.stream().map(CollectedReadResult::removePosition).toList(),
          sink.samples.stream().map(XmlBlockPropertyTest::formatProjectedValues).toList());
    } catch (UserException e) {
      return List.of(String.valueOf(e.getMessage()));
    }
  }

  private static String formatProjectedValues(Sample sample) {
    ProjectedValues values = sample.projectedValues();
    return values.columnNames()
        + Arrays.toString(values.values())
        + new String(values.verbatimFields(), UTF_8);
  }

  private static byte[] createDocument(Random random) {
    StringBuilder text = new StringBuilder(XmlFixtures.DOCUMENT_START);
    int maxDepth = random.nextInt(4);
    for (int i = 0; i < 20; i++) {
      appendSample(text, 0, maxDepth, random);
    }
    String document = text.append(XmlFixtures.DOCUMENT_END).toString();
    return (random.nextInt(4) == 0 ? document.replace("\n", "\r\n") : document).getBytes(UTF_8);
  }

  private static void appendSample(StringBuilder text, int depth, int maxDepth, Random random) {
    String name = random.nextBoolean() ? "httpSample" : "sample";
    text.append("  ".repeat(depth) + "<" + name + " t=\"" + random.nextInt(500) + "\"");
    text.append(" ts=\"" + (CsvFixtures.START_MS + random.nextInt(9000)) + "\"");
    appendAttribute(text, "s", String.valueOf(random.nextBoolean()), random);
    appendAttribute(text, "lb", selectElement(VALUES, random), random);
    appendAttribute(text, "rc", selectElement(List.of("200", "200", "500", ""), random), random);
    appendAttribute(text, "rm", selectElement(MESSAGES, random), random);
    appendAttribute(
        text, "tn", selectElement(List.of("Users 1-1", "商 2-7", "", " "), random), random);
    appendAttribute(text, "dt", random.nextBoolean() ? "text" : "", random);
    if (random.nextInt(10) == 0) {
      text.append(
          selectElement(
              List.of(" sc=\"5\" ec=\"2\"", " ", " user=\"" + selectElement(VALUES, random) + "\""),
              random));
    }
    if (depth == maxDepth) {
      text.append("/>\n");
      return;
    }
    text.append(">\n");
    for (int i = random.nextInt(4); i > 0; i--) {
      if (random.nextInt(3) == 0) {
        appendSample(text, depth + 1, maxDepth, random);
      } else {
        text.append("  ".repeat(depth + 1) + createChildElement(random) + "\n");
      }
    }
    text.append("  ".repeat(depth) + "</" + name + ">\n");
  }

  private static void appendAttribute(
      StringBuilder text, String name, String value, Random random) {
    if (random.nextInt(100) > 0) {
      text.append(" " + name + "=\"" + value + "\"");
    }
  }

  private static String createChildElement(Random random) {
    return selectElement(
            List.of(
                "<java.net.URL>%s</java.net.URL>",
                "<responseData class=\"java.lang.String\">%s</responseData>",
                "<assertionResult><name>a</name><failureMessage>%s</failureMessage></assertionResult>",
                "<failureMessage/><java.net.URL/><cookies class=\"a\"/>%s"),
            random)
        .formatted(selectElement(random.nextInt(8) == 0 ? TEXTS : VALUES, random));
  }

  /** Replaces a range of {@code bytes}, which may be empty, with markup or a random byte. */
  private static byte[] corruptBytes(byte[] bytes, Random random) {
    int startOffset = random.nextInt(bytes.length);
    while (startOffset > 0 && bytes[startOffset - 1] != '\n' && bytes.length % 3 == 0) {
      startOffset--;
    }
    int deletedBytes = selectElement(List.of(0, 0, 1, 2, random.nextInt(200)), random);
    int endOffset = Math.min(bytes.length, startOffset + deletedBytes);
    ByteArrayOutputStream result = new ByteArrayOutputStream();
    result.write(bytes, 0, startOffset);
    switch (random.nextInt(5)) {
      case 0 -> result.write(random.nextInt());
      case 1 -> {}
      default -> result.writeBytes(selectElement(INSERTIONS, random).getBytes(UTF_8));
    }
    result.write(bytes, endOffset, bytes.length - endOffset);
    return result.toByteArray();
  }

  private static <T> T selectElement(List<T> elements, Random random) {
    return elements.get(random.nextInt(elements.size()));
  }
}
