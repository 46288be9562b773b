package jtlanalyze.metric;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TimeRange;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of each label, and their totals.
 *
 * @param rows sorted by name; excludes truncated transactions
 * @param total JMeter's Total: requests, sub-results and truncated transactions
 * @param netTotal requests only, so that each is counted once; see also {@link #ofCompleteTest}
 * @param seriesFilter see {@link AnalysisSettings#seriesFilter}
 * @param phaseTables the same rows with the durations of a phase in place of the response times;
 *     only for {@link AnalysisSettings#phases} whose column is present
 */
public record LabelTable(
    List<LabelStatistics> rows,
    SampleStatistics total,
    SampleStatistics netTotal,
    long truncatedTransactionCount,
    @Nullable Pattern seriesFilter,
    LabelView view,
    Map<Phase, LabelTable> phaseTables) {
  /** Creates a table that displays all {@code rows}. */
  public LabelTable(
      List<LabelStatistics> rows,
      SampleStatistics total,
      SampleStatistics netTotal,
      long truncatedTransactionCount) {
    this(rows, total, netTotal, truncatedTransactionCount, null, LabelView.DEFAULT, Map.of());
  }

  /**
   * Computes the totals of {@code allRows}, which can have any kind. For {@code columns} and {@code
   * activeMsFunction}, see {@link StatisticsAccumulator#buildStatistics}.
   */
  public static LabelTable of(
      List<LabelStatistics> allRows,
      Set<SampleField> columns,
      ToLongFunction<TimeRange> activeMsFunction) {
    StatisticsAccumulator accumulator = new StatisticsAccumulator();
    allRows.stream()
        .filter(row -> row.kind().isInNetTotal())
        .forEach(row -> accumulator.addStatistics(row.statistics()));
    SampleStatistics netTotal = accumulator.buildStatistics(columns, activeMsFunction);
    List<LabelStatistics> totalOnlyRows =
        allRows.stream()
            .filter(row -> row.kind().isInTotal() && !row.kind().isInNetTotal())
            .toList();
    totalOnlyRows.forEach(row -> accumulator.addStatistics(row.statistics()));
    return new LabelTable(
        allRows.stream().filter(row -> row.kind() != LabelKind.TRUNCATED_TRANSACTION).toList(),
        totalOnlyRows.isEmpty() ? netTotal : accumulator.buildStatistics(columns, activeMsFunction),
        netTotal,
        totalOnlyRows.stream()
            .filter(row -> row.kind() == LabelKind.TRUNCATED_TRANSACTION)
            .mapToLong(row -> row.statistics().getSampleCount())
            .sum());
  }

  /**
   * As {@link #of}, but without requests the net total is over the transactions. Not for a part of
   * a test, whose net total must be additive with those of the other parts.
   */
  public static LabelTable ofCompleteTest(
      List<LabelStatistics> allRows,
      Set<SampleField> columns,
      ToLongFunction<TimeRange> activeMsFunction) {
    LabelTable table = of(allRows, columns, activeMsFunction);
    if (table.netTotal.getSampleCount() > 0) {
      return table;
    }
    StatisticsAccumulator accumulator = new StatisticsAccumulator();
    allRows.stream()
        .filter(row -> row.kind() == LabelKind.TRANSACTION)
        .forEach(row -> accumulator.addStatistics(row.statistics()));
    return new LabelTable(
        table.rows,
        table.total,
        accumulator.buildStatistics(columns, activeMsFunction),
        table.truncatedTransactionCount);
  }

  /** Returns the kind of the samples in {@code netTotal}: REQUEST or TRANSACTION. */
  public LabelKind findNetTotalKind() {
    boolean hasRequests =
        rows.stream()
            .anyMatch(
                row -> row.kind() == LabelKind.REQUEST && row.statistics().getSampleCount() > 0);
    return hasRequests || netTotal.getSampleCount() == 0
        ? LabelKind.REQUEST
        : LabelKind.TRANSACTION;
  }

  public boolean isNetTotalOverTransactions() {
    return findNetTotalKind() == LabelKind.TRANSACTION;
  }

  /** Returns the rows that {@code netTotal} comprises. */
  public List<LabelStatistics> listNetTotalRows() {
    LabelKind netTotalKind = findNetTotalKind();
    return rows.stream().filter(row -> row.kind() == netTotalKind).toList();
  }

  public long countSubResults() {
    return rows.stream()
        .filter(row -> row.kind() == LabelKind.SUB_RESULT)
        .mapToLong(row -> row.statistics().getSampleCount())
        .sum();
  }

  /** Returns the total with more samples, from which tables derive their columns. */
  public SampleStatistics getLargerTotal() {
    return netTotal.getSampleCount() > total.getSampleCount() ? netTotal : total;
  }

  public LabelTable withSeriesFilter(@Nullable Pattern newSeriesFilter) {
    return new LabelTable(
        rows, total, netTotal, truncatedTransactionCount, newSeriesFilter, view, phaseTables);
  }

  public LabelTable withView(LabelView newView) {
    return new LabelTable(
        rows, total, netTotal, truncatedTransactionCount, seriesFilter, newView, phaseTables);
  }

  public LabelTable withPhaseTables(Map<Phase, LabelTable> newPhaseTables) {
    return new LabelTable(
        rows, total, netTotal, truncatedTransactionCount, seriesFilter, view, newPhaseTables);
  }

  /** Returns the table from which {@code metric} is computed, or null if its phase is absent. */
  public @Nullable LabelTable selectTable(Metric metric) {
    return metric.phase() == null ? this : phaseTables.get(metric.phase());
  }

  /** Returns NaN if {@code metric} is undefined for the row at {@code rowIndex}. */
  public double computeValue(Metric metric, int rowIndex) {
    LabelTable table = selectTable(metric);
    return table == null
        ? Double.NaN
        : metric.computeValue(rows.get(rowIndex).name(), table.rows.get(rowIndex).statistics());
  }

  /** Returns the rows of {@code view} in its order, regardless of {@code seriesFilter}. */
  public List<LabelStatistics> listViewRows() {
    return sortRowIndexes(
            IntStream.range(0, rows.size()).filter(i -> view.includesRow(rows.get(i))).toArray())
        .stream()
        .map(rows::get)
        .toList();
  }

  /**
   * Sorts ascending {@code rowIndexes} in the order of {@code view}: worst first, undefined last.
   */
  public List<Integer> sortRowIndexes(int[] rowIndexes) {
    return view.sortMetric() == null
        ? Arrays.stream(rowIndexes).boxed().toList()
        : sortByWeight(rowIndexes, this::computeSortWeight).toList();
  }

  /** Whether {@code seriesFilter} selects {@code row} for tables and charts. */
  public boolean isDisplayed(LabelStatistics row) {
    return seriesFilter == null || seriesFilter.matcher(row.name()).find();
  }

  public int countDisplayedRows() {
    return (int) rows.stream().filter(this::isDisplayed).count();
  }

  public boolean hasDistinctNetTotal() {
    return total.getSampleCount() != netTotal.getSampleCount() || isNetTotalOverTransactions();
  }

  /** Returns the number of displayed rows that {@code view} includes. */
  public int countViewRows() {
    return (int) rows.stream().filter(this::isDisplayed).filter(view::includesRow).count();
  }

  /**
   * As {@link #findTopRowIndexes(int, Predicate)}, for the rows of {@code view} and by its order.
   */
  public int[] findTopRowIndexes(int maxRowCount) {
    return view.sortMetric() == null
        ? findTopRowIndexes(maxRowCount, view::includesRow)
        : findTopRowIndexes(maxRowCount, view::includesRow, this::computeSortWeight);
  }

  /**
   * Returns, in ascending order, the indexes of the at most {@code maxRowCount} displayed rows that
   * match {@code rowPredicate} and have the largest fraction of the total elapsed time or failure
   * count. Sub-results rank last, because their parents include them.
   */
  public int[] findTopRowIndexes(int maxRowCount, Predicate<LabelStatistics> rowPredicate) {
    return findTopRowIndexes(maxRowCount, rowPredicate, i -> computeWeight(rows.get(i)));
  }

  private int[] findTopRowIndexes(
      int maxRowCount,
      Predicate<LabelStatistics> rowPredicate,
      IntToDoubleFunction weightFunction) {
    int[] rowIndexes =
        IntStream.range(0, rows.size())
            .filter(i -> isDisplayed(rows.get(i)) && rowPredicate.test(rows.get(i)))
            .toArray();
    if (maxRowCount >= rowIndexes.length) {
      return rowIndexes;
    }
    return sortByWeight(rowIndexes, weightFunction)
        .limit(maxRowCount)
        .mapToInt(i -> i)
        .sorted()
        .toArray();
  }

  private Stream<Integer> sortByWeight(int[] rowIndexes, IntToDoubleFunction weightFunction) {
    double[] weights = new double[rows.size()];
    for (int rowIndex : rowIndexes) {
      weights[rowIndex] = weightFunction.applyAsDouble(rowIndex);
    }
    // NaN sorts last.
    return Arrays.stream(rowIndexes).boxed().sorted(Comparator.comparingDouble(i -> -weights[i]));
  }

  private double computeSortWeight(int rowIndex) {
    Metric metric = requireNonNull(view.sortMetric());
    return (metric.isHigherBetter() ? -1 : 1) * computeValue(metric, rowIndex);
  }

  private double computeWeight(LabelStatistics row) {
    SampleStatistics statistics = row.statistics();
    double elapsedFraction =
        (double) statistics.elapsedTimes().getSum()
            / (double) Math.max(1, getLargerTotal().elapsedTimes().getSum());
    // Adding 10 to the denominator reduces the weight of very small failure counts.
    double failureFraction =
        statistics.failureTimes().getCount() / (getLargerTotal().failureTimes().getCount() + 10.0);
    return Math.max(elapsedFraction, failureFraction)
        * (row.kind() == LabelKind.SUB_RESULT ? 1e-9 : 1);
  }

  /** Returns the index of the first row whose name is greater than or equal to {@code name}. */
  public int findFirstRowIndex(String name) {
    int searchResult =
        Collections.binarySearch(
            rows,
            new LabelStatistics(name, LabelKind.REQUEST, total),
            Comparator.comparing(LabelStatistics::name).thenComparing(LabelStatistics::kind));
    return searchResult >= 0 ? searchResult : -searchResult - 1;
  }

  /** Returns the statistics of {@code label}, which must have a row; null is the net total. */
  public SampleStatistics getStatistics(@Nullable LabelKey label) {
    if (label == null) {
      return netTotal;
    }
    int rowIndex = findFirstRowIndex(label.name());
    while (rows.get(rowIndex).kind() != label.kind()) {
      rowIndex++;
    }
    return rows.get(rowIndex).statistics();
  }
}
