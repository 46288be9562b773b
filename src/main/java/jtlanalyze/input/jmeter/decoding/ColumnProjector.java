package jtlanalyze.input.jmeter.decoding;

import com.carrotsearch.hppc.BitMixer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.csv.ByteSliceCache;
import jtlanalyze.model.DictionaryColumn;
import jtlanalyze.model.ProjectedValues;
import jtlanalyze.model.SampleField;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the {@link ProjectedValues} of each row: the requested columns, and the first few sample
 * variables, which findings may use. Not thread-safe.
 */
final class ColumnProjector {
  private static final int MAX_UNREQUESTED_VARIABLE_COUNT = 8;
  private static final int CACHED_ROW_COUNT = 4096;

  /** A column with more distinct values, such as a URL with an ID, bypasses the caches. */
  private static final int MAX_CACHE_MISS_COUNT = 10_000;

  /**
   * An unrequested variable with more values in the file's prefix, such as an ID, is not decoded. A
   * count over the rows decoded would depend on the thread count.
   */
  private static final int MAX_UNREQUESTED_VALUE_COUNT = 100;

  /** The source of one projected column: {@code field}, or else {@code variableIndex}. */
  private static final class ColumnDecoder {
    final @Nullable SampleField field;
    final int variableIndex;
    final boolean isRequested;
    boolean isSkipped;
    int cacheMissCount;
    final ByteSliceCache<String> valueCache =
        new ByteSliceCache<>(
            slice -> {
              cacheMissCount++;
              return decodeValue(slice);
            });

    ColumnDecoder(@Nullable SampleField field, int variableIndex, boolean isRequested) {
      this.field = field;
      this.variableIndex = variableIndex;
      this.isRequested = isRequested;
    }

    @Nullable String decodeRow(SampleFieldAccessor fields) {
      if (isSkipped) {
        return null;
      }
      ByteSlice slice = field == null ? fields.getVariable(variableIndex) : fields.getField(field);
      slice.truncateToLength(SampleDecoder.MAX_MESSAGE_BYTES);
      return isUnique() ? decodeValue(slice) : valueCache.get(slice);
    }

    /** Returns whether caching the values would cost more than decoding them. */
    boolean isUnique() {
      return cacheMissCount > MAX_CACHE_MISS_COUNT;
    }

    private String decodeValue(ByteSlice slice) {
      // An invalid byte in a column that was not requested must not be an error.
      return isRequested ? slice.decodeText() : slice.decodeTextLeniently();
    }
  }

  private final List<String> requestedColumns;
  private final boolean verbatim;
  private final PrefixValues prefixValues;
  private final Map<String, Boolean> hasManyValuesByName = new HashMap<>();
  private final List<ColumnDecoder> decoders = new ArrayList<>();
  private @Nullable List<String> variableNames;
  private List<String> columnNames = List.of();
  private @Nullable String[] rowValues = {};
  private @Nullable VerbatimProjector verbatimProjector;
  private final DictionaryColumn.Entry<ProjectedValues> emptyEntry =
      new DictionaryColumn.Entry<>(ProjectedValues.NONE);

  /** A direct-mapped cache, so that rows with equal values share one object. */
  private final List<DictionaryColumn.Entry<ProjectedValues>> cachedRows =
      new ArrayList<>(Collections.nCopies(CACHED_ROW_COUNT, emptyEntry));

  ColumnProjector(List<String> requestedColumns, boolean verbatim, PrefixValues prefixValues) {
    this.verbatim = verbatim;
    this.prefixValues = prefixValues;
    this.requestedColumns = requestedColumns;
  }

  @SuppressWarnings("ReferenceEquality") // A CSV schema returns the same list for every row.
  void projectRows(RowRange rows) {
    List<String> rowVariableNames = rows.source().getVariableNames();
    if (rowVariableNames != variableNames && !rowVariableNames.equals(variableNames)) {
      selectColumns(rowVariableNames);
    }
    DictionaryColumn<ProjectedValues> target = rows.target().projectedValues;
    if (verbatimProjector != null) {
      for (int i = rows.fromRow(), toRow = rows.toRow(); i < toRow; i++) {
        target.setEntry(
            i, new DictionaryColumn.Entry<>(verbatimProjector.projectRow(rows.selectRow(i))));
      }
      return;
    }
    if (decoders.isEmpty()) {
      target.fillRows(rows.fromRow(), rows.toRow(), emptyEntry);
      return;
    }
    for (int i = rows.fromRow(), toRow = rows.toRow(); i < toRow; i++) {
      target.setEntry(i, projectRow(rows.selectRow(i)));
    }
  }

  @SuppressWarnings("ReferenceEquality") // selectColumns creates a list for each set of columns.
  private DictionaryColumn.Entry<ProjectedValues> projectRow(SampleFieldAccessor fields) {
    boolean isUnique = false;
    for (int i = 0; i < rowValues.length; i++) {
      rowValues[i] = decoders.get(i).decodeRow(fields);
      isUnique |= decoders.get(i).isUnique();
    }
    if (isUnique) {
      return createEntry();
    }
    int slot = BitMixer.mixPhi(Arrays.hashCode(rowValues)) & (CACHED_ROW_COUNT - 1);
    DictionaryColumn.Entry<ProjectedValues> entry = cachedRows.get(slot);
    if (entry.getValue().columnNames() != columnNames
        || !Arrays.equals(entry.getValue().values(), rowValues)) {
      entry = createEntry();
      cachedRows.set(slot, entry);
    }
    return entry;
  }

  private DictionaryColumn.Entry<ProjectedValues> createEntry() {
    @Nullable String[] values = new String[rowValues.length];
    System.arraycopy(rowValues, 0, values, 0, values.length);
    return new DictionaryColumn.Entry<>(new ProjectedValues(columnNames, values));
  }

  /** A sample variable takes precedence over a standard column with the same name. */
  private void selectColumns(List<String> newVariableNames) {
    variableNames = newVariableNames;
    if (verbatim) {
      verbatimProjector = new VerbatimProjector(requestedColumns, newVariableNames);
      return;
    }
    decoders.clear();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < newVariableNames.size(); i++) {
      String name = newVariableNames.get(i);
      boolean isRequested = requestedColumns.contains(name);
      if (!names.contains(name) && (isRequested || i < MAX_UNREQUESTED_VARIABLE_COUNT)) {
        names.add(name);
        ColumnDecoder decoder = new ColumnDecoder(null, i, isRequested);
        decoder.isSkipped =
            !isRequested && hasManyValuesByName.computeIfAbsent(name, this::hasManyValues);
        decoders.add(decoder);
      }
    }
    for (String name : requestedColumns) {
      SampleField field = SampleField.findByName(name);
      if (field != null && !names.contains(name)) {
        names.add(name);
        decoders.add(new ColumnDecoder(field, -1, true));
      }
    }
    columnNames = List.copyOf(names);
    rowValues = new String[names.size()];
  }

  private boolean hasManyValues(String variableName) {
    return new HashSet<>(prefixValues.readVariableValues(variableName)).size()
        > MAX_UNREQUESTED_VALUE_COUNT;
  }
}
