package jtlanalyze.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jtlanalyze.filter.ColumnCondition;
import jtlanalyze.filter.LabelFilter;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.ProjectedValues;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleError;
import jtlanalyze.model.SampleRole;
import jtlanalyze.model.ThreadIds;

/** Builds rows, and filters them from a sample store and from a stream. */
final class RowFixtures {
  static final long START_MS = 1_730_260_560_123L;

  private static final Pattern THREAD_NAME_PATTERN = Pattern.compile("(.*) (\\d+)-(\\d+)");

  private RowFixtures() {}

  /** Creates a successful CSV row. {@code threadName} is as in "Users 1-2", or has no space. */
  static Sample createRow(long offsetMs, int elapsedMs, String label, String threadName) {
    return createRow(offsetMs, elapsedMs, label, threadName, SampleRole.CSV_ROW, true);
  }

  static Sample createRow(
      long offsetMs,
      int elapsedMs,
      String label,
      String threadName,
      SampleRole role,
      boolean isSuccess) {
    return createRow(offsetMs, elapsedMs, label, threadName, role, isSuccess, ProjectedValues.NONE);
  }

  static Sample createRow(
      long offsetMs,
      int elapsedMs,
      String label,
      String threadName,
      SampleRole role,
      boolean isSuccess,
      ProjectedValues values) {
    Matcher matcher = THREAD_NAME_PATTERN.matcher(threadName);
    boolean hasThreadNumbers = matcher.matches();
    return new Sample(
        START_MS + offsetMs + elapsedMs,
        elapsedMs,
        1,
        label,
        role,
        "200",
        isSuccess ? null : new SampleError("500", "500"),
        hasThreadNumbers ? matcher.group(1) : threadName,
        hasThreadNumbers
            ? ThreadIds.of(Integer.parseInt(matcher.group(2)), Integer.parseInt(matcher.group(3)))
            : ThreadIds.UNKNOWN,
        "",
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        values);
  }

  /** Concatenates the rows of {@code iterationCount} iterations. */
  static List<Sample> repeatRows(int iterationCount, IntFunction<List<Sample>> rowFactory) {
    return IntStream.range(0, iterationCount)
        .mapToObj(rowFactory)
        .flatMap(List::stream)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  static SampleFilter createFilter(LabelFilter labelFilter, ColumnCondition... conditions) {
    return new SampleFilter(
        labelFilter,
        List.of(conditions),
        true,
        null,
        null,
        SampleFilter.ALL_RUNS_SEPARATE,
        SampleFilter.DEFAULT_RUN_GAP_MS);
  }

  static <T> T queryStore(
      SampleFilter filter, List<Sample> rows, Function<FilteredSamples, T> query) {
    try (SampleStore store = new SampleStore(filter, List.of())) {
      store.accept(new SampleBatch("a.jtl", 0, rows));
      return query.apply(FilteredSamples.fromStore(store, ZoneOffset.UTC));
    }
  }

  /** Returns the stored row counts by keys such as "REQUEST" and "REQUEST failed". */
  static Map<String, Integer> countStoredRows(SampleFilter filter, List<Sample> rows) {
    return queryStore(
        filter,
        rows,
        samples -> {
          Map<String, Integer> counts = new TreeMap<>();
          samples
              .table()
              .forEachChunk(
                  chunk -> {
                    for (int i = 0; i < chunk.getRowCount(); i++) {
                      addCount(
                          counts,
                          samples.labels().get((int) chunk.get(StoredColumn.LABEL)[i]),
                          chunk.get(StoredColumn.ERROR)[i] != 0);
                    }
                  });
          return counts;
        });
  }

  /** As {@link #countStoredRows}, for streamed rows. Intervals close {@code delayMs} late. */
  static Map<String, Integer> countStreamedRows(
      SampleFilter filter, List<Sample> rows, long delayMs) {
    SampleSelector selector = new SampleSelector(filter, false);
    List<Map.Entry<Integer, Sample>> countedRows = new ArrayList<>();
    StreamingRowSelector rowSelector =
        new StreamingRowSelector(
            selector,
            (sample, labelId, isCounted) -> {
              if (isCounted) {
                countedRows.add(Map.entry(labelId, sample));
              }
            });
    for (Sample row : rows) {
      rowSelector.addBatch(new SampleBatch("a.jtl", 0, List.of(row)), (sample, originId) -> {});
      rowSelector.emitRowsBefore(row.endMs() - delayMs);
    }
    rowSelector.flushRows();
    Map<String, Integer> counts = new TreeMap<>();
    countedRows.forEach(
        row ->
            addCount(
                counts, selector.getSelectedLabel(row.getKey()), row.getValue().error() != null));
    return counts;
  }

  /** Asserts the result of both {@link #countStoredRows} and {@link #countStreamedRows}. */
  static void assertRowCounts(
      SampleFilter filter, List<Sample> rows, Map<String, Integer> expectedCounts) {
    assertThat(countStoredRows(filter, rows)).as("stored").isEqualTo(expectedCounts);
    assertThat(countStreamedRows(filter, rows, 2000)).as("streamed").isEqualTo(expectedCounts);
  }

  static void assertRowCounts(List<Sample> rows, Map<String, Integer> expectedCounts) {
    assertRowCounts(SampleFilter.ALL, rows, expectedCounts);
  }

  private static void addCount(Map<String, Integer> counts, LabelKey label, boolean isFailure) {
    counts.merge(label.kind() + (isFailure ? " failed" : ""), 1, Integer::sum);
  }
}
