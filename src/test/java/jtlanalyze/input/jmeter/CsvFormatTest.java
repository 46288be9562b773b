package jtlanalyze.input.jmeter;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static jtlanalyze.input.jmeter.CsvFixtures.START_MS;
import static jtlanalyze.input.jmeter.CsvFixtures.createRow;
import static jtlanalyze.input.jmeter.CsvFixtures.createRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import java.nio.charset.Charset;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.model.Sample;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFormatTest {
  private static final String DEFAULT_CSV = HEADER + createRows(30);

  static Stream<Named<String>> createEquivalentCsvVariants() {
    return Stream.of(
        named("semicolons", DEFAULT_CSV.replace(',', ';')),
        named("tabs", DEFAULT_CSV.replace(',', '\t')),
        named("bars", DEFAULT_CSV.replace(',', '|')),
        named("a title", "Nightly run, elapsed 3 min\n\n" + DEFAULT_CSV),
        named("a separator hint", "sep=;\n" + DEFAULT_CSV.replace(',', ';')),
        named("blank rows", DEFAULT_CSV.replace("\n", "\n,,,\n\n")),
        named(
            "uppercase", HEADER.toUpperCase(Locale.ROOT) + createRows(30).replace("true", "TRUE")),
        named("all fields quoted", DEFAULT_CSV.replaceAll("[^,\n]+", "\"$0\"")),
        named("padding", DEFAULT_CSV.replace(",", " , ")),
        named("decimals", HEADER + createRows(30).replaceAll(",(\\d+)(?=,)", ",$1.0")),
        named("columns swapped", DEFAULT_CSV.replaceAll("(?m)^(\\w+),(\\w+)", "$2,$1")),
        named("a byte-order mark", "\uFEFF" + DEFAULT_CSV),
        named("no header", createRows(30)),
        named(
            "variables that are named like columns",
            HEADER.replace("\n", ",\"sampleCount\",\"hostname\"\n")
                + createRows(30).replace("\n", ",7,db1\n")));
  }

  @ParameterizedTest
  @MethodSource("createEquivalentCsvVariants")
  void readsSameSamplesFromEachVariant(String csv) {
    CollectedReadResult result = CollectedReadResult.readInput(csv);

    assertThat(result.samples())
        .hasSize(30)
        .isEqualTo(CollectedReadResult.readInput(DEFAULT_CSV).samples());
    assertThat(result.getOnlyReadSummary().skippedRowCount()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "'512,40', 0",
    "'512,3,5,40', 5",
    "',512,3,5,40,0', 5",
    "',512,64,3,5,40,0,2', 5",
    "',512,64,3,5,null,40,0,2', 5"
  })
  void readsHeaderlessColumnsOfEachJmeterVersion(String trailingFields, int expectedThreadCount) {
    CollectedReadResult result =
        CollectedReadResult.readInput(
            (START_MS + ",100,Home,200,OK,Users 1-1,text,true," + trailingFields + "\n").repeat(5));

    assertThat(result.getOnlyReadSummary().warnings()).isEmpty();
    assertThat(result.samples())
        .hasSize(5)
        .allMatch(
            sample ->
                sample.receivedBytes() == 512
                    && sample.latencyMs() == 40
                    && sample.totalThreadCount() == expectedThreadCount);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1730260560250",
        "1730260560.25",
        "1730260560250000",
        "2024/10/30 03:56:00.250",
        "2024-10-30T04:56:00.250+01:00",
        "30.10.2024 03:56:00.250",
        "10/30/24 3:56:00.250 AM"
      })
  void parsesEachTimestampFormatToSameInstant(String timestamp) {
    assertThat(CollectedReadResult.readInput("timeStamp,elapsed\n" + timestamp + ",10\n").samples())
        .extracting(Sample::endMs)
        .containsExactly(START_MS + 260);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-5", "560250", "1260560250", "1731730260560250", "9999999999999"})
  void treatsOutOfRangeTimestampAsMissing(String timestamp) {
    CollectedReadResult result =
        CollectedReadResult.readInput(
            DEFAULT_CSV + createRow(0, 7, "odd").replace("" + START_MS, timestamp));

    assertThat(result.samples()).hasSize(31).last().returns(Sample.NO_TIMESTAMP, Sample::endMs);
  }

  @Test
  void rejectsAmbiguousNumber() {
    assertThatThrownBy(() -> CollectedReadResult.readInput("elapsed;label\n12;a\n1.234;b\n"))
        .hasMessageContainingAll("line 3", "\"1.234\"", "1234");
  }

  @ParameterizedTest
  @ValueSource(strings = {"GBK", "UTF-16LE"})
  void skipsOnlyRowWithTruncatedMultibyteCharacter(String charsetName) {
    Charset encoding = Charset.forName(charsetName);
    byte[] bytes = (HEADER + createRow(0, 1, "商品") + START_MS + ",1,商").getBytes(encoding);
    ReadOptions options =
        new ReadOptions(
            List.of(), null, false, ZoneOffset.UTC, encoding, 1, 1024, List.of(), false, false);

    CollectedReadResult result =
        CollectedReadResult.readInput(Arrays.copyOf(bytes, bytes.length - 1), options);

    assertThat(result.getLabels()).containsExactly("商品");
    assertThat(result.getMalformedLineNumbers()).containsExactly(3L);
  }

  @Test
  void rejectsWrongEncodingWithLineNumber() {
    ReadOptions options =
        new ReadOptions(
            List.of(), null, false, ZoneOffset.UTC, US_ASCII, 1, 1024, List.of(), false, false);

    assertThatThrownBy(
            () ->
                CollectedReadResult.readInput(
                    (DEFAULT_CSV + createRow(0, 1, "Café")).getBytes(UTF_8), options))
        .hasMessageContainingAll("line 32", "--encoding");
  }

  @Test
  void reportsMalformedRowByPhysicalLineNumber() {
    CollectedReadResult result =
        CollectedReadResult.readInput(
            HEADER + createRow(0, 1, "a", "three\nshort\nlines") + "truncated,\n" + createRows(3));

    assertThat(result.getMalformedLineNumbers()).containsExactly(5L);
  }

  @Test
  void retainsRowsBetweenTwoUnmatchedQuotes() {
    String rowWithOpeningQuote = START_MS + ",\"\n";
    String rowWithClosingQuote = createRow(0, 1, "b").replace(",1,b", ",1\",b");

    CollectedReadResult result =
        CollectedReadResult.readInput(
            HEADER + rowWithOpeningQuote + createRows(3) + rowWithClosingQuote);

    assertThat(result.getLabels()).containsExactly("Home", "Home", "Home");
    assertThat(result.getMalformedLineNumbers()).containsExactly(2L, 6L);
  }

  @Test
  void treatsRowOver16MibAsMalformed() {
    String csv = DEFAULT_CSV + createRow(0, 1, "long", "x".repeat(17 << 20)) + createRows(5);

    CollectedReadResult result =
        CollectedReadResult.readInput(
            csv.getBytes(UTF_8), CollectedReadResult.DEFAULT_OPTIONS.withParallelism(2, 1 << 18));

    assertThat(result.samples()).hasSize(35);
    assertThat(result.getMalformedLineNumbers()).containsExactly(32L);
  }

  @Test
  void skipsOneRowForUnclosedQuoteInLargeFile() {
    String csv = HEADER + START_MS + ",1,\"open\n" + createRow(0, 1, "Home").repeat(200_000);

    CollectedReadResult result =
        CollectedReadResult.readInput(
            csv.getBytes(UTF_8), CollectedReadResult.DEFAULT_OPTIONS.withParallelism(2, 1 << 18));

    assertThat(result.getOnlyReadSummary().rowCount()).isEqualTo(200_000);
    assertThat(result.getMalformedLineNumbers()).containsExactly(2L);
  }

  @Test
  void omitsUrlFromMessageForMisalignedFields() {
    CollectedReadResult result =
        CollectedReadResult.readInput(
            DEFAULT_CSV + createRow(0, 1, "a").replace("5,5,", "5,").replace("\n", ",0\n"));

    assertThat(result.getOnlyReadSummary().getSkippedRows().formatMessage())
        .contains("a URL")
        .doesNotContain("shop.example");
  }
}
