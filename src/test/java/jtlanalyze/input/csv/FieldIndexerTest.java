package jtlanalyze.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the fast path with univocity. */
class FieldIndexerTest {
  private static final int COLUMN_COUNT = 4;
  private static final List<String> FRAGMENTS =
      List.of(
          "a",
          "12",
          "商品",
          "Đăng",
          "x".repeat(70),
          " ",
          ",",
          ";",
          "\t",
          "\"",
          "\n",
          "\r\n",
          "\r",
          "\0",
          "\13",
          "\33",
          "!#",
          "\1");
  private static final List<String> WELL_FORMED_VALUES =
      List.of(
          "",
          "200",
          "商品 1",
          "a, b",
          "\"",
          "say \"x\"",
          "a,\nb",
          "\n\n",
          "x;".repeat(99),
          "tab\there");

  @Property(seed = "1", tries = 200)
  void indexesEveryWellFormedRowAsUnivocityDoes(@ForAll long seed) {
    Random random = new Random(seed);
    char delimiter = ",;\t".charAt(random.nextInt(3));
    String lineSeparator = random.nextBoolean() ? "\n" : "\r\n";
    StringBuilder text = new StringBuilder();
    for (int i = COLUMN_COUNT * (1 + random.nextInt(30)); i > 0; i--) {
      String value =
          i % COLUMN_COUNT == 0
              ? "7"
              : WELL_FORMED_VALUES.get(random.nextInt(WELL_FORMED_VALUES.size()));
      // Delimiters after a quoted line terminator could be a joined row, which is not indexed.
      value = i % COLUMN_COUNT == 1 ? value : value.replace("\n", "");
      boolean needsQuotes = value.chars().anyMatch(c -> c == delimiter || c == '"' || c == '\n');
      text.append(needsQuotes || random.nextInt(4) == 0 ? quoteValue(value) : value);
      text.append(i % COLUMN_COUNT == 1 ? '\n' : delimiter);
    }
    String content = text.toString().replace("\n", lineSeparator);
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(delimiter);
    settings.getFormat().setLineSeparator(lineSeparator);
    settings.setNullValue("");
    settings.setEmptyValue("");
    settings.setReadInputOnSeparateThread(false);
    settings.setInputBufferSize(1024);
    List<List<String>> expectedRows =
        new CsvParser(settings).parseAll(new StringReader(content)).stream().map(List::of).toList();

    FieldIndexer indexer = indexRows(content.getBytes(UTF_8), delimiter);

    assertThat(readRows(indexer.getTable())).isEqualTo(expectedRows);
    assertThat(indexer.getConsumedBytes()).isEqualTo(content.getBytes(UTF_8).length);
    assertThat(indexer.getLineCount()).isEqualTo(content.lines().count());
  }

  @Property(seed = "2", tries = 3000)
  void indexesOnlyRowsThatScannerParsesEqually(@ForAll long seed) {
    Random random = new Random(seed);
    char delimiter = ",;\t ".charAt(random.nextInt(4));
    StringBuilder text = new StringBuilder();
    for (int i = 3 * COLUMN_COUNT; i > 0; i--) {
      String value = "";
      for (int count = random.nextInt(4); count > 0; count--) {
        value += FRAGMENTS.get(random.nextInt(random.nextInt(3) == 0 ? FRAGMENTS.size() : 6));
      }
      text.append(random.nextInt(8) == 0 ? " " : "");
      text.append(random.nextBoolean() ? quoteValue(value) : value);
      text.append(i % COLUMN_COUNT == 1 ? FRAGMENTS.get(10 + random.nextInt(3)) : delimiter);
    }
    byte[] bytes = text.toString().getBytes(UTF_8);

    FieldIndexer indexer = indexRows(bytes, delimiter);

    CsvRowScanner scanner = new CsvRowScanner(delimiter);
    scanner.setInput(bytes, 0, bytes.length, 0);
    for (List<String> row : readRows(indexer.getTable())) {
      skipEmptyLines(scanner, bytes, indexer.getConsumedBytes());
      assertThat(scanner.scanNextRow()).isEqualTo(CsvRowScanner.ScanResult.ROW);
      assertThat(scanner.hasNul()).isFalse();
      assertThat(scanner.isBlankFrom(COLUMN_COUNT)).isTrue();
      assertThat(row)
          .as(text.toString())
          .isEqualTo(
              IntStream.range(0, COLUMN_COUNT)
                  .mapToObj(i -> decodeField(scanner.getField(i)))
                  .toList());
    }
    skipEmptyLines(scanner, bytes, indexer.getConsumedBytes());
    assertThat(indexer.getConsumedBytes()).isEqualTo(scanner.getPosition());
    assertThat(indexer.getLineCount()).isEqualTo(scanner.getLineCount());
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void skipsEmptyLinesAndEmptyExtraFields(String lineSeparator) {
    byte[] bytes = "a,b,c,d,,\n\n1,2,3,\"4\",\n".replace("\n", lineSeparator).getBytes(UTF_8);

    FieldIndexer indexer = indexRows(bytes, ',');

    assertThat(readRows(indexer.getTable()))
        .containsExactly(List.of("a", "b", "c", "d"), List.of("1", "2", "3", "4"));
    assertThat(indexer.getTable().lineNumbers).startsWith(1, 3);
    assertThat(indexer.getConsumedBytes()).isEqualTo(bytes.length);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,2,3\n",
        "1,2,3,4,5\n",
        "1,2,\0,4\n",
        "1,\"\0\",3,4\n",
        "1,\"2\"x,3,4\n",
        "1,\"2,3,4\n",
        "1,\"2,3,4\n5,6\",7,8\n",
        "1,2,3,4",
        "1,2,3,4\r"
      })
  void stopsBeforeIrregularOrIncompleteRow(String row) {
    FieldIndexer indexer = indexRows(("a,b,c,d\n" + row).getBytes(UTF_8), ',');

    assertThat(readRows(indexer.getTable())).containsExactly(List.of("a", "b", "c", "d"));
    assertThat(indexer.getConsumedBytes()).isEqualTo(8);
  }

  @Test
  void stopsBeforeFailedRowWithEmptyExtraField() {
    byte[] bytes = "true,,1,,\nfalse,expected 1,200,1,\n".getBytes(UTF_8);
    FieldIndexer indexer = new FieldIndexer();

    indexer.indexRows(new ByteSlice().set(bytes, 0, bytes.length), 0, ',', COLUMN_COUNT, 0);

    assertThat(readRows(indexer.getTable())).containsExactly(List.of("true", "", "1", ""));
  }

  private static void skipEmptyLines(CsvRowScanner scanner, byte[] bytes, int endOffset) {
    while (scanner.getPosition() < endOffset && ByteBlock.isLineEnd(bytes[scanner.getPosition()])) {
      scanner.scanNextRow();
    }
  }

  private static FieldIndexer indexRows(byte[] bytes, char delimiter) {
    FieldIndexer indexer = new FieldIndexer();
    indexer.indexRows(new ByteSlice().set(bytes, 0, bytes.length), 0, delimiter, COLUMN_COUNT, -1);
    return indexer;
  }

  private static List<List<String>> readRows(FieldTable table) {
    List<List<String>> rows = new ArrayList<>();
    for (int i = 0; i < table.getRowCount(); i++) {
      int rowIndex = i;
      rows.add(
          IntStream.range(0, COLUMN_COUNT)
              .mapToObj(column -> decodeField(table.getField(column, rowIndex)))
              .toList());
    }
    return rows;
  }

  private static String decodeField(ByteSlice field) {
    return new String(field.bytes, field.startOffset, field.length(), UTF_8);
  }

  private static String quoteValue(String value) {
    return '"' + value.replace("\"", "\"\"") + '"';
  }
}
