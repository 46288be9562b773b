package jtlanalyze.analysis;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import jtlanalyze.metric.LabelStatistics;
import jtlanalyze.metric.LabelTable;
import jtlanalyze.metric.Population;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.StoredColumn;

/**
 * The distinct names of the charted labels in ascending order. JMeter's charts have one series per
 * name, regardless of {@link LabelKind}.
 *
 * @param nameIndexExpression the index in {@code names} of the label name of a row; -1 for a label
 *     that is not charted, and for a truncated transaction except in JMeter's population
 * @param isLimited whether the test has more than {@link ChartAggregates#MAX_LABEL_COUNT} names
 */
record LabelNameIndex(List<String> names, ColumnExpression nameIndexExpression, boolean isLimited) {
  private static final int MIN_NET_TOTAL_NAME_COUNT = 100;

  /** Calls {@code tableSupplier}, which may block, only if labels must be omitted. */
  static LabelNameIndex of(
      List<LabelKey> sortedLabels, Population population, Supplier<LabelTable> tableSupplier) {
    List<String> names =
        sortedLabels.stream()
            .map(LabelKey::name)
            .distinct()
            .limit(ChartAggregates.MAX_LABEL_COUNT + 1)
            .toList();
    boolean isLimited = names.size() > ChartAggregates.MAX_LABEL_COUNT;
    if (isLimited) {
      names = findTopNames(tableSupplier.get());
    }
    int[] nameIndexByLabel = new int[sortedLabels.size()];
    for (int i = 0; i < nameIndexByLabel.length; i++) {
      LabelKey label = sortedLabels.get(i);
      boolean isSkipped =
          population == Population.NET && label.kind() == LabelKind.TRUNCATED_TRANSACTION;
      nameIndexByLabel[i] =
          isSkipped ? -1 : Math.max(-1, Collections.binarySearch(names, label.name()));
    }
    return new LabelNameIndex(
        names, StoredColumn.LABEL.mapThroughTable(nameIndexByLabel), isLimited);
  }

  private static List<String> findTopNames(LabelTable table) {
    Set<String> names = new TreeSet<>();
    // Transactions take more time than their requests, and could otherwise displace all of them.
    LabelKind netTotalKind = table.findNetTotalKind();
    addTopNames(table, row -> row.kind() == netTotalKind, MIN_NET_TOTAL_NAME_COUNT, names);
    addTopNames(table, row -> true, ChartAggregates.MAX_LABEL_COUNT, names);
    // The data files also have labels that series_filter hides.
    addTopNames(table.withSeriesFilter(null), row -> true, ChartAggregates.MAX_LABEL_COUNT, names);
    return List.copyOf(names);
  }

  private static void addTopNames(
      LabelTable table,
      Predicate<LabelStatistics> rowPredicate,
      int maxNameCount,
      Set<String> names) {
    for (int rowIndex :
        table.findTopRowIndexes(
            maxNameCount - names.size(), rowPredicate.and(row -> !names.contains(row.name())))) {
      names.add(table.rows().get(rowIndex).name());
    }
  }
}
