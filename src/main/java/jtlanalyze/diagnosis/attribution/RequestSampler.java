package jtlanalyze.diagnosis.attribution;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.analysis.Dimension;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.OriginColumn;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TimeRange;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.ProjectedColumn;
import jtlanalyze.store.RowChunk;
import jtlanalyze.store.StoredColumn;
import jtlanalyze.text.SecretMasker;

/**
 * Copies the net total into a {@link RequestTable}. Of a large test it copies only the requests
 * that end in evenly spread time slices, which are the same for all files and generators.
 */
final class RequestSampler {
  private static final int MAX_UNSAMPLED_ROW_COUNT = 40_000;

  /** Labels and phases need fewer rows than the many values of a variable. */
  private static final int TARGET_ROW_COUNT_WITHOUT_FACTORS = 12_000;

  /** Bounds the memory if very many rows have the same timestamp. */
  private static final int ROW_INDEX_BITS = 17;

  private static final int MAX_SCANNED_ROW_COUNT = 1_000_000;
  private static final int MIN_SLICE_COUNT = 128;

  /** Multiples of 2^64 / golden ratio are evenly spread, and match no period of the test. */
  private static final long GOLDEN_RATIO_MULTIPLIER = 0x9E3779B97F4A7C15L;

  /** Includes the empty value. A column that an option requests can have more. */
  private static final int MAX_VARIABLE_VALUE_COUNT = 51;

  private static final List<StoredColumn> STORED_COLUMNS =
      List.of(
          StoredColumn.ELAPSED_MS,
          StoredColumn.LATENCY_MS,
          StoredColumn.CONNECT_MS,
          StoredColumn.ERROR,
          StoredColumn.LABEL,
          StoredColumn.ORIGIN,
          StoredColumn.THREAD_KEY);

  private record FactorSource(Factor factor, ColumnExpression valueIdExpression) {}

  private final FilteredSamples samples;
  private final long requestCount;
  private final List<FactorSource> factorSources;

  /** {@code STORED_COLUMNS}, followed by the expressions of {@code factorSources}. */
  private final List<ColumnExpression> expressions;

  RequestSampler(FilteredSamples samples, long requestCount) {
    this.samples = samples;
    this.requestCount = requestCount;
    factorSources = listFactorSources(samples);
    expressions =
        Stream.concat(
                STORED_COLUMNS.stream(),
                factorSources.stream().map(FactorSource::valueIdExpression))
            .toList();
  }

  /** Returns whether there are several generators, or a variable with several values. */
  boolean hasFactors() {
    return !factorSources.isEmpty();
  }

  RequestTable createTable() {
    LongArrayList endTimesMs = new LongArrayList();
    List<IntArrayList> columns = expressions.stream().map(unused -> new IntArrayList()).toList();
    copyRows(endTimesMs, columns);

    int[] rowOrder = sortRowsByTime(endTimesMs.toArray());
    List<int[]> sortedColumns =
        columns.stream().map(column -> reorderRows(column, rowOrder)).toList();
    List<RequestTable.Column> factorColumns = new ArrayList<>();
    for (int i = 0; i < factorSources.size(); i++) {
      factorColumns.add(
          new RequestTable.Column(
              factorSources.get(i).factor(), sortedColumns.get(STORED_COLUMNS.size() + i)));
    }
    List<String> labelNames = samples.labels().stream().map(LabelKey::name).toList();
    return new RequestTable(
        isSampled(),
        Arrays.stream(rowOrder).mapToLong(endTimesMs::get).toArray(),
        getColumn(sortedColumns, StoredColumn.ELAPSED_MS),
        getColumn(sortedColumns, StoredColumn.LATENCY_MS),
        getColumn(sortedColumns, StoredColumn.CONNECT_MS),
        getColumn(sortedColumns, StoredColumn.ERROR),
        encodeThreads(
            getColumn(sortedColumns, StoredColumn.ORIGIN),
            getColumn(sortedColumns, StoredColumn.THREAD_KEY)),
        new RequestTable.Column(
            new Factor(Factor.Kind.LABEL, "label", labelNames),
            getColumn(sortedColumns, StoredColumn.LABEL)),
        factorColumns);
  }

  private static List<FactorSource> listFactorSources(FilteredSamples samples) {
    List<FactorSource> sources = new ArrayList<>();
    Dimension<String> generators = Dimension.ofOrigins(samples, OriginColumn.GENERATOR::getValue);
    if (generators.keys().size() > 1) {
      sources.add(
          new FactorSource(
              new Factor(
                  Factor.Kind.GENERATOR, OriginColumn.GENERATOR.toString(), generators.keys()),
              generators.groupIndexExpression()));
    }
    samples.projectedColumns().stream()
        .filter(RequestSampler::isComparableVariable)
        .sorted(Comparator.comparingInt(column -> column.getValues().size()))
        .forEach(
            column ->
                sources.add(
                    new FactorSource(
                        new Factor(Factor.Kind.VARIABLE, column.getName(), column.getValues()),
                        column)));
    return sources;
  }

  /** Excludes standard columns, which only options project, so that findings do not vary. */
  private static boolean isComparableVariable(ProjectedColumn column) {
    int valueCount = column.getValues().size();
    return valueCount > 2
        && valueCount <= MAX_VARIABLE_VALUE_COUNT
        && SampleField.findByName(column.getName()) == null
        && !SecretMasker.isSecretName(column.getName());
  }

  private boolean hasSeveralGenerators() {
    return hasFactors() && factorSources.get(0).factor().kind() == Factor.Kind.GENERATOR;
  }

  private boolean isSampled() {
    return requestCount > MAX_UNSAMPLED_ROW_COUNT;
  }

  private void copyRows(LongArrayList endTimesMs, List<IntArrayList> columns) {
    int targetRowCount = hasFactors() ? MAX_UNSAMPLED_ROW_COUNT : TARGET_ROW_COUNT_WITHOUT_FACTORS;
    double fraction = isSampled() ? targetRowCount / (double) requestCount : 1;
    long durationMs =
        samples.runs().getTimeRanges().stream().mapToLong(TimeRange::getDurationMs).sum();
    long maxSliceMs = Math.max(1, (long) ((double) durationMs * fraction / MIN_SLICE_COUNT));
    int sliceShift = Long.numberOfTrailingZeros(Long.highestOneBit(maxSliceMs));
    // The chunks of several generators cover different times, so none of them can be skipped.
    long chunkStride = hasSeveralGenerators() ? 1 : 1 + requestCount / MAX_SCANNED_ROW_COUNT;
    long maxHash = (long) (fraction * (double) chunkStride * 0x1p63);
    int[] chunkCount = {0};
    IntArrayList rows = new IntArrayList();
    samples
        .table()
        .forEachChunk(
            chunk -> {
              if (chunkCount[0]++ % chunkStride != 0) {
                return;
              }
              long[] endMs = chunk.get(StoredColumn.END_MS);
              selectSliceRows(endMs, chunk.getRowCount(), sliceShift, maxHash, rows);
              // Most chunks of a large test have no row in a slice; their other columns stay
              // packed.
              if (!rows.isEmpty()) {
                retainNetRows(chunk, rows, (1 << ROW_INDEX_BITS) - endTimesMs.size());
                for (int i = 0; i < rows.size(); i++) {
                  endTimesMs.add(endMs[rows.get(i)]);
                }
                for (int i = 0; i < columns.size(); i++) {
                  appendValues(chunk.get(expressions.get(i)), rows, columns.get(i));
                }
              }
            });
  }

  private static void selectSliceRows(
      long[] endMs, int rowCount, int sliceShift, long maxHash, IntArrayList rows) {
    rows.elementsCount = 0;
    for (int i = 0; i < rowCount; i++) {
      if (((endMs[i] >> sliceShift) * GOLDEN_RATIO_MULTIPLIER) >>> 1 <= maxHash
          && endMs[i] != Sample.NO_TIMESTAMP) {
        rows.add(i);
      }
    }
  }

  private void retainNetRows(RowChunk chunk, IntArrayList rows, int maxRowCount) {
    long[] netCounts = chunk.get(samples.countInNetTotal());
    rows.removeAll(row -> netCounts[row] == 0);
    rows.elementsCount = Math.min(rows.size(), maxRowCount);
  }

  private static void appendValues(long[] values, IntArrayList rows, IntArrayList column) {
    for (int i = 0; i < rows.size(); i++) {
      column.add((int) values[rows.get(i)]);
    }
  }

  /** Returns the row indexes in ascending order of {@code timesMs}, which it overwrites. */
  private static int[] sortRowsByTime(long[] timesMs) {
    for (int i = 0; i < timesMs.length; i++) {
      timesMs[i] = timesMs[i] << ROW_INDEX_BITS | i;
    }
    Arrays.sort(timesMs);
    return Arrays.stream(timesMs)
        .mapToInt(key -> (int) key & ((1 << ROW_INDEX_BITS) - 1))
        .toArray();
  }

  private static int[] reorderRows(IntArrayList column, int[] rowOrder) {
    int[] values = new int[rowOrder.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = column.get(rowOrder[i]);
    }
    return values;
  }

  private static int[] getColumn(List<int[]> columns, StoredColumn column) {
    return columns.get(STORED_COLUMNS.indexOf(column));
  }

  private static int[] encodeThreads(int[] originIds, int[] threadKeys) {
    LongIntHashMap idsByKey = new LongIntHashMap();
    int[] threadIds = new int[originIds.length];
    for (int i = 0; i < threadIds.length; i++) {
      long key = (long) originIds[i] << Integer.SIZE | Integer.toUnsignedLong(threadKeys[i]);
      threadIds[i] = idsByKey.putOrAdd(key, idsByKey.size(), 0);
    }
    return threadIds;
  }
}
