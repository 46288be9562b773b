package jtlanalyze.input.csv;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CsvLineParserTest {
  private final CsvLineParser parser = new CsvLineParser(',');

  @Test
  void retainsNulsInQuotedFields() {
    assertThat(parser.parseLine("\"a\0\0b\",\"\"\"c\"\" \0\0d\""))
        .containsExactly("a\0\0b", "\"c\" \0\0d");
  }

  @Test
  void parsesRowsLongerThanItsBuffer() {
    for (int length = 4085; length < 4100; length++) {
      String text = "x".repeat(length);

      assertThat(parser.parseLine("\"" + text + "\"\"\n\", a,"))
          .containsExactly(text + "\"\n", "a", null);
    }
  }
}
