package jtlanalyze.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jtlanalyze.filter.ColumnCondition;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.model.DictionaryColumn;
import jtlanalyze.model.ProjectedValues;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleError;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.SampleSink;
import jtlanalyze.model.ServerMetricCollector;
import jtlanalyze.model.ServerReading;
import jtlanalyze.model.ThreadIds;
import org.jspecify.annotations.Nullable;

/** Receives samples from the reader and packs them into a {@link SampleTable}. */
public final class SampleStore implements SampleSink, AutoCloseable {
  private static final long DEFAULT_MEMORY_LIMIT_BYTES =
      Math.min(96 << 20, Runtime.getRuntime().maxMemory() / 8);

  /** Limits the columns of a file whose header changes repeatedly. */
  private static final int MAX_UNREQUESTED_COLUMN_COUNT = 16;

  /** The index of a column that is 1 for a row that a {@link ColumnCondition} rejects. */
  private static final int REJECTED_COLUMN_INDEX = StoredColumn.values().length;

  static final ColumnExpression IS_REJECTED =
      (chunk, values) -> chunk.unpackColumn(REJECTED_COLUMN_INDEX, values);

  private static final String OTHER_ERRORS = "(other errors)";

  @SuppressWarnings("ArrayRecordComponent") // Instances are never compared.
  private record EncodedBatch(
      SampleColumns samples, int[] labelIds, int[] originIds, long lineOffset) {}

  final SampleSelector selector;
  final ActivityIndex.Builder activityBuilder = new ActivityIndex.Builder();
  final DictionaryEncoder<String> errorDictionary = new DictionaryEncoder<>();
  final DictionaryEncoder<String> responseCodeDictionary = new DictionaryEncoder<>();
  final Map<String, ProjectedColumn> projectedColumns = new LinkedHashMap<>();
  final List<TextColumn> textColumns = new ArrayList<>();
  final ServerMetricCollector serverMetricCollector = new ServerMetricCollector();

  private final List<String> groupingColumns;

  /** The projected columns that are read only for the filter or for {@code textColumns}. */
  private final List<String> transientColumns;

  private final List<String> requestedColumns;
  private final boolean hasConditions;
  private final SpillingLongBuffer buffer;
  private final List<SampleTable.PackedChunk> packedChunks = new ArrayList<>();
  private final long[] scratchWords = new long[SampleTable.ROWS_PER_CHUNK];

  /**
   * The {@link StoredColumn}s, {@link #IS_REJECTED}, {@code textColumns} and {@code
   * projectedColumns}.
   */
  private long[][] pendingColumns = new long[REJECTED_COLUMN_INDEX + 1][SampleTable.ROWS_PER_CHUNK];

  private int pendingRowCount;

  /** Creates a store for samples whose timestamps were read as start times. */
  public SampleStore(SampleFilter filter, List<String> groupingColumns) {
    this(filter, groupingColumns, List.of(), false);
  }

  /**
   * Creates a store.
   *
   * @param groupingColumns the projected columns to retain whatever their value count
   * @param shownColumns the projected columns to retain as {@link TextColumn}s
   * @param timestampIsEnd the convention under which the samples are read
   */
  public SampleStore(
      SampleFilter filter,
      List<String> groupingColumns,
      List<String> shownColumns,
      boolean timestampIsEnd) {
    this(filter, groupingColumns, shownColumns, timestampIsEnd, DEFAULT_MEMORY_LIMIT_BYTES);
  }

  SampleStore(
      SampleFilter filter,
      List<String> groupingColumns,
      List<String> shownColumns,
      boolean timestampIsEnd,
      long memoryLimitBytes) {
    this.groupingColumns = groupingColumns;
    requestedColumns =
        Stream.of(filter.listConditionColumns(), groupingColumns, shownColumns)
            .flatMap(List::stream)
            .toList();
    transientColumns =
        ColumnNames.listProjectedNames(requestedColumns).stream()
            .filter(name -> SampleField.findByName(name) != null && !groupingColumns.contains(name))
            .toList();
    hasConditions = !filter.conditions().isEmpty();
    selector = new SampleSelector(filter, timestampIsEnd);
    buffer = new SpillingLongBuffer(memoryLimitBytes);
    for (String name : shownColumns) {
      textColumns.add(new TextColumn(name, addPendingColumn()));
    }
  }

  @Override
  public void accept(SampleBatch batch) {
    int[] labelIds = selector.encodeLabels(batch);
    EncodedBatch rows =
        new EncodedBatch(
            batch.getColumns(), labelIds, selector.encodeOrigins(batch), batch.lineOffset());
    for (int fromRow = 0; fromRow < labelIds.length; ) {
      int rowCount =
          Math.min(labelIds.length - fromRow, SampleTable.ROWS_PER_CHUNK - pendingRowCount);
      addRows(rows, fromRow, rowCount);
      fromRow += rowCount;
      pendingRowCount += rowCount;
      if (pendingRowCount == SampleTable.ROWS_PER_CHUNK) {
        packPendingRows();
      }
    }
  }

  /**
   * Rejects a file that has rows but lacks a requested column, as soon as its columns are known.
   */
  @Override
  public void onProgress(ReadSummary summary) {
    if (summary.rowCount() > 0 && !summary.columnNames().isEmpty()) {
      ColumnNames.validateNames(requestedColumns, summary.fileName(), summary.columnNames());
    }
  }

  @Override
  public void acceptReadings(List<ServerReading> readings) {
    serverMetricCollector.addReadings(readings);
  }

  /** Deletes the temporary files, if any were created. */
  @Override
  public void close() {
    textColumns.forEach(TextColumn::close);
    buffer.close();
  }

  SampleTable buildTable() {
    if (pendingRowCount > 0) {
      packPendingRows();
    }
    return new SampleTable(packedChunks, buffer, null);
  }

  /** Fills {@code rowCount} rows of each pending column, after {@code pendingRowCount}. */
  private void addRows(EncodedBatch rows, int fromRow, int rowCount) {
    SampleColumns samples = rows.samples;
    copyValues(samples.endMs, fromRow, rowCount, StoredColumn.END_MS);
    copyValues(samples.elapsedMs, fromRow, rowCount, StoredColumn.ELAPSED_MS);
    copyValues(samples.sampleCounts, fromRow, rowCount, StoredColumn.COUNT);
    copyValues(samples.receivedBytes, fromRow, rowCount, StoredColumn.RECEIVED_BYTES);
    copyValues(samples.sentBytes, fromRow, rowCount, StoredColumn.SENT_BYTES);
    copyValues(samples.groupThreadCounts, fromRow, rowCount, StoredColumn.GROUP_THREADS);
    copyValues(samples.totalThreadCounts, fromRow, rowCount, StoredColumn.ALL_THREADS);
    copyValues(samples.latencyMs, fromRow, rowCount, StoredColumn.LATENCY_MS);
    copyValues(samples.connectMs, fromRow, rowCount, StoredColumn.CONNECT_MS);
    copyValues(samples.idleMs, fromRow, rowCount, StoredColumn.IDLE_MS);
    addIdentifiers(rows, fromRow, rowCount);
    addResponseCodes(samples.responseCodes, fromRow, rowCount);
    if (hasConditions) {
      addRejections(samples.projectedValues, fromRow, rowCount);
    }
    addErrors(rows, fromRow, rowCount);
    if (samples.projectedValues.getValueCount() > 1
        || samples.projectedValues.getRowValue(fromRow).values().length > 0) {
      addProjectedValues(rows, fromRow, rowCount);
    }
  }

  private void copyValues(long[] values, int fromRow, int rowCount, StoredColumn column) {
    System.arraycopy(values, fromRow, pendingColumns[column.ordinal()], pendingRowCount, rowCount);
  }

  private void addIdentifiers(EncodedBatch rows, int fromRow, int rowCount) {
    long[] labelIds = pendingColumns[StoredColumn.LABEL.ordinal()];
    long[] originIds = pendingColumns[StoredColumn.ORIGIN.ordinal()];
    long[] threadKeys = pendingColumns[StoredColumn.THREAD_KEY.ordinal()];
    long[] lineNumbers = pendingColumns[StoredColumn.LINE_NUMBER.ordinal()];
    int shift = pendingRowCount - fromRow;
    for (int i = fromRow; i < fromRow + rowCount; i++) {
      labelIds[i + shift] = rows.labelIds[i];
      originIds[i + shift] = rows.originIds[i];
      threadKeys[i + shift] = ThreadIds.getThreadKey(rows.samples.threadIds[i]);
      lineNumbers[i + shift] = rows.lineOffset + rows.samples.relativeLineNumbers[i];
    }
  }

  private void addResponseCodes(DictionaryColumn<String> codes, int fromRow, int rowCount) {
    long[] codeIds = pendingColumns[StoredColumn.RESPONSE_CODE.ordinal()];
    int[] valueIndexes = codes.getValueIndexes();
    // The ID plus 1, by value index.
    int[] cachedIds = codes.getCachedIds(this);
    int shift = pendingRowCount - fromRow;
    for (int i = fromRow; i < fromRow + rowCount; i++) {
      if (cachedIds[valueIndexes[i]] == 0) {
        String code = codes.getRowValue(i);
        cachedIds[valueIndexes[i]] =
            1 + responseCodeDictionary.getOrAssignId(code, code, DictionaryEncoder.OVERFLOW_NAME);
      }
      codeIds[i + shift] = cachedIds[valueIndexes[i]] - 1L;
    }
  }

  private void addRejections(DictionaryColumn<ProjectedValues> values, int fromRow, int rowCount) {
    for (int i = 0; i < rowCount; i++) {
      pendingColumns[REJECTED_COLUMN_INDEX][pendingRowCount + i] =
          selector.matchesColumns(values.getRowValue(fromRow + i)) ? 0 : 1;
    }
  }

  private void addErrors(EncodedBatch rows, int fromRow, int rowCount) {
    long[] errorIds = pendingColumns[StoredColumn.ERROR.ordinal()];
    int shift = pendingRowCount - fromRow;
    for (int i = fromRow; i < fromRow + rowCount; i++) {
      SampleError error = rows.samples.errors[i];
      errorIds[i + shift] =
          error == null ? 0 : encodeError(error, canBeSelected(rows, i, i + shift));
    }
  }

  private boolean canBeSelected(EncodedBatch rows, int rowIndex, int pendingRowIndex) {
    return pendingColumns[REJECTED_COLUMN_INDEX][pendingRowIndex] == 0
        && selector.labels.isCounted(rows.labelIds[rowIndex])
        && selector.origins.canBeSelected(rows.originIds[rowIndex]);
  }

  private void addProjectedValues(EncodedBatch rows, int fromRow, int rowCount) {
    DictionaryColumn<ProjectedValues> values = rows.samples.projectedValues;
    // For each value index, the index plus 1 of a pending row that already has those values.
    int[] encodedRows = new int[values.getValueCount()];
    int shift = pendingRowCount - fromRow;
    for (int i = fromRow; i < fromRow + rowCount; i++) {
      if (canBeSelected(rows, i, i + shift)) {
        int valueIndex = values.getValueIndexes()[i];
        if (encodedRows[valueIndex] == 0) {
          encodeProjectedValues(values.getRowValue(i), i + shift);
          encodedRows[valueIndex] = i + shift + 1;
        }
        for (int column = REJECTED_COLUMN_INDEX + 1; column < pendingColumns.length; column++) {
          pendingColumns[column][i + shift] = pendingColumns[column][encodedRows[valueIndex] - 1];
        }
      }
    }
  }

  private void encodeProjectedValues(ProjectedValues projectedValues, int pendingRowIndex) {
    for (int i = 0; i < textColumns.size(); i++) {
      TextColumn column = textColumns.get(i);
      pendingColumns[column.getColumnIndex()][pendingRowIndex] =
          column.appendValue(projectedValues);
    }
    for (int i = 0; i < projectedValues.values().length; i++) {
      ProjectedColumn column = getOrCreateColumn(projectedValues.columnNames().get(i));
      if (column != null) {
        pendingColumns[column.getColumnIndex()][pendingRowIndex] =
            column.encodeValue(projectedValues.values()[i]);
      }
    }
  }

  private @Nullable ProjectedColumn getOrCreateColumn(String name) {
    ProjectedColumn column = projectedColumns.get(name);
    if (column == null
        && !transientColumns.contains(name)
        && (groupingColumns.contains(name)
            || projectedColumns.size() < MAX_UNREQUESTED_COLUMN_COUNT)) {
      column = new ProjectedColumn(name, addPendingColumn(), groupingColumns.contains(name));
      projectedColumns.put(name, column);
    }
    return column;
  }

  /** Returns the index of the new column. */
  private int addPendingColumn() {
    int columnIndex = pendingColumns.length;
    pendingColumns = Arrays.copyOf(pendingColumns, columnIndex + 1);
    pendingColumns[columnIndex] = new long[SampleTable.ROWS_PER_CHUNK];
    return columnIndex;
  }

  /** The text of a filtered-out sample is not stored, so that it cannot be an error's example. */
  private int encodeError(SampleError error, boolean canBeSelected) {
    return 1
        + (canBeSelected
            ? errorDictionary.getOrAssignId(error.groupingKey(), error.text(), OTHER_ERRORS)
            : errorDictionary.getOrAssignOverflowId(OTHER_ERRORS));
  }

  private void packPendingRows() {
    activityBuilder.add(
        pendingColumns[StoredColumn.END_MS.ordinal()],
        pendingColumns[StoredColumn.ELAPSED_MS.ordinal()],
        pendingRowCount);
    PackedColumn[] columns = new PackedColumn[pendingColumns.length];
    for (int columnIndex = 0; columnIndex < columns.length; columnIndex++) {
      columns[columnIndex] =
          PackedColumn.packValues(
              pendingColumns[columnIndex], pendingRowCount, buffer, scratchWords);
    }
    // A row does not set the projected columns that it lacks.
    for (int i = REJECTED_COLUMN_INDEX + 1; i < pendingColumns.length; i++) {
      Arrays.fill(pendingColumns[i], 0);
    }
    packedChunks.add(new SampleTable.PackedChunk(pendingRowCount, columns, null));
    pendingRowCount = 0;
  }
}
