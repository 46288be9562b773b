package jtlanalyze.input.jmeter;

import static jtlanalyze.input.jmeter.CollectedReadResult.readInput;
import static jtlanalyze.input.jmeter.CollectedReadResult.readWithEachBlockSize;
import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static jtlanalyze.input.jmeter.CsvFixtures.START_MS;
import static jtlanalyze.input.jmeter.CsvFixtures.createRow;
import static jtlanalyze.input.jmeter.CsvFixtures.createRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.ReadContext;
import jtlanalyze.model.ReadSummary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Verifies that rows lost from a CSV file are counted, and that valid rows are not. */
class CsvDataLossTest {
  private static final String ROW = createRow(0, 100, "Home");

  @ParameterizedTest
  @CsvSource({"0, 0, 10", "15, 0, 10", "30, 0, 10", "15, 5, 11", "15, 25, 11", "15, 70, 11"})
  void countsRowsOverwrittenByNuls(int rowIndex, int offsetInRow, int expectedLostRowCount) {
    int offset = rowIndex * ROW.length() + offsetInRow;
    String rows = overwriteWithNuls(ROW.repeat(40), offset, 10 * ROW.length());

    CollectedReadResult result = readWithEachBlockSize(HEADER + rows);

    assertThat(result.samples()).hasSize(40 - expectedLostRowCount);
    assertThat(result.getSkippedRowCount()).isEqualTo(expectedLostRowCount);
    assertThat(result.getOnlyReadSummary().malformedRows())
        .containsExactly(new ReadSummary.MalformedRow(rowIndex + 2, ReadContext.NUL_RANGE_REASON));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void countsNulsAtStartOfFile(boolean hasHeader) {
    String csv = "\0".repeat(10 * ROW.length()) + (hasHeader ? HEADER : "") + ROW.repeat(20);

    CollectedReadResult result = readWithEachBlockSize(csv);

    assertThat(result.samples()).hasSize(20);
    assertThat(result.getSkippedRowCount()).isEqualTo(10);
  }

  @Test
  void rejectsFileOfNulsAsDataLoss() {
    assertThatThrownBy(() -> readInput("\0".repeat(100_000) + ROW))
        .isExactlyInstanceOf(UserException.class);
  }

  @Test
  void readsMessageThatQuotesBinaryResponse() {
    CollectedReadResult result =
        readInput(HEADER + createRow(0, 1, "a", "got \0\0\0\1 instead") + ROW);

    assertThat(result.getLabels()).containsExactly("a", "Home");
  }

  @Property(seed = "1", tries = 200)
  void reportsEveryNulRangeThatOverwritesRow(@ForAll long seed) {
    Random random = new Random(seed);
    String rows = createRows(20, i -> createRow(i, i, "a", i % 3 == 0 ? "one, two\nthree" : ""));
    int offset = random.nextInt(rows.length());
    int length = 1 + random.nextInt(Math.min(500, rows.length() - offset));

    CollectedReadResult result =
        readWithEachBlockSize(HEADER + overwriteWithNuls(rows, offset, length));

    int lostRowCount = 20 - result.samples().size();
    assertThat(result.getSkippedRowCount())
        .isGreaterThanOrEqualTo(Math.max(Math.min(1, lostRowCount), lostRowCount - 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 5, 6, 8, 13})
  void readsRowsBetweenUnmatchedQuotes(int columnIndex) {
    String fieldRegex = "^((?:[^,]*,){" + columnIndex + "})([^,]*)";
    String csv =
        HEADER
            + ROW.replaceFirst(fieldRegex, "$1\"$2")
            + createRow(0, 1, "Pay", "declined").repeat(3)
            + ROW.replaceFirst(fieldRegex, "$1$2\"")
            + ROW;

    CollectedReadResult result = readWithEachBlockSize(csv);

    assertThat(result.getLabels()).containsSequence("Pay", "Pay", "Pay");
    assertThat(result.getMalformedLineNumbers()).startsWith(2L);
    assertThat(result.samples().size() + result.getSkippedRowCount()).isEqualTo(6);
  }

  @ParameterizedTest
  @ValueSource(strings = {"got:\n%s", "got:\n%s%<sinstead", "%s%<s"})
  void readsMessageThatQuotesRows(String messageFormat) {
    String message = messageFormat.formatted(ROW).strip();

    CollectedReadResult result =
        readWithEachBlockSize(HEADER + createRow(0, 1, "a", message) + ROW);

    assertThat(result.getLabels()).containsExactly("a", "Home");
    assertThat(result.getSkippedRowCount()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {",OK,|,\"OK,", "true,,|true,\",", "Home,|\"Ho\"me,"})
  void countsEveryRowWithUnmatchedQuote(String text, String replacement) {
    CollectedReadResult result =
        readWithEachBlockSize(HEADER + ROW + ROW.replace(text, replacement).repeat(50));

    assertThat(result.getSkippedRowCount()).isEqualTo(50);
  }

  @Test
  void numbersLinesInLongTextAfterUnclosedQuote() {
    RecordingSink sink = new RecordingSink();

    ReadSummary summary =
        sink.readText(HEADER + START_MS + ",1,\"open\n" + "x\n".repeat(600_000) + ROW);

    assertThat(sink.lineNumbers).containsExactly(600_003L);
    assertThat(summary.skippedRowCount()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "Connect, 12, '', true",
    "Connect, 12, 3, false",
    "Connect, '', '', false",
    "failureMessage, declined, '', false",
    "allThreads, 25, 2, true",
    "allThreads, 25, 20, false",
    "timeStamp, 1730260560000, 17302605600, true",
    "timeStamp, 1730260560000, 1730260560001, false",
    "threadName, Users 1-1, Users 1-, true",
    "threadName, Users 1-10, Users 1-1, false",
    "URL, null, htt, true",
    "URL, null, http://shop.example/, false",
    "tenant, acme, '', true"
  })
  void detectsTruncatedLastField(
      String column, String earlierValue, String lastValue, boolean isTruncated) {
    String csv =
        "elapsed,label,grpThreads,"
            + column
            + "\n"
            + ("10,a,20," + earlierValue + "\n").repeat(3)
            + "10,a,20,"
            + lastValue;

    CollectedReadResult result = readWithEachBlockSize(csv);

    assertThat(result.samples()).hasSize(isTruncated ? 3 : 4);
    assertThat(result.getOnlyReadSummary().lastRowTruncated()).isEqualTo(isTruncated);
    assertThat(readInput(csv + "\n").getOnlyReadSummary().lastRowTruncated()).isFalse();
  }

  private static String overwriteWithNuls(String text, int offset, int length) {
    return text.substring(0, offset) + "\0".repeat(length) + text.substring(offset + length);
  }
}
