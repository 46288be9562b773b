package jtlanalyze.input.jmeter;

import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static jtlanalyze.input.jmeter.CsvFixtures.createRow;
import static jtlanalyze.input.jmeter.XmlFixtures.DOCUMENT_END;
import static jtlanalyze.input.jmeter.XmlFixtures.DOCUMENT_START;
import static jtlanalyze.input.jmeter.XmlFixtures.createResponseDataElement;
import static jtlanalyze.input.jmeter.XmlFixtures.createSampleElement;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import jtlanalyze.model.ProjectedValues;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.Sample;
import jtlanalyze.model.ThreadIds;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Verifies the line number, thread ID and projected values of each sample. */
class SampleProjectionTest {
  @Property(seed = "1", tries = 60)
  void returnsPositionAndValuesForAnyBlockSize(@ForAll long seed, @ForAll boolean isXml) {
    Random random = new Random(seed);
    StringBuilder text =
        new StringBuilder(
            isXml ? DOCUMENT_START : HEADER.replace("\n", ",\"tenant\",\"region\"\n"));
    List<List<Object>> expected = new ArrayList<>();
    for (int i = 0; i < 50; i++) {
      String tenant = "tenant" + random.nextInt(3);
      String region = "region" + random.nextInt(3);
      String url = "http://shop.example/" + i;
      String message =
          random.nextInt(4) == 0 ? "got:\n" + createRow(0, 1, "quoted") + "instead" : "";
      expected.add(
          List.of(text.toString().lines().count() + 1, ThreadIds.of(2, i), tenant, region, url));
      String row =
          isXml
              ? createSampleElement(
                      "a",
                      createResponseDataElement(message),
                      "<java.net.URL>" + url + "</java.net.URL>")
                  .replace(" by=", " tenant='" + tenant + "' region='" + region + "' by=")
              : createRow(i, i, "a", message)
                  .replaceFirst(
                      "http://shop.example/,0,0,0\n\\z",
                      url + ",0,0,0," + tenant + "," + region + "\n");
      text.append(row.replaceFirst("Users 1-1", "Users 2-" + i));
      text.append(random.nextInt(10) == 0 ? "malformed\n" : "");
    }
    RecordingSink sink = new RecordingSink();

    sink.readText(
        text + (isXml ? DOCUMENT_END : ""),
        CollectedReadResult.DEFAULT_OPTIONS
            .withProjectedColumns(List.of("tenant", "url"))
            .withParallelism(1 + random.nextInt(4), 1 + random.nextInt(1500)));

    assertThat(IntStream.range(0, sink.samples.size()).mapToObj(i -> getComparedValues(sink, i)))
        .containsExactlyElementsOf(expected);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 1000})
  void remapsVariableColumnsAfterEachHeader(int blockBytes) {
    RecordingSink sink = new RecordingSink();

    ReadSummary summary =
        sink.readText(
            "elapsed,label,a,b\n1,x,a1,b1\nelapsed,label,c\n1,x,c2\nelapsed,label,b\n1,x,b3\n",
            CollectedReadResult.DEFAULT_OPTIONS.withParallelism(2, blockBytes));

    assertThat(sink.samples)
        .extracting(sample -> sample.projectedValues().getValue("b"))
        .containsExactly("b1", "", "b3");
    assertThat(summary.columnNames()).containsExactly("elapsed", "label", "a", "b", "c");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void omitsUnrequestedIdentifiersForAnyThreadCount(int threadCount) {
    RecordingSink sink = new RecordingSink();

    sink.readText(
        "elapsed,label,orderId,tenant\n"
            + CsvFixtures.createRows(1000, i -> "1,a," + i + ",acme\n"),
        CollectedReadResult.DEFAULT_OPTIONS.withParallelism(threadCount, 200));

    assertThat(sink.samples)
        .hasSize(1000)
        .allSatisfy(
            sample -> assertThat(sample.projectedValues().values()).containsExactly(null, "acme"));
  }

  @Test
  void projectsColumnWithMoreValuesThanAreCached() {
    int rowCount = 12_000;
    RecordingSink sink = new RecordingSink();

    sink.readText(
        "elapsed,label,URL\n" + CsvFixtures.createRows(rowCount, i -> "1,a,/item/" + i + " \n"),
        CollectedReadResult.DEFAULT_OPTIONS.withProjectedColumns(List.of("URL")));

    assertThat(
            sink.samples.stream().map(sample -> sample.projectedValues().getValue("URL")).toList())
        .isEqualTo(IntStream.range(0, rowCount).mapToObj(i -> "/item/" + i).toList());
  }

  private static List<Object> getComparedValues(RecordingSink sink, int sampleIndex) {
    Sample sample = sink.samples.get(sampleIndex);
    ProjectedValues values = sample.projectedValues();
    return List.of(
        sink.lineNumbers.get(sampleIndex),
        sample.threadId(),
        values.getValue("tenant"),
        values.getValue("region"),
        values.getValue("url"));
  }
}
