package jtlanalyze.store;

import static jtlanalyze.model.SampleRole.CSV_ROW;
import static jtlanalyze.store.RowFixtures.assertRowCounts;
import static jtlanalyze.store.RowFixtures.createFilter;
import static jtlanalyze.store.RowFixtures.createRow;
import static jtlanalyze.store.RowFixtures.queryStore;
import static jtlanalyze.store.RowFixtures.repeatRows;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jtlanalyze.filter.ColumnCondition;
import jtlanalyze.filter.LabelFilter;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.model.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkerPrefixDetectorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "jmeter-worker-1-Users 1-4;jmeter-worker-2-Users 1-4 | jmeter-worker-1/Users;jmeter-worker-2/Users",
        "a.us-east-1.net-Users 1-3;b.us-east-1.net-Users 1-3 | a.us-east-1.net/Users;b.us-east-1.net/Users",
        "ip-10-0-1-5-Users 1-1;ip-10-0-2-5-Users 1-1 | ip-10-0-1-5/Users;ip-10-0-2-5/Users",
        "w-Load-Users 1-1;w-2-Load-Users 1-1;w-2-Admins 2-1 | w/Load-Users;w-2/Load-Users;w-2/Admins",
        "eu-large-Users 1-1;us-large-Users 1-1;eu-small-Users 1-1 | eu-large/Users;us-large/Users;eu-small/Users",
        "10.0.0.1-Users 1-1;worker-Users 1-1 | 10.0.0.1/Users;worker/Users",
        "Smoke-Users 1-7;Load-Users 2-7 | a.jtl/Smoke-Users;a.jtl/Load-Users",
        "Smoke test-Users 1-7;Load test-Users 1-7 | a.jtl/Smoke test-Users;a.jtl/Load test-Users"
      })
  void splitsNamesOfConcurrentGroupsWithSameNumber(String threadNames, String expectedOrigins) {
    List<Sample> rows =
        repeatRows(
            5,
            i ->
                Stream.of(threadNames.split(";"))
                    .map(name -> createRow(i * 400L, 100, "Home", name))
                    .toList());

    assertThat(formatOrigins(rows)).containsExactly(expectedOrigins.split(";"));
  }

  @Test
  void detectsWorkersWhoseSamplesAlternateWithoutOverlap() {
    List<Sample> rows =
        repeatRows(20, i -> List.of(createRow(i * 500L, 10, "Home", "w" + i % 2 + "-Users 1-1")));

    assertThat(formatOrigins(rows)).containsExactly("w0/Users", "w1/Users");
  }

  @Test
  void keepsNamesOfConsecutiveGroupsInAppendedRuns() {
    List<Sample> rows =
        repeatRows(
            100,
            i ->
                List.of(
                    createRow(
                        i * 500L, 500, "Home", (i % 20 == 0 ? "Setup" : "Load") + "-Users 1-1")));

    assertThat(formatOrigins(rows)).containsExactly("a.jtl/Setup-Users", "a.jtl/Load-Users");
  }

  @Test
  void separatesSetUpGroupOfSlowWorkerFromMainGroupOfAnother() {
    List<Sample> rows =
        List.of(
            createRow(0, 100, "Init", "w1-Setup-Users 1-1"),
            createRow(0, 900, "Init", "w2-Setup-Users 1-1"),
            createRow(200, 2000, "Home", "w1-Load-Users 1-1"),
            createRow(1000, 100, "Home", "w2-Load-Users 1-1"),
            createRow(5000, 100, "Clean", "w2-tearDown 1-1"));

    assertThat(formatOrigins(rows))
        .containsExactly(
            "w1/Setup-Users", "w2/Setup-Users", "w1/Load-Users", "w2/Load-Users", "w2/tearDown");
  }

  @Test
  void retainsFailuresFromBeforeSecondWorkerStarts() {
    List<Sample> rows =
        repeatRows(
            10,
            i ->
                List.of(
                    createRow(i * 1000L, 100, "Home", "w1-Users 1-1", CSV_ROW, false),
                    createRow(i * 1000L, 100, "Home", "Smoke-Users 2-1")));
    rows.add(createRow(9050, 100, "Home", "w2-Users 1-1"));

    assertRowCounts(
        createFilter(
            new LabelFilter(List.of(), List.of(), List.of(), List.of(Pattern.compile("Users")))),
        rows,
        Map.of("REQUEST", 1, "REQUEST failed", 10));
    assertRowCounts(
        createFilter(
            LabelFilter.NONE, new ColumnCondition("generator", false, Pattern.compile("w1"))),
        rows,
        Map.of("REQUEST failed", 10));
  }

  private static List<String> formatOrigins(List<Sample> rows) {
    return queryStore(
        SampleFilter.ALL,
        rows,
        samples ->
            samples.origins().stream()
                .map(origin -> origin.getGeneratorName() + "/" + origin.threadGroup())
                .toList());
  }
}
