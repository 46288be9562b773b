package jtlanalyze.input.jmeter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleRole;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Property-based tests of the reader on files generated from a random seed. */
class ReaderPropertyTest {
  private static final List<String> LINE_SEPARATORS = List.of("\n", "\r\n", "\r");
  private static final List<String> FAILURE_MESSAGES =
      List.of(
          "",
          "",
          "",
          "plain",
          "a, \"quoted\" word",
          "two\nlines",
          "商品\n\nĐăng nhập,",
          "ends with a quote\"");

  /** Messages with a line that parses as a row or a header if a block starts at that line. */
  private static final List<String> MESSAGES_WITH_EMBEDDED_ROWS =
      List.of(
          "got:\n" + CsvFixtures.createRow(0, 1, "not a row") + "instead",
          "got:\n" + HEADER + "instead");

  @Property(seed = "1", tries = 150)
  void readsSameRowsForAnyBlockSize(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> messages = new ArrayList<>();
    String text = HEADER;
    for (int i = random.nextInt(60); i >= 0; i--) {
      String message =
          selectRandomElement(
              random.nextInt(5) == 0 ? MESSAGES_WITH_EMBEDDED_ROWS : FAILURE_MESSAGES, random);
      messages.add(message);
      text += CsvFixtures.createRow(i, i, "row " + i, message);
    }
    byte[] bytes = randomizeLineSeparators(text, random).getBytes(UTF_8);

    CollectedReadResult result =
        CollectedReadResult.readInput(bytes, CollectedReadResult.DEFAULT_OPTIONS);

    assertThat(
            result.samples().stream()
                .map(sample -> sample.error() == null ? "" : sample.error().text()))
        .containsExactlyElementsOf(messages);
    assertThat(result.getOnlyReadSummary().skippedRowCount()).isZero();
    assertSameResultForAnyBlockSize(result, bytes, random);
  }

  @Property(seed = "2", tries = 200)
  void retainsValidCsvRowsAroundCorruptRowsForAnyBlockSize(@ForAll long seed) {
    Random random = new Random(seed);
    String lineSeparator = selectRandomElement(LINE_SEPARATORS, random);
    ByteArrayOutputStream fileContent = new ByteArrayOutputStream();
    fileContent.writeBytes(HEADER.replace("\n", lineSeparator).getBytes(UTF_8));
    List<String> validLabels = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      String row =
          CsvFixtures.createRow(i, i, "row " + i, selectRandomElement(FAILURE_MESSAGES, random))
              .strip();
      row = row.replace("\n", lineSeparator);
      if (random.nextInt(8) == 0) {
        fileContent.writeBytes(
            corruptText(row, List.of("\"", ",", "\n", "\0\0\0", "x", "\"\"", " "), random));
      } else {
        fileContent.writeBytes(row.getBytes(UTF_8));
        validLabels.add("row " + i);
      }
      fileContent.writeBytes(lineSeparator.getBytes(UTF_8));
    }

    CollectedReadResult result =
        CollectedReadResult.readInput(
            fileContent.toByteArray(), CollectedReadResult.DEFAULT_OPTIONS);

    assertThat(result.getLabels()).containsSubsequence(validLabels).hasSizeLessThanOrEqualTo(60);
    assertThat(result.getLabels().size() == 60 || result.getOnlyReadSummary().skippedRowCount() > 0)
        .isTrue();
    assertSameResultForAnyBlockSize(result, fileContent.toByteArray(), random);
  }

  @Property(seed = "3", tries = 500)
  void retainsValidXmlSamplesAroundCorruptSamples(@ForAll long seed) {
    Random random = new Random(seed);
    ByteArrayOutputStream fileContent = new ByteArrayOutputStream();
    fileContent.writeBytes(
        (XmlFixtures.DOCUMENT_START
                + XmlFixtures.createSampleElement(
                    "first", XmlFixtures.createResponseDataElement("ok")))
            .getBytes(UTF_8));
    List<String> validLabels = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      String sample = createRandomXmlSample("row " + i, random);
      if (random.nextInt(6) == 0) {
        fileContent.writeBytes(
            corruptText(sample, List.of("\"", "<", ">", "&", "\n", "\0\0", "x", "/"), random));
        fileContent.writeBytes(
            selectRandomElement(List.of("", "\n", XmlFixtures.DOCUMENT_START), random)
                .getBytes(UTF_8));
        fileContent.writeBytes("\n".getBytes(UTF_8));
      } else {
        fileContent.writeBytes(sample.getBytes(UTF_8));
        validLabels.add("row " + i);
      }
    }

    CollectedReadResult result =
        CollectedReadResult.readInput(
            fileContent.toByteArray(), CollectedReadResult.DEFAULT_OPTIONS);

    assertThat(
            result.samples().stream()
                .filter(sample -> sample.role() == SampleRole.REQUEST)
                .map(Sample::label))
        .containsSubsequence(validLabels);
  }

  @Property(seed = "4", tries = 500)
  void returnsSamplesOrUserErrorForRandomCorruption(@ForAll long seed, @ForAll boolean isXml) {
    Random random = new Random(seed);
    String text =
        isXml
            ? XmlFixtures.DOCUMENT_START
                + CsvFixtures.createRows(10, i -> createRandomXmlSample("商品", random))
                + XmlFixtures.DOCUMENT_END
            : HEADER
                + CsvFixtures.createRows(
                    10,
                    i ->
                        CsvFixtures.createRow(
                            i, i, "商品", selectRandomElement(FAILURE_MESSAGES, random)));
    byte[] bytes = text.getBytes(UTF_8);
    for (int i = random.nextInt(30); i >= 0; i--) {
      bytes[random.nextInt(bytes.length)] =
          random.nextBoolean() ? (byte) random.nextInt() : bytes[random.nextInt(bytes.length)];
    }
    try {
      CollectedReadResult result =
          CollectedReadResult.readInput(
              bytes,
              CollectedReadResult.DEFAULT_OPTIONS.withParallelism(2, 1 + random.nextInt(500)));
      assertThat(result.getOnlyReadSummary().rowCount()).isEqualTo(result.samples().size());
    } catch (UserException e) {
      assertThat(e.getMessage()).startsWith("test").hasLineCount(1);
    }
  }

  private static void assertSameResultForAnyBlockSize(
      CollectedReadResult expected, byte[] bytes, Random random) {
    for (int threadCount : new int[] {1, 2, 7}) {
      int blockSizeBytes = 1 + random.nextInt(random.nextBoolean() ? 40 : 2000);
      assertThat(
              CollectedReadResult.readInput(
                  bytes,
                  CollectedReadResult.DEFAULT_OPTIONS.withParallelism(threadCount, blockSizeBytes)))
          .as("%d threads, blocks of %d bytes", threadCount, blockSizeBytes)
          .isEqualTo(expected);
    }
  }

  private static String createRandomXmlSample(String label, Random random) {
    return switch (random.nextInt(3)) {
      case 0 -> XmlFixtures.createSampleElement(label);
      case 1 ->
          XmlFixtures.createSampleElement(
              label, XmlFixtures.createResponseDataElement("&lt;p&gt;商品&#x0;\nnext line"));
      default ->
          XmlFixtures.createSampleElement(
              label,
              XmlFixtures.createSampleElement("a", XmlFixtures.createResponseDataElement("ok")),
              XmlFixtures.createSampleElement("b"));
    };
  }

  /** Truncates {@code text}, deletes a substring or inserts one of {@code insertions}. */
  private static byte[] corruptText(String text, List<String> insertions, Random random) {
    int offset = random.nextInt(1, text.length());
    String suffix =
        switch (random.nextInt(3)) {
          case 0 -> "";
          case 1 -> text.substring(random.nextInt(offset, text.length()));
          default -> selectRandomElement(insertions, random) + text.substring(offset);
        };
    return (text.substring(0, offset) + suffix).getBytes(UTF_8);
  }

  /** Uses one line separator throughout, or mixes LF and CRLF. May omit the final separator. */
  private static String randomizeLineSeparators(String text, Random random) {
    List<String> separators =
        random.nextBoolean()
            ? List.of(selectRandomElement(LINE_SEPARATORS, random))
            : LINE_SEPARATORS.subList(0, 2);
    return Pattern.compile("\n")
        .matcher(random.nextBoolean() ? text : text.strip())
        .replaceAll(unused -> selectRandomElement(separators, random));
  }

  private static String selectRandomElement(List<String> elements, Random random) {
    return elements.get(random.nextInt(elements.size()));
  }
}
