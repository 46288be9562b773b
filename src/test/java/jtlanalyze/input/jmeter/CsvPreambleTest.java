package jtlanalyze.input.jmeter;

import static jtlanalyze.input.jmeter.CollectedReadResult.readInput;
import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static jtlanalyze.input.jmeter.CsvFixtures.createRow;
import static jtlanalyze.input.jmeter.CsvFixtures.createRows;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CsvPreambleTest {
  @Test
  void readsRowsThatPrecedeHeader() {
    CollectedReadResult result =
        readInput("Nightly run\n1730260560,900,Pay\ntimeStamp,elapsed,label\n1730260561,5,Home\n");

    assertThat(result.getLabels()).containsExactly("Pay", "Home");
    assertThat(result.getSkippedRowCount()).isZero();
  }

  @Test
  void reportsTruncatedRowBeforeHeaderAsMalformed() {
    String truncatedRow = createRow(0, 900, "Pay", "timeout").substring(20);

    CollectedReadResult result =
        readInput("Nightly run\n" + truncatedRow + HEADER + createRows(30));

    assertThat(result.getMalformedLineNumbers()).containsExactly(2L);
    assertThat(result.samples()).hasSize(30);
  }

  @Test
  void readsHeaderlessRowsBeforeHeaderWithOtherDelimiter() {
    CollectedReadResult result =
        readInput(createRows(3).replace(',', ';') + HEADER + createRows(30));

    assertThat(result.samples()).hasSize(33);
    assertThat(result.getSkippedRowCount()).isZero();
  }
}
