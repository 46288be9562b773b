package jtlanalyze.store;

import static jtlanalyze.model.SampleRole.CSV_ROW;
import static jtlanalyze.model.SampleRole.TRANSACTION;
import static jtlanalyze.store.RowFixtures.START_MS;
import static jtlanalyze.store.RowFixtures.assertRowCounts;
import static jtlanalyze.store.RowFixtures.createFilter;
import static jtlanalyze.store.RowFixtures.createRow;
import static jtlanalyze.store.RowFixtures.queryStore;
import static jtlanalyze.store.RowFixtures.repeatRows;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import jtlanalyze.filter.ColumnCondition;
import jtlanalyze.filter.LabelFilter;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.filter.TimeBound;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.ProjectedValues;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.quality.DataQualityAssessment;
import jtlanalyze.quality.DataQualityIssue;
import jtlanalyze.quality.MalformedRowLimit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilteredSamplesTest {
  private static final String THREAD_NAME = "Users 1-1";

  @ParameterizedTest
  @CsvSource({"0s, 0, 2", ", -1, 2", ", 1, 2", ", 0, 0", ", -2, 0"})
  void reportsFailuresWithoutTimestampUnderTimeFilter(
      String fromBound, int runNumber, long expectedCount) {
    List<Sample> rows =
        List.of(
            createRow(0, 10, "Home", THREAD_NAME),
            createRow(-START_MS, 0, "Home", THREAD_NAME),
            createRow(-START_MS, 0, "Home", THREAD_NAME, CSV_ROW, false),
            createRow(-START_MS, 0, "Home", THREAD_NAME, CSV_ROW, false),
            createRow(-START_MS, 0, "Excluded", THREAD_NAME, CSV_ROW, false));
    LabelFilter labelFilter =
        new LabelFilter(List.of(), List.of(Pattern.compile("Home")), List.of(), List.of());
    SampleFilter filter =
        new SampleFilter(
            labelFilter,
            List.of(),
            true,
            fromBound == null ? null : TimeBound.parse(fromBound),
            null,
            runNumber,
            300_000);

    DataQualityAssessment assessment =
        queryStore(filter, rows, samples -> samples.assessDataQuality(new InputSummary(List.of())));

    assertThat(assessment.findBlockingIssues(new MalformedRowLimit(100, 100, true)))
        .isEqualTo(
            expectedCount == 0
                ? List.of()
                : List.of(new DataQualityIssue.UnpositionedFailures(expectedCount)));
  }

  @ParameterizedTest
  @CsvSource({".*, 1", "Buyers, 2"})
  void countsTransactionsInNetTotalOnlyWithoutRequests(String threadGroup, long expectedCount) {
    List<Sample> rows =
        List.of(
            createRow(0, 10, "Home", THREAD_NAME),
            createRow(0, 10, "Buy", "Buyers 2-1", TRANSACTION, true),
            createRow(10, 10, "Buy", "Buyers 2-1", TRANSACTION, true));
    SampleFilter filter =
        createFilter(
            new LabelFilter(
                List.of(), List.of(), List.of(), List.of(Pattern.compile(threadGroup))));
    long[] count = {0};

    queryStore(
        filter,
        rows,
        samples -> {
          samples
              .table()
              .forEachChunk(
                  chunk ->
                      count[0] +=
                          Arrays.stream(
                                  chunk.get(samples.countInNetTotal()), 0, chunk.getRowCount())
                              .sum());
          return samples;
        });

    assertThat(count[0]).isEqualTo(expectedCount);
  }

  @Test
  void filtersUnboundedColumnWithoutStoringIt() {
    List<Sample> rows =
        repeatRows(12_000, i -> List.of(createRowWithValue(i, "URL", "/item/" + i)));
    SampleFilter filter =
        createFilter(
            LabelFilter.NONE,
            new ColumnCondition("URL", false, Pattern.compile("/item/\\d+7")),
            new ColumnCondition("URL", true, Pattern.compile(".*/17")));

    assertRowCounts(filter, rows, Map.of("REQUEST", 1198));
    assertThat(queryStore(filter, rows.subList(0, 30), FilteredSamples::projectedColumns))
        .isEmpty();
  }

  @Test
  void prefersSampleVariableToOriginColumn() {
    List<Sample> rows =
        List.of(createRowWithValue(0, "file", "a.pdf"), createRowWithValue(1, "file", "b.pdf"));

    assertRowCounts(
        createFilter(LabelFilter.NONE, new ColumnCondition("file", false, Pattern.compile("a.*"))),
        rows,
        Map.of("REQUEST", 1));
  }

  @Test
  void retainsGroupingColumnWithManyValues() {
    try (SampleStore store = new SampleStore(SampleFilter.ALL, List.of("tenant"))) {
      store.accept(
          new SampleBatch(
              "a.jtl", 0, repeatRows(200, i -> List.of(createRowWithValue(i, "tenant", "t" + i)))));
      FilteredSamples samples = FilteredSamples.fromStore(store, ZoneOffset.UTC);

      assertThat(samples.findProjectedColumn("tenant").getValues()).hasSize(201).endsWith("t199");
      assertThat(samples.findProjectedColumn("region")).isNull();
    }
  }

  private static Sample createRowWithValue(long offsetMs, String columnName, String value) {
    return createRow(
        offsetMs,
        10,
        "Home",
        THREAD_NAME,
        CSV_ROW,
        true,
        new ProjectedValues(List.of(columnName), new String[] {value}));
  }
}
