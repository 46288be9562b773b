package jtlanalyze.store;

import static jtlanalyze.model.SampleRole.CSV_ROW;
import static jtlanalyze.store.RowFixtures.assertRowCounts;
import static jtlanalyze.store.RowFixtures.countStoredRows;
import static jtlanalyze.store.RowFixtures.createFilter;
import static jtlanalyze.store.RowFixtures.createRow;
import static jtlanalyze.store.RowFixtures.repeatRows;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import jtlanalyze.filter.LabelFilter;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.model.Sample;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubResultClassificationTest {
  private static final String THREAD_NAME = "Users 1-1";

  @ParameterizedTest
  @CsvSource({
    // Start times, end times, and each of them in whole seconds.
    "Users 1-1, 0, 0, 60",
    "Users 1-1, 100, 50, 90",
    "Users 1-1, 877, 877, 1877",
    "Users 1-1, 1877, 877, 1877",
    "'', 0, 0, 60",
    "'', 100, 50, 90"
  })
  void recognizesRowsWithinParent(String thread, int parentMs, int firstMs, int secondMs) {
    List<Sample> rows =
        repeatRows(
            5,
            i ->
                List.of(
                    createRow(i * 7000L + parentMs, 100, "Home", thread),
                    createRow(i * 7000L + firstMs, 50, "Home-0", thread),
                    createRow(i * 7000L + secondMs, 30, "Home-1", thread)));

    assertRowCounts(rows, Map.of("REQUEST", 5, "SUB_RESULT", 10));
  }

  @ParameterizedTest
  @CsvSource({
    "Users 1-2, 10, 20",
    "Buyers 2-1, 10, 20",
    "Users 1-1, 100, 20",
    "Users 1-1, 90, 20",
    "Users 1-1, 0, 200"
  })
  void countsRowsOfOtherThreadOrTimeAsRequests(String thread, int offsetMs, int elapsedMs) {
    List<Sample> rows =
        repeatRows(
            5,
            i ->
                List.of(
                    createRow(i * 1000L, 100, "Step", THREAD_NAME, CSV_ROW, false),
                    createRow(i * 1000L + offsetMs, elapsedMs, "Step-0", thread, CSV_ROW, false)));

    assertRowCounts(rows, Map.of("REQUEST failed", 10));
  }

  @ParameterizedTest
  @CsvSource({
    "Users 1-1, 0, 10, SUB_RESULT",
    "Users 1-1, 100, 50, SUB_RESULT",
    "'', 0, 10, REQUEST",
    "Users 1-1, 877, 877, REQUEST"
  })
  void excludesFailureWithinSuccessfulParentOnlyOnExactEvidence(
      String thread, int parentMs, int childMs, String expectedKind) {
    List<Sample> rows =
        List.of(
            createRow(parentMs, 100, "Home", thread),
            createRow(childMs, 20, "Home-0", thread, CSV_ROW, false));

    assertRowCounts(rows, Map.of("REQUEST", 1, expectedKind + " failed", 1));
  }

  @Test
  void countsFailedRequestImmediatelyBeforeSlowerOne() {
    // If the timestamps were end times, Step-0 would lie within Step.
    List<Sample> rows =
        repeatRows(
            5,
            i ->
                List.of(
                    createRow(i * 1000L, 20, "Step-0", THREAD_NAME, CSV_ROW, false),
                    createRow(i * 1000L + 20, 100, "Step", THREAD_NAME)));

    assertRowCounts(rows, Map.of("REQUEST", 5, "REQUEST failed", 5));
  }

  @Test
  void recognizesNestedSubResultsWithoutThreadOfParent() {
    List<Sample> rows =
        List.of(
            createRow(0, 43, "Page", THREAD_NAME),
            createRow(0, 12, "Page-0", THREAD_NAME),
            createRow(15, 26, "Page-1", THREAD_NAME),
            createRow(15, 13, "Page-0", ""),
            createRow(28, 13, "Page-1", "ResDownload-Thread-5", CSV_ROW, false));

    assertRowCounts(rows, Map.of("REQUEST", 1, "SUB_RESULT", 3, "SUB_RESULT failed", 1));
  }

  @ParameterizedTest
  @CsvSource({"5, 100, 95", "6, 194, 0"})
  void countsWholeLabelAsRequestsIfOverFivePercentLackParent(
      int orphanCount, int expectedRequests, int expectedSubResults) {
    List<Sample> rows =
        repeatRows(
            100,
            i ->
                List.of(
                    createRow(i * 1000L, 100, "Home", THREAD_NAME),
                    createRow(i * 1000L, 50, "Home-0", THREAD_NAME)));
    for (int i = 0; i < orphanCount; i++) {
      rows.remove(i);
    }

    assertRowCounts(
        rows,
        expectedSubResults == 0
            ? Map.of("REQUEST", expectedRequests)
            : Map.of("REQUEST", expectedRequests, "SUB_RESULT", expectedSubResults));
  }

  @Test
  void usesParentThatFilterExcludes() {
    SampleFilter filter =
        createFilter(
            new LabelFilter(List.of(), List.of(), List.of(Pattern.compile("Home")), List.of()));
    List<Sample> rows =
        List.of(
            createRow(0, 100, "Home", "", CSV_ROW, false),
            createRow(0, 50, "Home-0", "", CSV_ROW, false));

    assertRowCounts(filter, rows, Map.of("SUB_RESULT failed", 1));
  }

  @Property(seed = "1", tries = 5)
  void classifiesRowsInAnyOrder(@ForAll long seed) {
    Random random = new Random(seed);
    List<Sample> rows =
        repeatRows(
            600,
            i -> {
              String thread = "Users 1-" + i % 20;
              long startMs = i / 20 * 1000L + random.nextInt(300);
              int firstMs = random.nextInt(2, 200);
              return List.of(
                  createRow(startMs, firstMs + 100, "Home", thread),
                  createRow(startMs, firstMs, "Home-0", thread),
                  createRow(startMs + firstMs, 100, "Home-1", thread),
                  createRow(startMs + firstMs + 100, 50, "Home-2", thread, CSV_ROW, false));
            });
    Map<String, Integer> expectedCounts =
        Map.of("REQUEST", 600, "SUB_RESULT", 1200, "REQUEST failed", 600);

    Collections.shuffle(rows, random);
    assertThat(countStoredRows(SampleFilter.ALL, rows)).isEqualTo(expectedCounts);
    rows.sort(Comparator.comparingLong(Sample::endMs));
    assertRowCounts(rows, expectedCounts);
  }
}
