package jtlanalyze.store;

import static jtlanalyze.model.SampleRole.CSV_ROW;
import static jtlanalyze.model.SampleRole.TRANSACTION;
import static jtlanalyze.store.RowFixtures.START_MS;
import static jtlanalyze.store.RowFixtures.assertRowCounts;
import static jtlanalyze.store.RowFixtures.createRow;
import static jtlanalyze.store.RowFixtures.repeatRows;

import java.util.List;
import java.util.Map;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleRole;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TruncationClassificationTest {
  private static final SampleRole NO_METADATA = SampleRole.CSV_ROW_WITHOUT_METADATA;
  private static final String THREAD_NAME = "Users 1-1";

  @ParameterizedTest
  @EnumSource(names = {"CSV_ROW_WITHOUT_METADATA", "REQUEST_WITHOUT_METADATA"})
  void recognizesOnlyLastRowOfThread(SampleRole role) {
    List<Sample> rows = createRun(0, THREAD_NAME);
    rows.add(6, createRow(25_000, 100, "Buy", THREAD_NAME, role, false));
    rows.add(createRow(100_000, 500, "Buy", THREAD_NAME, role, false));
    rows.add(createRow(100_400, 100, "Pay", THREAD_NAME, CSV_ROW, false));
    rows.add(createRow(200_000, 100, "Pay", "Users 1-2"));

    assertRowCounts(
        rows,
        Map.of(
            "TRANSACTION",
            10,
            "REQUEST",
            11,
            "REQUEST failed",
            2,
            "TRUNCATED_TRANSACTION failed",
            1));
  }

  @Test
  void recognizesEndOfEachAppendedRun() {
    List<Sample> rows =
        repeatRows(
            2,
            i -> {
              List<Sample> run = createRun(i * 3_600_000L, THREAD_NAME);
              run.add(createRow(i * 3_600_000L + 90_100, 0, "Buy", THREAD_NAME, NO_METADATA, true));
              return run;
            });

    assertRowCounts(rows, Map.of("TRANSACTION", 20, "REQUEST", 20, "TRUNCATED_TRANSACTION", 2));
  }

  @Test
  void usesEndOfRunIfThreadsAreNotNamed() {
    List<Sample> rows = createRun(0, "");
    rows.add(18, createRow(81_000, 100, "Buy", "", NO_METADATA, false));
    rows.add(19, createRow(89_000, 100, "Buy", "", NO_METADATA, false));

    assertRowCounts(
        rows,
        Map.of(
            "TRANSACTION",
            10,
            "REQUEST",
            10,
            "REQUEST failed",
            1,
            "TRUNCATED_TRANSACTION failed",
            1));
  }

  @Test
  void countsOnlyRequestOfThreadWithinTransactionOfSameLabel() {
    List<Sample> rows =
        repeatRows(
            10,
            i ->
                List.of(
                    createRow(i * 500L, 30, "Login", "Users 1-" + i, NO_METADATA, i % 2 == 0),
                    createRow(i * 500L, 30, "Login", "Users 1-" + i, TRANSACTION, i % 2 == 0)));

    assertRowCounts(
        rows, Map.of("REQUEST", 5, "REQUEST failed", 5, "TRANSACTION", 5, "TRANSACTION failed", 5));
  }

  @Test
  void recognizesRowWithoutTimestampOnlyIfNoSamplerExecuted() {
    List<Sample> rows = createRun(0, THREAD_NAME);
    rows.add(createRow(-START_MS, 0, "Buy", THREAD_NAME, NO_METADATA, true));
    rows.add(createRow(-START_MS, 0, "Buy", THREAD_NAME, NO_METADATA, false));

    assertRowCounts(
        rows,
        Map.of("TRANSACTION", 10, "REQUEST", 10, "REQUEST failed", 1, "TRUNCATED_TRANSACTION", 1));
  }

  /** Creates ten transactions, 10 s apart, with one request each. */
  private static List<Sample> createRun(long offsetMs, String threadName) {
    return repeatRows(
        10,
        i ->
            List.of(
                createRow(offsetMs + i * 10_000L, 100, "Buy", threadName, TRANSACTION, true),
                createRow(offsetMs + i * 10_000L, 100, "Pay", threadName)));
  }
}
